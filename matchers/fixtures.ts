import { expect as baseExpect, test as baseTest } from '@playwright/test';
import { CONTEXT_DEFAULTS } from '../src/model/context-defaults.js';
import { toMatchDesign } from './to-match-design.js';
import { resolvedDefaults, type DesignTestOptions } from './use-options.js';

export const expect = baseExpect.extend({ toMatchDesign });

/** Playwright's `test`, with `use.design` and a context that draws alike everywhere unless the project says otherwise. */
export const test = baseTest.extend<DesignTestOptions & { _designMatch: undefined }>({
  design: [{}, { option: true }],
  // The locale and the colour scheme have these defaults in Playwright already.
  timezoneId: [({ contextOptions }, use) => use(contextOptions.timezoneId ?? CONTEXT_DEFAULTS.timezoneId), { option: true }],
  reducedMotion: [({ contextOptions }, use) => use(contextOptions.reducedMotion ?? CONTEXT_DEFAULTS.reducedMotion), { option: true }],
  _designMatch: [
    async ({ design }, use, testInfo): Promise<void> => {
      resolvedDefaults.set(testInfo, design);
      await use(undefined);
    },
    { auto: true, box: true },
  ],
});
