import type { CDPSession, Page } from '@playwright/test';
import { contains, type Rect } from '../model/geometry.js';
import type { PageFacts } from '../model/snapshot.js';
import { blank, paste, type Raster } from '../pixels/raster.js';
import { devtools } from './devtools.js';
import { decode, scaled } from './images.js';
import { makeRoomFor } from './memory.js';

/** Safely under the 16,384 px past which a GPU's capture repeats itself, and small enough to keep memory down. */
const SLICE_ROWS = 8000;

/**
 * A window calls its listeners in the order in which they were added, so the page's resize listeners are added again, behind the
 * filter of `holdViewport`. Only DevTools can list them.
 */
const YIELD_TO_FILTER = `{
  const list = () => getEventListeners(window).resize ?? [];
  for (const { listener, useCapture: capture, once } of list().slice(0, list().findLastIndex((one) => one.listener.goesFirst) + 1)) {
    if (listener.goesFirst) continue;
    const count = list().length;
    if (listener === onresize) [onresize, onresize] = [null, listener];
    else removeEventListener('resize', listener, capture);
    if (list().length < count) addEventListener('resize', listener, { capture, once });
  }
}`;

export interface Shot {
  raster: Raster;
  /** The file from which it was decoded, where there was just one. */
  png?: Buffer;
}

export interface Camera {
  /** Whether any scale can be asked for, rather than only 1 and the page's own. */
  zooms: boolean;
  /** Captures a rectangle of the document at `scale` pixels per CSS px. */
  shoot(rect: Rect, scale: number): Promise<Shot>;
}

export async function openCamera(page: Page, facts: PageFacts): Promise<Camera> {
  // A second session cannot reproduce a phone's emulation, so Playwright takes those pictures, more slowly.
  const session = await devtools(page);
  const cdp = facts.mobile ? undefined : session;
  if (!contains(facts.view, facts.area))
    void session?.send('Runtime.evaluate', { expression: YIELD_TO_FILTER, includeCommandLineAPI: true }).catch(() => undefined);
  const take = cdp ? throughDevtools(page, cdp, facts) : throughPlaywright(page, facts);
  return {
    zooms: !!cdp,
    async shoot(rect, scale) {
      const rows = Math.floor(SLICE_ROWS / Math.max(1, scale));
      if (rect.height <= rows) {
        const png = await take(rect, scale);
        return { raster: await decode(png), png };
      }
      await makeRoomFor(scaled(rect, scale));
      const raster = blank(scaled(rect, scale));
      // Each slice is decoded while the next is captured.
      let last = Promise.resolve(raster);
      for (let top = 0; top < rect.height; top += rows) {
        const [slice] = await Promise.all([
          take({ ...rect, y: rect.y + top, height: Math.min(rows, rect.height - top) }, scale),
          last,
        ]);
        last = decode(slice).then((part) => paste(raster, part, { x: 0, y: Math.round(top * scale) }));
      }
      return { raster: await last };
    },
  };
}

type Take = (rect: Rect, scale: number) => Promise<Buffer>;

function throughPlaywright(page: Page, { view }: PageFacts): Take {
  return (rect, scale) => {
    const inView = contains(view, rect);
    const clip = inView ? { ...rect, x: rect.x - view.x, y: rect.y - view.y } : rect;
    return page.screenshot({ clip, fullPage: !inView, scale: scale === 1 ? 'css' : 'device', caret: 'initial', timeout: 0 });
  };
}

function throughDevtools(page: Page, cdp: CDPSession, facts: PageFacts): Take {
  // A capture ends by restoring its own session's emulation, so that must equal Playwright's. The size is left to Playwright.
  // A session keeps its commands in order, so the capture need not wait for the answer; if this fails, so does that.
  if (page.viewportSize()) {
    void cdp
      .send('Emulation.setDeviceMetricsOverride', {
        width: 0,
        height: 0,
        mobile: false,
        deviceScaleFactor: facts.devicePixelRatio,
        screenWidth: facts.screen.width,
        screenHeight: facts.screen.height,
        screenOrientation: { angle: 0, type: 'landscapePrimary' },
        dontSetVisibleSize: true,
      })
      .catch(() => undefined);
  }
  return async (rect, scale) => {
    const take = (): Promise<{ data: string }> =>
      cdp.send('Page.captureScreenshot', {
        format: 'png',
        optimizeForSpeed: true,
        clip: { ...rect, scale: scale / facts.devicePixelRatio },
        captureBeyondViewport: !contains(facts.view, rect),
      });
    // A page that has not drawn its first frame yet can refuse once.
    const { data } = await take().catch((error: Error) =>
      error.message.includes('Unable to capture') ? take() : Promise.reject(error),
    );
    return Buffer.from(data, 'base64');
  };
}
