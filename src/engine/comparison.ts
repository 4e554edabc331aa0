import { pageScales, elementScale, MAX_SCREEN_HEIGHT_PX, elementPart } from '../capture/framing.js';
import { identical, resize, scaled } from '../capture/images.js';
import type { Subject } from '../capture/subject.js';
import { clipsInDoubt, sharpen, SUPERSAMPLE } from '../look/doubts.js';
import { judge, matching, survey } from '../look/index.js';
import type { Limits } from '../look/limits.js';
import type { Finding, Look, Pair } from '../look/types.js';
import { DesignMatchError } from '../model/errors.js';
import { area, shift, whole, type Rect, type Size } from '../model/geometry.js';
import type { DesignOptions } from '../model/options.js';
import { parseColour } from '../pixels/colour.js';
import { maskOf } from '../pixels/metrics.js';
import { blank, crop, over, transparentShare, type Raster } from '../pixels/raster.js';
import type { Design } from './resolve-design.js';
import { SecondOpinion } from './second-opinion.js';

export function requireSomethingLeft(size: Size, ignored: Rect[]): void {
  if (ignored.length && !maskOf(size, ignored).includes(0)) {
    throw new DesignMatchError('`mask` and `ignoreRegions` cover everything, so nothing is left to compare. Leave out less.');
  }
}

/** A live subject and a design at one export scale. */
export class Comparison {
  /** Whether the design's own file shows just the pixels that are compared. */
  asFiled = false;
  private readonly memory: Pair['memory'] = new Map();
  private readonly files = new WeakMap<Raster, Buffer | undefined>();
  private readonly second: SecondOpinion;
  /** What the last look captured. */
  private area?: Rect;
  private exact = false;
  private limits?: Limits;
  private pixels?: Promise<Raster>;

  constructor(
    readonly subject: Subject,
    readonly design: Design,
    readonly scale: number,
    private readonly options: DesignOptions,
    /** The viewport that the user gave. */
    private readonly viewport: Size,
    private readonly keepsWidth: boolean,
  ) {
    this.second = new SecondOpinion((rect) => this.zoomed(rect));
  }

  /** The export scales that are worth trying, likeliest first. */
  static scales({ facts, element }: Subject, design: Design, viewport: Size, keepsWidth: boolean): number[] {
    if (design.scale) return [design.scale];
    if (element) return [elementScale(design, facts.area, facts.shadowReach)];
    const scales = design.width === facts.scrollWidth ? [1] : pageScales(design.width, viewport.width);
    const fitting = scales.filter((scale) => Math.abs(design.width / scale - viewport.width) < 1);
    return keepsWidth ? [fitting[0] ?? 1] : scales;
  }

  /** Gives the viewport the design's width and, where the page only fills the viewport, its height. */
  async frame(): Promise<void> {
    const { subject, viewport } = this;
    void this.design.pixels(this.scale).catch(() => undefined);
    if (subject.element) return;
    const size = scaled(this.design, 1 / this.scale);
    const overflows = size.width === subject.facts.scrollWidth && size.width > viewport.width;
    // Shrinking a frame rounds its size.
    const width = this.keepsWidth || overflows || Math.abs(size.width - viewport.width) <= 1 ? viewport.width : size.width;
    await subject.resize({ width, height: viewport.height });
    await subject.includeOverflow(overflows);
    const { height } = subject.facts.area;
    const fills = this.options.fullPage === false || height <= subject.facts.view.height;
    if (size.height === height || !(fills || (height < size.height && size.height <= MAX_SCREEN_HEIGHT_PX))) return;
    await subject.resize({ width, height: size.height });
    if (!fills && subject.facts.area.height !== size.height) await subject.resize({ width, height: viewport.height });
  }

  /** Captures the subject as it is now, and holds it against the design. */
  async look(moved = false): Promise<Look> {
    const { subject, scale } = this;
    const rect = (this.area = moved ? await subject.inPage.call('area') : subject.facts.area);
    // A page of the design's own density is captured at that density, and averaged down as the design was.
    const density = scale === subject.facts.devicePixelRatio && Number.isInteger(scale) ? scale : 1;
    const shot = await subject.shoot(rect, density);
    const ignored = await subject.ignored();
    const design = await (this.pixels ??= this.flatDesign());
    const page = scale < 1 ? await resize(await resize(shot.raster, scaled(shot.raster, scale)), shot.raster) : shot.raster;
    this.files.set(shot.raster, shot.png);
    requireSomethingLeft(page, ignored);
    const lossy = this.design.lossy || !Number.isInteger(scale);
    const pair: Omit<Pair, 'snapshot'> = {
      page,
      design,
      ignored,
      lossy,
      exact: this.exact,
      tolerance: this.design.tolerance,
      memory: this.memory,
    };
    if (identical(page, design))
      return matching({ ...pair, page: shot.png ? page : design }, moved ? await subject.inPage.call('snapshot') : undefined);
    const surveyed = survey({ ...pair, snapshot: await subject.inPage.call('snapshot') }, moved ? this.limits : undefined);
    this.limits = surveyed.limits;
    for (const clip of (await subject.zooms()) ? clipsInDoubt(surveyed) : [])
      sharpen(surveyed, clip, await this.zoomed(clip.rect));
    const result = await this.confirmed(judge(surveyed, this.second.stands));
    this.exact ||= !moved && result.pair.exact;
    return result;
  }

  /** A look at the page as it is now, without the findings that a finer capture does not show. */
  async confirmed(look: Look, next?: Finding): Promise<Look> {
    return this.scale >= 1 && (await this.subject.zooms()) ? this.second.on(look, next) : look;
  }

  /** A part of the page drawn as finely as the design was, or finer where that is not known. */
  private async zoomed(clip: Rect): Promise<Raster> {
    const scale = Number.isInteger(this.scale) && this.scale > 1 ? this.scale : SUPERSAMPLE;
    return (await this.subject.shoot(shift(clip, this.area ?? this.subject.facts.area), scale)).raster;
  }

  /** The file from which a look's page was decoded, where there is one. */
  fileOf({ pair }: Look): Buffer | undefined {
    return this.files.get(pair.page);
  }

  /** The design without the margin for its shadow, and with the page's own backdrop behind its transparent parts. */
  private async flatDesign(): Promise<Raster> {
    const { subject, scale } = this;
    const { area: rect } = subject.facts;
    const decoded = await this.design.pixels(scale);
    // A scale that is no whole number leaves the size a pixel or two in doubt.
    const near =
      !Number.isInteger(scale) &&
      Math.max(Math.abs(decoded.width - rect.width), Math.abs(decoded.height - rect.height)) <= Math.ceil(1 / scale);
    const sized = near && area(decoded) !== area(rect) ? await resize(decoded, rect) : decoded;
    const pixels = crop(sized, subject.element ? elementPart(sized, subject.facts) : whole(sized));
    const clear = this.design.hasAlpha ? transparentShare(pixels) : 0;
    this.asFiled = this.design.plain && scale === 1 && pixels === decoded && !clear;
    if (!clear) return pixels;
    // A frame that is mostly transparent has no fill, so it stands on the subject's own background.
    if (subject.element && clear < 0.25) {
      await subject.inPage.call('showTarget', false);
      const { raster } = await subject.shoot();
      await subject.inPage.call('showTarget', true);
      return over(pixels, raster);
    }
    const colour = (await subject.inPage.call('backgrounds')).map(parseColour).find((one) => one?.alpha === 1);
    return over(pixels, blank({ width: 1, height: 1 }, colour?.rgb));
  }
}
