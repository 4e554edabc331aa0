import type { Rect } from '../model/geometry.js';
import type { HealthIssue, Region } from '../model/report.js';
import type { Check, Fix, Report, TestRef } from './schema.js';

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`;
}

export function testTitle(test: TestRef): string {
  return [...test.describes, test.title].join(' › ');
}

export function viewportOf({ capture }: Pick<Check, 'capture'>): string {
  return capture?.viewport ? `${capture.viewport.width}×${capture.viewport.height}` : '';
}

/** Tells a check from the others of its run. */
export function checkLabel(check: Check): string {
  const where = [check.test.project, viewportOf(check)].filter(Boolean).join(', ');
  return `${testTitle(check.test)}${where ? ` (${where})` : ''}`;
}

export function placeOf({ file, line, column }: { file: string; line: number; column: number }): string {
  return `${file}:${line}:${column}`;
}

export function changeOf({ property, current, suggested }: Pick<Fix, 'property' | 'current' | 'suggested'>): string {
  return `${property}: ${current || '(not set)'} → ${suggested || '(removed)'}`;
}

export function describeIssue({ kind, message, count }: HealthIssue): string {
  return `${kind}${count > 1 ? ` ×${count}` : ''}: ${message}`;
}

export function describeBox({ x, y, width, height }: Rect): string {
  return `${Math.round(x)},${Math.round(y)} ${Math.round(width)}×${Math.round(height)}`;
}

/** Told of the element, since a spacing region's own box is the gap beside it. */
export function describeMove({ moved, elements }: Region): string | undefined {
  if (!moved) return undefined;
  const to = elements[0] ?? moved.to;
  const from = { x: to.x + moved.from.x - moved.to.x, y: to.y + moved.from.y - moved.to.y };
  return `moved from ${Math.round(from.x)},${Math.round(from.y)} to ${Math.round(to.x)},${Math.round(to.y)}`;
}

/** One check's result in a few words. */
export function verdictOf(check: Check): string {
  if (check.status === 'error') return 'Could not be compared';
  if (check.status === 'match') return check.negated ? 'Matches a design that it should not match' : 'Matches the design';
  const differences = plural(check.regions.length + check.omittedRegions, 'difference');
  if (check.negated) return `${differences}, as expected`;
  const fixed = new Set(check.patches.map((patch) => patch.regionId)).size;
  return fixed ? `${differences}, ${fixed} with a tested fix` : differences;
}

/** The whole run in one sentence. */
export function headlineOf({ checks }: Pick<Report, 'checks'>): string {
  const failed = checks.filter((check) => check.failed).length;
  if (failed) return `${failed.toLocaleString('en-US')} of ${plural(checks.length, 'design check')} failed`;
  return checks.length ? `${plural(checks.length, 'design check')} passed` : 'No design check ran';
}

/** What a reader must know before trusting the headline. */
export function caveatsOf(report: Report): string[] {
  const { shard, errors, failedTests, checks } = report;
  const flaky = checks.filter((check) => check.flaky).length;
  return [
    whyPartial(report),
    shard && `This is shard ${shard.current} of ${shard.total}.`,
    errors.length > 0 && `${plural(errors.length, 'error')} occurred outside any test.`,
    failedTests.length > 0 && `${plural(failedTests.length, 'test')} failed for another reason.`,
    flaky > 0 && `${plural(flaky, 'check')} passed only on a retry.`,
  ].filter((caveat) => typeof caveat === 'string');
}

export function whyPartial({ partial, missingShards }: Report): string | undefined {
  if (!missingShards) return partial ? 'The run stopped early, so this report is partial.' : undefined;
  const names = missingShards.map(({ current, total }) => `${current}/${total}`);
  const [shards, blobs] = names.length > 1 ? ['shards', 'their blobs'] : ['shard', 'its blob'];
  return `The merge lacks ${shards} ${names.join(', ')}, so this report is partial. Add ${blobs} and merge again.`;
}
