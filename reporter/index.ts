import fs from 'node:fs/promises';
import path from 'node:path';
import type { FullConfig, FullResult, Reporter, Suite, TestError } from '@playwright/test/reporter';
import { z } from 'zod';
import { DesignMatchError } from '../src/model/errors.js';
import { parseInput } from '../src/model/options.js';
import { didYouMean } from '../src/model/suggest.js';
import { annotationsOf } from '../src/report/annotations.js';
import { renderSummary } from '../src/report/markdown.js';
import { openReport } from '../src/report/read.js';
import type { Report, Shard } from '../src/report/schema.js';
import { closingSummary, DEFAULT_FOLDER } from '../src/report/terminal.js';
import { writeReport } from '../src/report/write.js';
import { collect, errorText } from './collect.js';
import { missingShards } from './shards.js';

const optionsSchema = z.strictObject({
  /** Relative to the Playwright config. Defaults to `design-report`. */
  outputFolder: z.string().min(1).optional(),
  /** When the report opens in a browser. Defaults to `never`; it never opens in CI. */
  open: z.enum(['never', 'on-failure', 'always']).optional(),
});

export type ReporterOptions = z.infer<typeof optionsSchema>;

/** Playwright makes one instance each time that the reporter is listed; the first writes the report. */
const reportedRuns = new WeakSet<Suite>();

export default class DesignReporter implements Omit<Reporter, 'onBegin'> {
  private readonly options: ReporterOptions;
  private readonly errors: string[] = [];
  private readonly mergedShards: Shard[] = [];
  private config?: FullConfig;
  private suite?: Suite;

  constructor(options: ReporterOptions = {}) {
    // Playwright adds options of its own, which vary by version and command, so only a near miss counts as a mistake.
    const own = Object.entries(options).filter(([name]) => didYouMean(name, Object.keys(optionsSchema.shape)));
    this.options = parseInput(optionsSchema, Object.fromEntries(own), 'design reporter option');
  }

  printsToStdio(): boolean {
    return false;
  }

  /** Asks for the hooks that Playwright's own reporters get, since only those tell which shards a merge holds. */
  version(): 'v2' {
    return 'v2';
  }

  onConfigure(config: FullConfig): void {
    this.config = config;
  }

  /** Called by merge-reports for each blob. */
  onReportConfigure({ config }: { config: FullConfig }): void {
    if (config.shard) this.mergedShards.push(config.shard);
  }

  onBegin(suite: Suite): void {
    // --list calls every hook as if a run had passed.
    if (reportedRuns.has(suite) || process.argv.includes('--list')) return;
    reportedRuns.add(suite);
    this.suite = suite;
  }

  onError(error: TestError): void {
    this.errors.push(errorText(error));
  }

  async onEnd({ status, startTime }: FullResult): Promise<{ status: 'failed' } | undefined> {
    const { config, suite } = this;
    if (!config || !suite) return undefined;
    const { entries, failedTests } = collect(config, suite);
    const unfinished = suite.allTests().some(({ results }) => !results.length || results.at(-1)?.status === 'interrupted');
    const missing = missingShards(this.mergedShards);
    const folder = this.folder(config);
    try {
      const report = await writeReport(folder, entries, {
        startedAt: startTime.toISOString(),
        partial: status === 'interrupted' || status === 'timedout' || unfinished || missing.length > 0,
        shard: config.shard ?? undefined,
        missingShards: missing.length ? missing : undefined,
        errors: [...new Set(this.errors)],
        failedTests,
      });
      if (report.checks.length || missing.length) await this.announce(report, folder, config);
      return undefined;
    } catch (error) {
      if (!(error instanceof DesignMatchError)) throw error;
      console.error(`\n${error.message}`);
      return { status: 'failed' };
    }
  }

  private folder({ configFile }: FullConfig): string {
    if (process.env.DESIGN_MATCH_REPORT_DIR) return path.resolve(process.env.DESIGN_MATCH_REPORT_DIR);
    return path.resolve(configFile ? path.dirname(configFile) : '.', this.options.outputFolder ?? DEFAULT_FOLDER);
  }

  private async announce(report: Report, folder: string, config: FullConfig): Promise<void> {
    const { CI, DESIGN_MATCH_REPORT_DIR, GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env;
    // A report that Playwright prints for another program must be alone on stdout.
    const stdoutTaken = config.reporter.some(([name]) => name === 'json' || name === 'junit');
    const print = stdoutTaken ? console.error : console.log;
    print(`\n${closingSummary(report, folder)}\n`);

    if (GITHUB_ACTIONS) {
      for (const annotation of annotationsOf(report)) print(annotation);
      if (GITHUB_STEP_SUMMARY) await fs.appendFile(GITHUB_STEP_SUMMARY, `\n${renderSummary(report)}`);
    }
    const { open } = this.options;
    const wanted = open === 'always' || (open === 'on-failure' && report.checks.some((check) => check.failed));
    if (wanted && !CI && !DESIGN_MATCH_REPORT_DIR) await openReport(folder);
  }
}
