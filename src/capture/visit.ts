import type { Frame, Page } from '@playwright/test';
import type { Size } from '../model/geometry.js';
import { connect, type InPage } from './in-page.js';

/** A page on loan: whatever is changed through the visit is put back by `leave`. */
export interface Visit {
  page: Page;
  inPage: InPage;
  /** Changes the viewport and waits, for at most `waitMs`, for the page to answer. */
  resize(size: Size, waitMs: number): Promise<void>;
  leave(): Promise<void>;
}

export async function visit(page: Page, frame: Frame = page.mainFrame()): Promise<Visit> {
  const inPage = await connect(frame);
  const original = page.viewportSize();
  let current = original;
  const same = (size: Size): boolean => size.width === current?.width && size.height === current.height;
  return {
    page,
    inPage,
    async resize(size, waitMs) {
      // A page without an emulated viewport could not be given its window back.
      if (!original || same(size)) return;
      if (current === original) await inPage.call('keepScroll');
      current = size;
      await page.setViewportSize(size);
      await inPage.call('afterResize', waitMs);
    },
    async leave() {
      // A page that has navigated or closed has nothing left to restore.
      const gone = (): undefined => undefined;
      if (original && !same(original)) await page.setViewportSize(original).catch(gone);
      await inPage.call('restore').catch(gone);
      void inPage.dispose().catch(gone);
    },
  };
}
