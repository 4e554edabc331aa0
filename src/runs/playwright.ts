import { spawn, type ChildProcess } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { DesignMatchError } from '../model/errors.js';
import type { Listing, RunEvent, TestOutcome } from './events.js';

/** Enough for a web server's graceful shutdown and a report of the tests so far. */
const GRACE_MS = 10_000;
const KEPT_OUTPUT_CHARS = 4000;

const require = createRequire(import.meta.url);

export interface PlaywrightCall {
  /** Absolute. */
  configFile: string;
  args: string[];
  /** Whether to write the design report too. */
  withReport?: boolean;
  env?: NodeJS.ProcessEnv;
  /** Interrupts the run; the call still resolves, once Playwright has cleaned up. */
  signal?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
}

export interface PlaywrightRun {
  listing: Listing;
  outcomes: TestOutcome[];
  /** Errors outside any test: a spec that does not load, a web server that does not start. */
  errors: string[];
}

/** Runs `playwright test` with our reporters in place of the configured ones, which might open a browser or upload results. */
export async function runPlaywright(call: PlaywrightCall): Promise<PlaywrightRun> {
  call.signal?.throwIfAborted();
  const cwd = path.dirname(call.configFile);
  const dist = path.join(path.dirname(require.resolve('playwright-design-match/package.json')), 'dist');
  // Relative, because Playwright splits the list at commas, which the project's own path may hold.
  const reporters = ['src/runs/run-reporter.js', ...(call.withReport ? ['reporter/index.js'] : [])].map((file) =>
    path.relative(cwd, path.join(dist, file)),
  );
  const cli = require.resolve('@playwright/test/cli', { paths: [cwd, dist] });
  const child = spawn(
    process.execPath,
    [cli, 'test', `--config=${call.configFile}`, `--reporter=${reporters.join(',')}`, ...call.args],
    {
      cwd,
      env: { ...process.env, ...call.env },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      detached: process.platform !== 'win32',
    },
  );

  const run: Partial<PlaywrightRun> & Omit<PlaywrightRun, 'listing'> = { outcomes: [], errors: [] };
  let output = '';
  child.stderr?.setEncoding('utf8').on('data', (chunk: string) => (output = (output + chunk).slice(-KEPT_OUTPUT_CHARS)));
  child.on('message', (event: RunEvent) => {
    if (event.type === 'begin') run.listing = event.listing;
    if (event.type === 'test') run.outcomes.push(event.outcome);
    if (event.type === 'error') run.errors.push(event.message);
    call.onEvent?.(event);
  });
  await untilExit(child, call.signal);

  if (run.listing) return { ...run, listing: run.listing };
  if (call.signal?.aborted) return { ...run, listing: { projects: [], tests: [] } };
  const reason = run.errors[0] ?? stripVTControlCharacters(output).replace(/^\s+at .*\n?/gm, '');
  throw new DesignMatchError(`Playwright could not start with ${path.basename(call.configFile)}: ${reason.trim()}`);
}

async function untilExit(child: ChildProcess, signal: AbortSignal | undefined): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const interrupt = (): void => {
    if (child.connected) child.disconnect();
    timer = setTimeout(() => killGroup(child), GRACE_MS);
  };
  signal?.addEventListener('abort', interrupt, { once: true });
  try {
    await new Promise<void>((resolve, reject) => {
      child.once('error', reject).once('close', () => resolve());
      // 'close' never comes once we have hung up, nor while a process that a test left behind holds the pipe.
      child.once('exit', () => setTimeout(resolve, 200).unref());
      child.once('exit', () => signal?.aborted && resolve());
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', interrupt);
    child.stderr?.destroy();
  }
}

/** The run leads a process group, which holds its workers. Their browsers end when the pipe to the worker closes. */
function killGroup(child: ChildProcess): void {
  if (process.platform === 'win32' || !child.pid) child.kill('SIGKILL');
  else process.kill(-child.pid, 'SIGKILL');
}
