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

export const starts = new WeakMap<TestInfo, number>();

/** When the test began. Our `test` notes it; for another, the runner's own record is the only one there is. */
export function startOf(testInfo: TestInfo): number {
  return starts.get(testInfo) ?? (testInfo as { _startWallTime?: number })._startWallTime ?? Date.now();
}
