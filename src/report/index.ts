import type { Outcome } from '../model/outcome.js';
import { toRecord } from './record.js';
import type { Report, TestRef } from './schema.js';
import { writeReport } from './write.js';

export { openReport, readReport } from './read.js';
export type { Report } from './schema.js';
export { closingSummary } from './terminal.js';

/** Writes the report of checks that ran outside Playwright's runner. */
export function writeOutcomes(
  folder: string,
  checks: { test: Pick<TestRef, 'title'> & Partial<TestRef>; outcome: Outcome }[],
  configDir = process.cwd(),
): Promise<Report> {
  const entries = checks.map(({ test, outcome }) => ({
    test: { describes: [], file: '', line: 0, project: '', ...test },
    failed: outcome.result.status !== 'match',
    flaky: false,
    record: toRecord(outcome, configDir),
    images: outcome.images ?? {},
  }));
  return writeReport(folder, entries, { startedAt: new Date().toISOString(), partial: false, errors: [], failedTests: [] });
}
