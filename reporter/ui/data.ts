import type { Patch, Region } from '../../src/model/report.js';
import type { Check, Fix, Report } from '../../src/report/schema.js';
import type { Route } from './route.js';

export const report = JSON.parse(document.getElementById('report')?.textContent ?? '') as Report;

export type State = 'failed' | 'error' | 'flaky' | 'passed';
export const STATES: Record<State, string> = { failed: 'Failed', error: 'Error', flaky: 'Flaky', passed: 'Passed' };

export function stateOf(check: Check): State {
  if (check.failed) return check.status === 'error' ? 'error' : 'failed';
  return check.flaky ? 'flaky' : 'passed';
}

/** Viewports are told apart by width, since a height often comes from the design. */
export function widthOf({ capture }: Check): string {
  return capture?.viewport ? `${capture.viewport.width}px` : '';
}

export const checksById = new Map(report.checks.map((check) => [check.id, check]));

const fixesByPatch = new Map(report.fixes.flatMap((fix) => fix.patches.map(({ check, index }) => [`${check} ${index}`, fix])));

export interface Repair {
  patch: Patch;
  /** Absent where the check did not fail. */
  fix?: Fix;
}

export function repairsOf(check: Check, region: Region): Repair[] {
  return check.patches.flatMap((patch, index) =>
    patch.regionId === region.id ? { patch, fix: fixesByPatch.get(`${check.id} ${index}`) } : [],
  );
}

/** Failures first, then by spec. */
const ordered = [true, false].flatMap((failed) => {
  const checks = report.checks.filter((check) => check.failed === failed);
  return [...Map.groupBy(checks, (check) => check.test.file).values()].flat();
});

export function visibleChecks({ q = '', status, kind, severity, project, viewport }: Route): Check[] {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const wanted = (region: Region): boolean => (!kind || region.kind === kind) && (!severity || region.severity === severity);
  return ordered.filter(
    (check) =>
      (!status || stateOf(check) === status) &&
      (!project || check.test.project === project) &&
      (!viewport || widthOf(check) === viewport) &&
      (!(kind || severity) || check.regions.some(wanted)) &&
      words.every((word) => searchText(check).includes(word)),
  );
}

function searchText({ test, design, error, capture, regions, patches }: Check): string {
  const findings = [...regions.map((region) => region.summary), ...patches.map((patch) => `${patch.file} ${patch.property}`)];
  return [test.file, test.project, ...test.describes, test.title, design, error, capture?.url, ...findings]
    .join(' ')
    .toLowerCase();
}
