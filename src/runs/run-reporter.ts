import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import type { FullConfig, Reporter, Suite, TestCase, TestError, TestResult } from '@playwright/test/reporter';
import { HOLD_VARIABLE, type ListedTest, type RunEvent } from './events.js';

/** Tells the process that started Playwright what the run does, and ends the run when that process hangs up or dies. */
export default class RunReporter implements Reporter {
  constructor() {
    // Only SIGINT makes Playwright stop its web servers. Emitting it also works on Windows, which cannot send it.
    const interrupt = (): unknown => process.emit('SIGINT') || process.exit(130);
    if (process.connected) process.once('disconnect', interrupt);
    else interrupt();
  }

  /** Keeps Playwright from adding a terminal reporter. */
  printsToStdio(): boolean {
    return true;
  }

  /** The one hook that Playwright awaits while its web servers are up. */
  async preprocess(): Promise<void> {
    if (!process.env[HOLD_VARIABLE] || !process.connected) return;
    await Promise.all([once(process, 'disconnect'), send({ type: 'holding' })]);
  }

  onBegin(config: FullConfig, suite: Suite): void {
    const helpers = config.projects.flatMap(({ dependencies, teardown }) => [...dependencies, teardown]);
    const { url, port } = config.webServer ?? {};
    const listing = {
      projects: config.projects.map(({ name, testDir, use }) => ({ name, testDir, use, isHelper: helpers.includes(name) })),
      webServerUrl: url ?? (port ? `http://localhost:${port}` : undefined),
      tests: suite.allTests().map(listed),
    };
    void send({ type: 'begin', listing });
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    const outcome = test.outcome();
    if (outcome === 'unexpected' && result.retry < test.retries) return;
    void send({ type: 'test', title: test.title, outcome });
  }

  onError(error: TestError): void {
    void send({ type: 'error', message: stripVTControlCharacters(error.message ?? error.value ?? 'Unknown error') });
  }

  /** Playwright exits right after this, so the messages must be out by then. */
  onEnd(): Promise<void> {
    return send({ type: 'end' });
  }
}

function send(event: RunEvent): Promise<void> {
  return new Promise((resolve) => {
    if (process.connected) process.send?.(event, () => resolve());
    else resolve();
  });
}

function listed(test: TestCase): ListedTest {
  const [, project = '', , ...titles] = test.titlePath();
  let file = test.parent;
  while (file.type !== 'file' && file.parent) file = file.parent;
  // A test that a helper declares has the helper's location, but Playwright's file filter looks at the spec.
  const spec = file.location?.file ?? test.location.file;
  return { file: spec, line: test.location.line, title: titles.join(' › '), project };
}
