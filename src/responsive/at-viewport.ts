import type { Page } from '@playwright/test';
import { visit } from '../capture/visit.js';
import type { Size } from '../model/geometry.js';

/** Runs `work` with the page at another size, then gives the page its size and scroll position back. */
export async function atViewport<T>(page: Page, size: Size, waitMs: number, work: () => Promise<T>): Promise<T> {
  const loan = await visit(page);
  try {
    await loan.resize(size, waitMs);
    return await work();
  } finally {
    await loan.leave();
  }
}
