import type { HealthIssue } from '../model/report.js';
import type { LeftOpen } from '../session/check-page.js';

/** The accessibility audit of a checked page. It can take longer than the check, so it runs once the reply is sent. */
export class Audit {
  readonly done: Promise<void>;

  /** Adds its findings to `health`, and then closes the page's tab. */
  constructor(
    private readonly open: LeftOpen,
    health: HealthIssue[],
    start: Promise<unknown>,
  ) {
    this.done = start
      .then(() => import('../health/index.js'))
      .then(async ({ readAccessibility }) => void health.push(...(await readAccessibility(open.page))))
      .finally(() => this.closeTab());
    // Whoever asks for the findings hears of a failure.
    this.done.catch(() => {});
  }

  /** Waits while the audit is reading the page that `browse` keeps. */
  async leaveBrowsedPage(): Promise<void> {
    if (!this.open.tab) await Promise.allSettled([this.done]);
  }

  /** Ends an audit whose findings the next check is about to replace. */
  async abandon(): Promise<void> {
    void this.closeTab();
    await this.leaveBrowsedPage();
  }

  private async closeTab(): Promise<void> {
    await Promise.allSettled([this.open.tab?.close()]);
  }
}
