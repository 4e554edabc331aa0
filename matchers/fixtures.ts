import { expect as baseExpect, test as baseTest } from '@playwright/test';
import { CONTEXT_DEFAULTS } from '../src/model/context-defaults.js';
import { toBeResponsive } from './to-be-responsive.js';
import { toMatchDesign } from './to-match-design.js';
import { resolvedDefaults, type DesignTestOptions } from './use-options.js';

// Playwright's types allow `option` only on a new fixture, but it is what lets a config override these.
const AS_OPTION = { scope: 'test', option: true } as const;

export const expect = baseExpect.extend({ toMatchDesign, toBeResponsive });

/** Playwright's `test`, with `use.design` and a context that draws alike everywhere unless the project says otherwise. */
export const test = baseTest.extend<
  DesignTestOptions & { _designMatch: undefined },
  { _designEngine: { loaded: Promise<unknown> } }
>({
  design: [{}, { option: true }],
  // The locale and the colour scheme have these defaults in Playwright already.
  timezoneId: [({ contextOptions }, use) => use(contextOptions.timezoneId ?? CONTEXT_DEFAULTS.timezoneId), AS_OPTION],
  reducedMotion: [({ contextOptions }, use) => use(contextOptions.reducedMotion ?? CONTEXT_DEFAULTS.reducedMotion), AS_OPTION],
  // Older Playwright has no option of its own for reduced motion.
  contextOptions: ({ contextOptions }, use) => use({ reducedMotion: CONTEXT_DEFAULTS.reducedMotion, ...contextOptions }),
  _designEngine: [
    // The engine loads while the browser starts. If it cannot, the first check says why.
    ({}, use): Promise<void> => use({ loaded: import('../src/engine/index.js').catch(() => undefined) }),
    { scope: 'worker', auto: true, box: true },
  ],
  // Loading would otherwise compete with the first test's page, and use up its first check's time.
  browser: [
    async ({ browser, _designEngine }, use): Promise<void> => {
      await _designEngine.loaded;
      await use(browser);
    },
    { scope: 'worker', box: true },
  ],
  _designMatch: [
    async ({ design }, use, testInfo): Promise<void> => {
      resolvedDefaults.set(testInfo, design);
      await use(undefined);
    },
    { auto: true, box: true },
  ],
});
