import fs from 'node:fs';
import path from 'node:path';
import { DesignMatchError } from '../model/errors.js';
import type { Session } from '../session/session.js';
import type { Workspace } from '../session/workspace.js';
import type { Audit } from './audit.js';
import { BrowsedPage } from './browsed-page.js';
import { fromReport, History, type Findings } from './findings.js';

/** What the tools share from one call to the next. */
export class Bridge {
  readonly workspace: Workspace;
  readonly browsed: BrowsedPage;
  /** Of the page that check_url saw last. */
  audit: Audit | undefined;
  private readonly history = new History();
  private last: { findings: Findings; atMs: number } | undefined;
  /** The modification time of the last report that the history has seen. */
  private seenReportMs = 0;

  constructor(readonly session: Session) {
    this.workspace = session.workspace;
    this.browsed = new BrowsedPage(session);
  }

  remember(findings: Findings): Findings {
    this.last = { findings, atMs: Date.now() };
    return findings;
  }

  /** The given report, or else the last tool's findings, unless a run outside the bridge has written a newer report. */
  async findings(report: string | undefined): Promise<Findings> {
    if (report) return fromReport(this.workspace, this.workspace.path(report.replace(/(^|[\\/])report\.json$/, '') || '.'));
    if (this.reportMs() > (this.last?.atMs ?? 0)) await this.readNewReport();
    if (this.last) return this.last.findings;
    throw new DesignMatchError(
      `There is no report yet. Call ${this.session.options.hosted ? '' : 'run_specs or '}check_url first.`,
    );
  }

  /** The project's report, compared with earlier runs; undefined where it is absent or was read before. */
  async readNewReport(): Promise<Findings | undefined> {
    const writtenMs = this.reportMs();
    if (!writtenMs || writtenMs === this.seenReportMs) return undefined;
    const findings = await fromReport(this.workspace, this.workspace.reportDir);
    this.seenReportMs = writtenMs;
    this.history.compare(findings);
    return this.remember(findings);
  }

  private reportMs(): number {
    return fs.statSync(path.join(this.workspace.reportDir, 'report.json'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  }
}
