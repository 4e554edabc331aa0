import type { Page } from '@playwright/test';
import { captureReference, checkDesign, describeResult } from '../../../src/engine/index.js';
import { expect } from '../../support/index.js';
import { writeFiles } from '../../support/project.js';
import { applyDraft, expectSources, side, type Marked } from '../../unit/source/harness.js';

/** Builds the sources as they are now, and shows the result in the page. */
export type Show = () => Promise<unknown>;

/** The design: the page with the marks' new texts. */
export async function designOf(page: Page, root: string, files: Marked, show: Show) {
  writeFiles(root, side(files, '$2'));
  await show();
  return captureReference(page, {}, { rootDir: root });
}

/** From the marks' old texts: the check fails, its patches give just the new texts, and the rebuilt page passes. */
export async function expectRepair(page: Page, root: string, files: Marked, design: Buffer, show: Show, afterBuild?: () => void) {
  const check = async () =>
    (await checkDesign(page, design, { diagnosis: 50_000, timeout: 30_000 }, { rootDir: root }))[0].result;
  writeFiles(root, side(files, '$1'));
  await show();
  afterBuild?.();
  const failed = await check();
  expect(failed, describeResult(failed)).toMatchObject({ status: 'diff', fixedByPatches: true });
  expect(new Set(failed.patches.map(({ edits }) => JSON.stringify(edits))).size).toBe(failed.patches.length);
  applyDraft(root, { edits: failed.patches.flatMap(({ edits }) => edits) });
  if (!afterBuild) expectSources(root, files);
  await show();
  const passed = await check();
  expect(passed.status, describeResult(passed)).toBe('match');
  return failed;
}
