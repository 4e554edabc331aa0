import { judge, survey } from '../look/index.js';
import type { Finding, Look } from '../look/types.js';
import { area, grow, intersect, overlaps, snap, union, whole, type Rect } from '../model/geometry.js';
import { blank, paste, type Raster } from '../pixels/raster.js';
import { identity } from '../trial/agenda.js';

/** With more findings than this the page differs anyway, and each is looked at again only before it is patched. */
const MAX_FINDINGS = 6;
const MAX_CLIP_AREA = 250_000;

const sizeOf = (finding: Finding): number => (finding.type === 'step' ? Math.abs(finding.step) : finding.weight);

/** Whether the way in which one pixel per CSS px is drawn could account for a finding. */
function isSlight(finding: Finding): boolean {
  if (area(finding.rect) > MAX_CLIP_AREA) return false;
  if (finding.type === 'step')
    return Math.abs(finding.step) <= 8 && [finding.before, finding.after].some((mark) => mark?.gauge.kind === 'box');
  // The ink of a line in doubt has been measured on a finer capture already.
  if (finding.type === 'colour' && finding.piece?.sharp) return false;
  if (finding.type !== 'glyphs') return finding.weight < 120;
  // A line keeps its width at any scale.
  const { shape } = finding.piece;
  return !!shape && shape.worst < 0.4 && Math.abs(shape.drift) < 1.5;
}

/**
 * At one pixel per CSS px a browser fits glyphs to the grid, thins hairlines and resamples images in its own way. So a few slight
 * findings stand only if they also show once their places are drawn larger and averaged down, as a design tool would draw them.
 */
export class SecondOpinion {
  /** The findings that did not stand, with their sizes then. */
  private readonly dismissed = new Map<string, number>();
  /** Those that did. Another weight means that the page has changed there. */
  private readonly upheld = new Set<string>();

  /** `shoot` draws a part of the page larger, and averages it down. */
  constructor(private readonly shoot: (rect: Rect) => Promise<Raster>) {}

  readonly stands = (finding: Finding): boolean => sizeOf(finding) > (this.dismissed.get(identity(finding)) ?? -1) * 1.3;

  /** The look without the findings that do not stand. `next` is one that is about to be patched, however many there are. */
  async on(look: Look, next?: Finding): Promise<Look> {
    const { findings, limits, pair } = look;
    const stateOf = (one: Finding): string => `${identity(one)} ${Math.round(one.weight / 10)}`;
    const displaced = findings.some((one) => one.type === 'step' && !isSlight(one));
    const asked = next ? [next] : findings.length > MAX_FINDINGS || displaced ? [] : findings;
    const doubted = asked.filter(
      (one) => isSlight(one) && overlaps(one.rect, whole(pair.page)) && !this.upheld.has(stateOf(one)),
    );
    if (limits.level === 'exact' || !doubted.length) return look;
    const finer = (await this.redrawn(look, doubted)).findings;
    for (const one of doubted) {
      // The same difference may show in another way there, as a heavier font does in its ink alone.
      if (finer.some((other) => other.node === one.node && (other.type === 'step') === (one.type === 'step')))
        this.upheld.add(stateOf(one));
      else this.dismissed.set(identity(one), sizeOf(one));
    }
    return doubted.every(this.stands) ? look : judge(look, this.stands);
  }

  private async redrawn({ pair, limits }: Look, findings: Finding[]): Promise<Look> {
    const clips: Rect[] = [];
    for (const finding of findings) {
      const rect = intersect(
        snap(grow('piece' in finding && finding.piece ? finding.piece.rect : finding.rect, 12)),
        whole(pair.page),
      );
      const near = clips.findIndex((other) => area(union([other, rect])) <= Math.max(60_000, area(other) + area(rect)));
      if (near < 0) clips.push(rect);
      else clips[near] = union([clips[near], rect]);
    }
    const sharp: Raster[] = [];
    for (const clip of clips) sharp.push(await this.shoot(clip));
    // A tall page is too large to copy, so the clips are laid over it and taken off again.
    const plain = clips.map((clip) => paste(blank(clip), pair.page, { x: -clip.x, y: -clip.y }));
    clips.forEach((clip, at) => paste(pair.page, sharp[at], clip));
    const result = judge(survey(pair, limits), this.stands);
    clips.forEach((clip, at) => paste(pair.page, plain[at], clip));
    return result;
  }
}
