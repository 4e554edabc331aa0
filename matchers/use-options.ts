import type { TestInfo } from '@playwright/test';
import type { DesignOptions } from '../src/model/options.js';

/** The `use` key that holds defaults for every check. Pass it to `defineConfig<DesignTestOptions>()`. */
export interface DesignTestOptions {
  design: DesignOptions;
}

/** What our `test` resolved `use.design` to. Unlike the project's `use`, it takes `test.use()` into account. */
export const resolvedDefaults = new WeakMap<TestInfo, DesignOptions>();

export function defaultsFor(testInfo: TestInfo): DesignOptions {
  return resolvedDefaults.get(testInfo) ?? (testInfo.project.use as Partial<DesignTestOptions>).design ?? {};
}

/** When the test began. Playwright has no public way to tell; without its own record, the test counts as just begun. */
export function startOf(testInfo: TestInfo): number {
  return (testInfo as { _startWallTime?: number })._startWallTime ?? Date.now();
}
