import path from 'node:path';
import { test, type ExpectMatcherState, type Locator, type MatcherReturnType, type Page, type TestInfo } from '@playwright/test';
import type { DesignInput, DesignOptions } from '../src/model/options.js';
import type { CheckContext, Outcome } from '../src/model/outcome.js';
import { attachOutcome } from './attach.js';
import { defaultsFor, startOf } from './use-options.js';

/** Left to the test after a check, so that the failure is ours to explain and not the runner's timeout. */
const MARGIN_MS = 500;

const isOptions = (value: unknown): value is DesignOptions =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/**
 * Compares a page, an element or an image with a design, and names what differs, with patches that were tried in the page.
 * The design may be left out where each of `viewports` has its own.
 */
export async function toMatchDesign(
  this: ExpectMatcherState,
  received: Page | Locator | Buffer,
  design: DesignInput | DesignOptions,
  given?: DesignOptions,
): Promise<MatcherReturnType> {
  const testInfo = test.info();
  const [input, own] = isOptions(design) ? [undefined, design] : [design, given];
  const options = { timeout: this.timeout, ...defaultsFor(testInfo), ...own };
  const { configFile, rootDir } = testInfo.config;
  const context: CheckContext = {
    rootDir: configFile ? path.dirname(configFile) : rootDir,
    deadline: testInfo.timeout ? startOf(testInfo) + testInfo.timeout - MARGIN_MS : undefined,
  };
  const { checkDesign, describeResult } = await import('../src/engine/index.js');
  const outcomes = options.baseline
    ? await (await import('./baseline.js')).checkBaseline(received, input, options, context, testInfo, this.isNot)
    : await checkDesign(received, input, options, context);
  for (const outcome of outcomes) await attachOutcome(testInfo, outcome, { negated: this.isNot });

  // An error is thrown, since a failed match would satisfy `.not`.
  const broken = outcomes.find(({ result }) => result.status === 'error');
  if (broken) throw new Error(describeResult(broken.result));
  const pass = outcomes.length ? outcomes.every(({ result }) => result.status === 'match') : !this.isNot;
  const message = (): string =>
    [
      ...(outcomes.length > 1 ? [overview(outcomes)] : []),
      ...outcomes.filter(({ result }) => pass || result.status === 'diff').map(({ result }) => describeResult(result)),
      ...(pass ? ['It was expected not to.'] : applyHint(testInfo, outcomes)),
    ].join('\n\n');
  return { name: 'toMatchDesign', pass, message };
}

function overview(outcomes: Outcome[]): string {
  const results = outcomes.map(({ result }) => result);
  const mean = results.reduce((sum, { similarity }) => sum + (similarity ?? 1), 0) / results.length;
  const each = results.map(({ capture, status }) => `${capture?.viewport?.width}px ${status}`).join(', ');
  return `${results.filter(({ status }) => status === 'match').length} of ${results.length} viewports match (${each}); mean similarity ${mean.toFixed(4)}`;
}

function applyHint({ config }: TestInfo, outcomes: Outcome[]): string[] {
  if (!outcomes.some(({ result }) => result.patches.length)) return [];
  const reporter = config.reporter.find(([name]) => name.includes('design-match') || /dist[/\\]reporter[/\\]index/.test(name));
  if (!reporter) return ["Add 'playwright-design-match/reporter' to `reporter` to get these fixes as one patch file."];
  const folder = (reporter[1] as { outputFolder?: string } | undefined)?.outputFolder ?? 'design-report';
  return [`Apply the fixes: git apply ${path.posix.join(folder, 'fixes.patch')}`];
}
