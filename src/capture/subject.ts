import fs from 'node:fs/promises';
import path from 'node:path';
import type { ElementHandle, Locator, Page } from '@playwright/test';
import { DesignMatchError } from '../model/errors.js';
import { area, grow, shift, snap, type Point, type Rect, type Size } from '../model/geometry.js';
import { isLocator, type DesignOptions } from '../model/options.js';
import { redactUrls } from '../model/redact.js';
import type { PageFacts } from '../model/snapshot.js';
import { openCamera, type Camera, type Shot } from './camera.js';
import { toCssPixels } from './images.js';
import type { InPage } from './in-page.js';
import { visit, type Visit } from './visit.js';

const MAX_HEIGHT_PX = 30_000;

/** The page or element under test, settled and ready to be captured, until it is released. */
export class Subject {
  facts!: PageFacts;
  private camera?: Promise<Camera>;
  /** From the coordinates of an element's own frame to the top document's. */
  private frameOffset: Point = { x: 0, y: 0 };
  private topFacts?: PageFacts;
  private readonly foreignMasks: ElementHandle[] = [];
  private readonly handles: ElementHandle[] = [];

  private constructor(
    readonly page: Page,
    private readonly visits: Visit[],
    private readonly options: DesignOptions,
    private readonly waitMs: number,
    readonly element?: ElementHandle,
  ) {}

  /** Hands over a settled subject, and leaves the page as it was found, whatever happens. */
  static async use<T>(
    target: Page | Locator,
    options: DesignOptions,
    rootDir: string,
    timeoutMs: number,
    work: (subject: Subject) => Promise<T>,
  ): Promise<T> {
    const page = isLocator(target) ? target.page() : target;
    if (options.waitForSelector)
      await appear(page.locator(options.waitForSelector).first(), `waitForSelector "${options.waitForSelector}"`, timeoutMs);
    const element = isLocator(target)
      ? await appear(target, String(target), timeoutMs).then(() => target.elementHandle())
      : undefined;
    const frame = (await element?.ownerFrame()) ?? page.mainFrame();
    const visits = [await visit(page, frame)];
    if (frame !== page.mainFrame()) visits.push(await visit(page));
    const subject = new Subject(page, visits, options, timeoutMs * 0.8, element ?? undefined);
    try {
      if (element) await subject.inPage.pass('setTarget', element);
      for (const file of [options.stylePath ?? []].flat())
        await subject.inPage.call('addCss', await readStyle(path.resolve(rootDir, file)));
      for (const mask of options.mask ?? []) subject.handles.push(...(await mask.elementHandles()));
      for (const handle of subject.handles) {
        if ((await handle.ownerFrame()) === frame) await subject.inPage.pass('addMask', handle);
        else subject.foreignMasks.push(handle);
      }
      await subject.settle();
      return await work(subject);
    } finally {
      for (const one of visits) await one.leave();
      for (const handle of [...subject.handles, element]) void handle?.dispose().catch(() => undefined);
    }
  }

  get inPage(): InPage {
    return this.visits[0].inPage;
  }

  async settle(): Promise<void> {
    const [, top] = this.visits;
    // What was not there in time is not waited for again.
    const waitMs =
      (this.facts as PageFacts | undefined)?.brokenFonts.length || (this.facts as PageFacts | undefined)?.loading.length
        ? 0
        : this.waitMs;
    await top?.inPage.call('settle', false, 0);
    this.facts = await this.inPage.call('settle', this.options.fullPage ?? true, waitMs);
    this.camera = undefined;
    if (top) {
      this.topFacts = await top.inPage.call('pageFacts');
      const box = snap((await this.element?.boundingBox()) ?? this.facts.area);
      this.frameOffset = {
        x: box.x + this.topFacts.view.x - this.facts.area.x,
        y: box.y + this.topFacts.view.y - this.facts.area.y,
      };
    }
    const { httpStatus, url, area: rect } = this.facts;
    if (httpStatus >= 400)
      throw new DesignMatchError(`The page ${redactUrls(url)} answered HTTP ${httpStatus}. Check the route and the server.`);
    if (url.startsWith('chrome-error:'))
      throw new DesignMatchError('The page did not load, and the browser shows its own error. Check the URL and the server.');
    if (rect.height > MAX_HEIGHT_PX) {
      throw new DesignMatchError(
        `The page is ${rect.height}px tall, over the limit of 30,000. Check its sections through locators, or pass fullPage: false.`,
      );
    }
    if (area(rect) === 0)
      throw new DesignMatchError(
        `The element is ${rect.width}×${rect.height}, so there is nothing to compare. Pick one that takes up room.`,
      );
  }

  async resize(size: Size): Promise<void> {
    const current = this.page.viewportSize();
    if (!current || (current.width === size.width && current.height === size.height)) return;
    await this.visits[0].resize(size, this.waitMs);
    await this.settle();
  }

  async includeOverflow(include: boolean): Promise<void> {
    if (include === this.facts.area.width > this.facts.view.width) return;
    await this.inPage.call('includeOverflow', include);
    await this.settle();
  }

  /** The top left corner of what is compared, in the top document. */
  get origin(): Point {
    const { x, y } = shift(this.facts.area, this.frameOffset);
    return { x, y };
  }

  private openCamera(): Promise<Camera> {
    return (this.camera ??= openCamera(this.page, this.topFacts ?? this.facts));
  }

  async zooms(): Promise<boolean> {
    return (await this.openCamera()).zooms;
  }

  /** Captures `rect` of the document with one pixel per CSS px, averaged down from `scale`. */
  async shoot(rect: Rect = this.facts.area, scale = 1): Promise<Shot> {
    const camera = await this.openCamera();
    const actual = camera.zooms || scale === this.facts.devicePixelRatio ? scale : 1;
    const shot = await camera.shoot(shift(rect, this.frameOffset), actual);
    return actual === 1 ? shot : { raster: await toCssPixels(shot.raster, actual) };
  }

  /** What to leave out, in the coordinates of the capture. */
  async ignored(): Promise<Rect[]> {
    const masks = this.handles.length ? await this.inPage.call('maskRects') : [];
    const { view } = this.topFacts ?? this.facts;
    for (const handle of this.foreignMasks) {
      const box = (await handle.isVisible()) && (await handle.boundingBox());
      if (box) masks.push(shift(box, { x: view.x - this.origin.x, y: view.y - this.origin.y }));
    }
    return [...(this.options.ignoreRegions ?? []), ...masks.map((rect) => snap(grow(rect, 0.49)))];
  }
}

async function appear(locator: Locator, name: string, timeoutMs: number): Promise<void> {
  await locator.waitFor({ timeout: timeoutMs }).catch((error: Error) => {
    if (error.name !== 'TimeoutError')
      throw new DesignMatchError(`${name} cannot be used: ${error.message.split('\nCall log')[0]}`);
    throw new DesignMatchError(
      `${name} was not visible within ${Math.round(timeoutMs)} ms. Check the selector, or raise \`timeout\`.`,
    );
  });
}

function readStyle(file: string): Promise<string> {
  return fs.readFile(file).then(
    (bytes) => new TextDecoder().decode(bytes),
    () =>
      Promise.reject(
        new DesignMatchError(
          `The stylePath ${file} cannot be read. Give a path relative to the Playwright config, or an absolute one.`,
        ),
      ),
  );
}
