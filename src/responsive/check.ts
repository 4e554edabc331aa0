import type { Locator, Page } from '@playwright/test';
import { z } from 'zod';
import { visit, type Visit } from '../capture/visit.js';
import { DesignMatchError } from '../model/errors.js';
import type { ViewportFaults } from '../model/faults.js';
import type { Size } from '../model/geometry.js';
import { isLocator, parseInput } from '../model/options.js';
import { redactUrls } from '../model/redact.js';

export interface ResponsiveOptions {
  /** Defaults to widths of 390, 768, 1280 and 1440. A missing height is the page's own. */
  viewports?: { width: number; height?: number }[];
  /** Elements whose layout is as intended, with all that they hold. */
  ignore?: Locator[];
  /** How long to wait for fonts and images at each width, in ms. */
  timeout?: number;
}

export interface ResponsiveResult {
  status: 'match' | 'diff';
  viewports: (Size & ViewportFaults)[];
  /** The page's own media and container conditions. */
  breakpoints: string[];
  warnings: string[];
}

const side = z.int().min(1).max(10_000);
const optionsSchema = z.strictObject({
  viewports: z
    .array(z.strictObject({ width: side, height: side.optional() }))
    .min(1)
    .max(100)
    .optional(),
  ignore: z.array(z.custom<Locator>(isLocator, 'expected a Locator')).optional(),
  timeout: z.number().min(0).optional(),
});

const DEFAULT_VIEWPORTS: NonNullable<ResponsiveOptions['viewports']> = [390, 768, 1280, 1440].map((width) => ({ width }));
const DEFAULT_WAIT_MS = 5000;

/** Looks for broken layout at each viewport, and leaves the page as it was. */
export async function checkResponsive(page: Page, input: ResponsiveOptions = {}): Promise<ResponsiveResult> {
  const { viewports = DEFAULT_VIEWPORTS, ignore = [], timeout } = parseInput(optionsSchema, input, 'option');
  const own = page.viewportSize();
  if (!own) throw new DesignMatchError('The page has no viewport to resize. Remove `viewport: null` from its context.');
  const sizes = viewports.map(({ width, height = own.height }) => ({ width, height }));
  // What vanishes shows only against a wider viewport, so the page's own serves where it is the widest.
  const surveyed = sizes.every(({ width }) => width < own.width) ? [...sizes, own] : sizes;

  const loan = await visit(page);
  try {
    await loan.inPage.call('keepScroll');
    const warnings: string[] = [];
    for (const size of surveyed) warnings.push(...(await surveyAt(loan, size, ignore, timeout || DEFAULT_WAIT_MS)));
    const unreadable = await loan.inPage.call('unreadableSheets');
    warnings.push(...unreadable.map((url) => `Any breakpoints in ${redactUrls(url)} are not listed: the page may not read it.`));
    const found = await loan.inPage.call('layoutFaults');
    const results = sizes.map((size, at) => ({ ...size, ...found[at] }));
    return {
      status: results.some(({ faults }) => faults.length) ? 'diff' : 'match',
      viewports: results,
      breakpoints: await loan.inPage.call('breakpoints'),
      warnings: [...new Set(warnings)],
    };
  } finally {
    await loan.leave();
  }
}

/** Gives warnings about what had not loaded. */
async function surveyAt(loan: Visit, size: Size, ignore: Locator[], waitMs: number): Promise<string[]> {
  const { inPage } = loan;
  await loan.resize(size, waitMs);
  let facts = await inPage.call('settle', true, waitMs);
  if (facts.httpStatus >= 400) {
    throw new DesignMatchError(`${redactUrls(facts.url)} answered HTTP ${facts.httpStatus}. Check the route and the server.`);
  }
  if (facts.url.startsWith('chrome-error:')) throw new DesignMatchError('The page did not load. Check the URL and the server.');
  if (await inPage.call('reveal')) facts = await inPage.call('settle', true, waitMs);
  for (const element of (await Promise.all(ignore.map((locator) => locator.elementHandles()))).flat()) {
    await inPage.pass('ignoreLayoutOf', element);
    await element.dispose();
  }
  await inPage.call('surveyLayout');
  return [
    ...facts.brokenFonts.map((family) => `The font "${family}" did not load, so its text was measured in another.`),
    ...facts.loading.map((what) => `Still loading after ${waitMs} ms: ${redactUrls(what)}.`),
  ];
}
