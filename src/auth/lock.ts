import lockfile from 'proper-lockfile';
import { DesignMatchError, messageOf } from '../model/errors.js';

const POLL_MS = 100;

/** Runs `work` while no other process does so for the same file. The file need not exist, but its folder must. */
export async function withLock<T>(file: string, deadline: number, work: () => Promise<T>): Promise<T> {
  const release = await lockfile
    .lock(file, {
      realpath: false,
      retries: { retries: Math.max(0, Math.floor((deadline - Date.now()) / POLL_MS)), factor: 1, minTimeout: POLL_MS },
      // A starved process can lose its lock. Writes are atomic, so that costs a second fetch, where the default would crash.
      onCompromised: () => {},
    })
    .catch((error: unknown) => {
      throw new DesignMatchError(
        `Time ran out while waiting for another process to write ${file}: ${messageOf(error)}. Try again.`,
      );
    });
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}
