import fs from 'node:fs/promises';
import path from 'node:path';
import { DesignMatchError } from '../model/errors.js';
import type { Outcome } from '../model/outcome.js';
import type { CheckResult, Region } from '../model/report.js';
import { redacted } from '../report/redact.js';
import type { Report } from '../report/schema.js';
import { whyPartial } from '../report/wording.js';
import type { Workspace } from '../session/workspace.js';
import type { ImagePair } from './pictures.js';

/** One comparison, whether it came from a report or from this process. */
export interface Check {
  /** From 1, and unchanged by filters. */
  number: number;
  name: string;
  result: CheckResult;
  /** False for a difference that the spec expects, under `.not`. */
  failed: boolean;
  /** Turns a path in the result into one from the project root. */
  fromRoot: (file: string) => string;
  /** Why a patch must not be applied with the others, by its index. */
  conflicts: Map<number, string>;
  images?: () => Promise<ImagePair>;
  /** The regions that the previous run of this check did not have. */
  newRegions?: Set<Region>;
}

export interface Findings {
  checks: Check[];
  /** Tests that failed for another reason, and errors outside any test. */
  problems: string[];
  /** The summaries of regions that the previous run had and this one does not. */
  fixed?: string[];
  /** Whether the caller named the page itself, and so need not be told which check a lone one is. */
  direct?: boolean;
}

export function fromOutcomes(workspace: Workspace, outcomes: Outcome[]): Findings {
  const checks = outcomes.map(({ result, images, repoRoot }, index) => ({
    number: index + 1,
    name: nameOf(result, []),
    result: redacted(result),
    failed: result.status !== 'match',
    fromRoot: (file: string) => workspace.relative(path.resolve(repoRoot, file)),
    conflicts: new Map<number, string>(),
    images: images && (() => Promise.resolve(images)),
  }));
  return { checks, problems: [], direct: true };
}

export async function fromReport(workspace: Workspace, folder: string): Promise<Findings> {
  workspace.path('report.json', folder);
  const report = await (await import('../report/index.js')).readReport(folder);
  const conflicts = new Map(report.checks.map(({ id }) => [id, new Map<number, string>()]));
  for (const { conflict, patches } of report.fixes) {
    // A URL elsewhere on the line keeps a fix out of fixes.patch, but an edit does not quote its line.
    if (!conflict || conflict.reason === 'url-secret') continue;
    for (const { check, index } of patches) conflicts.get(check)?.set(index, conflict.message);
  }
  const checks = report.checks.map((check, index) => ({
    number: index + 1,
    name: nameOf(check, [check.test.project, check.test.file, ...check.test.describes, check.test.title]),
    result: check,
    failed: check.failed,
    fromRoot: (file: string) => workspace.relative(path.resolve(workspace.configDir, check.repoRoot, file)),
    conflicts: conflicts.get(check.id) ?? new Map(),
    images: imagesOf(workspace, folder, check.artifacts),
  }));
  const failures = report.failedTests.map(({ test, error }) => `${test.file}:${test.line} "${test.title}" failed: ${error}`);
  const partial = whyPartial(report);
  return { checks, problems: [...(partial ? [partial] : []), ...report.errors, ...failures] };
}

/** Remembers each check's last regions, so that a run of some specs does not lose what is known of the others. */
export class History {
  private readonly regions = new Map<string, Region[]>();

  /** Records the findings, and adds to them what is fixed and what is new. */
  compare(findings: Findings): void {
    const repeats = new Map<string, number>();
    for (const check of findings.checks) {
      repeats.set(check.name, (repeats.get(check.name) ?? 0) + 1);
      // An error says nothing about the regions.
      if (check.result.status === 'error') continue;
      const key = `${repeats.get(check.name)} ${check.name}`;
      const [before, now] = [this.regions.get(key), check.failed ? check.result.regions : []];
      this.regions.set(key, now);
      if (!before) continue;
      check.newRegions = new Set(without(now, before));
      (findings.fixed ??= []).push(...without(before, now).map(({ summary }) => summary));
    }
  }
}

function without(regions: Region[], others: Region[]): Region[] {
  // Not by position, which changes when something above is fixed.
  const identity = ({ kind, source, width, height }: Region): string =>
    `${kind} ${source.element?.selector} ${kind === 'missing' || !source.element ? `${width}x${height}` : ''}`;
  const known = new Set(others.map(identity));
  return regions.filter((region) => !known.has(identity(region)));
}

function nameOf({ design, capture }: CheckResult, test: (string | undefined)[]): string {
  return [...test, capture?.viewport ? `${design} at ${capture.viewport.width}px` : design].filter(Boolean).join(' › ');
}

function imagesOf(workspace: Workspace, folder: string, artifacts: Report['checks'][number]['artifacts']): Check['images'] {
  const { expected, actual } = artifacts;
  if (!expected || !actual) return undefined;
  const read = (name: string): Promise<Buffer> =>
    fs.readFile(workspace.path(name, folder)).catch(() => {
      throw new DesignMatchError(`The report's image ${name} is gone. Run the specs again.`);
    });
  return async () => ({ expected: await read(expected), actual: await read(actual) });
}
