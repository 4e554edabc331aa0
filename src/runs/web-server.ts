import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { DesignMatchError } from '../model/errors.js';
import { HOLD_VARIABLE } from './events.js';
import { runPlaywright } from './playwright.js';
import { NO_SPECS } from './specs.js';

/**
 * Has Playwright start the config's web servers, does the work, and stops them.
 * They are never kept for later work: one that builds before it serves would show the old sources.
 */
export async function withWebServers<T>(configFile: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  // Every run empties its output folder, and the user's holds their last results.
  const output = await fs.mkdtemp(path.join(os.tmpdir(), 'design-match-'));
  const release = new AbortController();
  const { promise: ready, resolve: holding } = Promise.withResolvers<void>();
  const run = runPlaywright({
    configFile,
    args: [...NO_SPECS, `--output=${output}`],
    env: { [HOLD_VARIABLE]: '1' },
    signal: signal ? AbortSignal.any([signal, release.signal]) : release.signal,
    onEvent: ({ type }) => type === 'holding' && holding(),
  });
  try {
    const ended = await Promise.race([ready, run]);
    signal?.throwIfAborted();
    if (ended)
      throw new DesignMatchError(`The config's webServer did not start: ${ended.errors[0] ?? 'Playwright ended early.'}`);
    return await work();
  } finally {
    release.abort();
    await Promise.allSettled([run]);
    await fs.rm(output, { recursive: true, force: true });
  }
}
