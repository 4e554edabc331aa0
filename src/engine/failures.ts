import type { Page } from '@playwright/test';
import { DesignMatchError, messageOf } from '../model/errors.js';
import { redactUrls } from '../model/redact.js';

/** What Playwright says when the page goes away under a call, and what we say instead. */
const INTERRUPTIONS: [RegExp, string][] = [
  [
    /crashed/i,
    'The page crashed during the check, most often for lack of memory. Check a locator instead, or run fewer workers.',
  ],
  [
    /has been closed|Target closed/i,
    'The page was closed during the check. Await the assertion before the page or the test ends.',
  ],
  [
    /context was destroyed|navigat|Cannot find context|find object with given id|was detached|Not attached to an active page/i,
    'The page navigated during the check. Wait for its final URL first, with page.waitForURL().',
  ],
];

/** Any error as a sentence for the user. One that is our own fault is also written to a local crash report. */
export async function explainFailure(error: unknown): Promise<string> {
  if (error instanceof DesignMatchError) return error.message;
  const message = redactUrls(messageOf(error).split('\n')[0]);
  const known = INTERRUPTIONS.find(([pattern]) => pattern.test(message));
  if (known) return known[1];
  const { writeCrashReport } = await import('../crash/index.js');
  return `The check failed unexpectedly: ${message}. ${await writeCrashReport(error, 'check')}`;
}

/** Ends the wait for `work` when the page crashes or stops answering, which would leave it hanging. */
export async function guarded<T>(page: Page, limitMs: number, work: Promise<T>): Promise<T> {
  let stop = (): void => undefined;
  const alarm = new Promise<never>((_, reject) => {
    const crashed = (): void => reject(new Error('Page crashed'));
    const hung = (): void =>
      reject(
        new DesignMatchError(
          `The check did not end within ${Math.round(limitMs)} ms. The page may be blocking its main thread; otherwise raise the test's timeout.`,
        ),
      );
    const timer = setTimeout(hung, Math.min(limitMs, 2 ** 31 - 1));
    page.once('crash', crashed);
    stop = (): void => {
      clearTimeout(timer);
      page.off('crash', crashed);
    };
  });
  return Promise.race([work, alarm]).finally(stop);
}
