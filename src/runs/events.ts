import type { PlaywrightTestOptions, PlaywrightWorkerOptions } from '@playwright/test';

/** Set for a run whose only purpose is to keep the config's web servers up. */
export const HOLD_VARIABLE = 'DESIGN_MATCH_HOLD';

export interface ListedTest {
  /** Absolute. */
  file: string;
  line: number;
  /** With the titles of its describe blocks. */
  title: string;
  project: string;
}

export interface ListedProject {
  name: string;
  /** Whether other projects use it as their set-up or teardown. */
  isHelper: boolean;
  testDir: string;
  use: Partial<PlaywrightTestOptions & PlaywrightWorkerOptions> & { design?: unknown };
}

export interface Listing {
  projects: ListedProject[];
  /** Playwright shows a reporter its `webServer` only where there is exactly one. */
  webServerUrl?: string;
  tests: ListedTest[];
}

export type TestOutcome = 'skipped' | 'expected' | 'unexpected' | 'flaky';

/** What the run reporter sends to the process that started Playwright. */
export type RunEvent =
  | { type: 'begin'; listing: Listing }
  | { type: 'holding' }
  | { type: 'test'; title: string; outcome: TestOutcome }
  | { type: 'error'; message: string }
  | { type: 'end' };
