import type { PlaywrightTestOptions, PlaywrightWorkerOptions } from '@playwright/test';
import type { FullResult } from '@playwright/test/reporter';

/** Set for a run whose only purpose is to keep the config's web servers up. */
export const HOLD_VARIABLE = 'DESIGN_MATCH_HOLD';

export interface ListedTest {
  /** Absolute. */
  file: string;
  line: number;
  title: string;
  /** With the titles of its describe blocks. */
  fullTitle: string;
  project: string;
}

export interface ListedProject {
  name: string;
  /** Whether other projects use it as their set-up or teardown. */
  isHelper: boolean;
  use: Partial<PlaywrightTestOptions & PlaywrightWorkerOptions> & { design?: unknown };
}

export interface Listing {
  projects: ListedProject[];
  /** Playwright shows a reporter its `webServer` only where there is exactly one. */
  webServerUrl?: string;
  tests: ListedTest[];
}

export interface FinishedTest extends ListedTest {
  outcome: 'skipped' | 'expected' | 'unexpected' | 'flaky';
  errors: string[];
}

/** What the run reporter sends to the process that started Playwright. */
export type RunEvent =
  | { type: 'begin'; listing: Listing }
  | { type: 'holding' }
  | { type: 'test'; test: FinishedTest }
  | { type: 'error'; message: string }
  | { type: 'end'; status: FullResult['status'] };
