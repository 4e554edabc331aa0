import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { redactSecrets } from '../auth/secrets.js';
import { stateDir } from '../auth/state-dir.js';
import { messageOf } from '../model/errors.js';

const KEPT_REPORTS = 20;
const MAX_CAUSES = 5;
const MAX_CHARACTERS = 20_000;

/** Saves a report of a fault of ours on this machine, and gives the sentence that tells the user about it. Never throws. */
export async function writeCrashReport(error: unknown, where: string): Promise<string> {
  try {
    const report = withoutHome(redactSecrets([`Where: ${where}`, ...versions(), '', ...stacks(error)].join('\n')));
    const folder = path.join(stateDir(), 'crashes');
    // Named by its content, so a fault that every test meets leaves one file.
    const file = path.join(folder, `crash-${createHash('sha256').update(report).digest('hex').slice(0, 10)}.txt`);
    await fs.mkdir(folder, { recursive: true, mode: 0o700 });
    await fs.writeFile(file, `Time: ${new Date().toISOString()}\n${report.slice(0, MAX_CHARACTERS)}\n`, { mode: 0o600 });
    await removeOldest(folder, file);
    return (
      `This is a fault in playwright-design-match. A report is in ${file}; nothing was sent. ` +
      `To file it, read it over and attach it to an issue in the package's repository.`
    );
  } catch (failure) {
    return `This is a fault in playwright-design-match, and its report could not be saved: ${messageOf(failure)}`;
  }
}

function versions(): string[] {
  const require = createRequire(import.meta.url);
  const packages = ['playwright-design-match', '@playwright/test'].map((name) => {
    try {
      return `${name} ${(require(`${name}/package.json`) as { version: string }).version}`;
    } catch {
      return `${name} not found`;
    }
  });
  return [...packages, `Node ${process.version} on ${process.platform} ${process.arch}`];
}

/** Stacks alone: an error's other properties may hold whole requests, headers included. */
function stacks(error: unknown, depth = 0): string[] {
  if (!(error instanceof Error)) return [inspect(error, { depth: 0 })];
  const own = error.stack ?? `${error.name}: ${error.message}`;
  return error.cause === undefined || depth === MAX_CAUSES ? [own] : [own, 'Caused by:', ...stacks(error.cause, depth + 1)];
}

function withoutHome(text: string): string {
  const home = os.homedir();
  if (home === path.parse(home).root) return text;
  const spellings = [pathToFileURL(home).pathname, home, home.replaceAll('\\', '\\\\'), home.replaceAll('\\', '/')];
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, '~'), text);
}

async function removeOldest(folder: string, newest: string): Promise<void> {
  const files = (await fs.readdir(folder)).filter((name) => /^crash-\w+\.txt$/.test(name)).map((name) => path.join(folder, name));
  const dated = await Promise.all(
    files
      .filter((file) => file !== newest)
      // Another worker may be clearing up too.
      .map(async (file) => ({ file, time: (await fs.stat(file).catch(() => undefined))?.mtimeMs ?? 0 })),
  );
  const surplus = dated.sort((a, b) => b.time - a.time).slice(KEPT_REPORTS - 1);
  await Promise.all(surplus.map(({ file }) => fs.rm(file, { force: true })));
}
