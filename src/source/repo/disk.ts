import fs from 'node:fs';
import { LRUCache } from 'lru-cache';

export const MAX_FILE_BYTES = 20_000_000;

/** File systems round their times, to two seconds at worst, so a stamp this young may hide a second write. */
const SETTLED_MS = 2000;

export interface Entry {
  name: string;
  isFolder: boolean;
}

interface Stamped<T> {
  stamp: string;
  value: T;
}

const texts = new LRUCache<string, Stamped<string>>({ maxSize: 64_000_000, sizeCalculation: ({ value }) => value.length + 200 });
const folders = new LRUCache<string, Stamped<Entry[]>>({ maxSize: 500_000, sizeCalculation: ({ value }) => value.length + 1 });

/** Undefined where the path does not exist or may not be read. */
export function statOf(path: string): fs.Stats | undefined {
  return attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
}

export function realPathOf(path: string): string | undefined {
  return attempt(() => fs.realpathSync.native(path));
}

export function readText(path: string, stats: fs.Stats): string | undefined {
  return readThrough(texts, path, stats, () => fs.readFileSync(path, 'utf8'));
}

/** Links are left out: they may lead out of the repository, or in a circle. */
export function readFolder(path: string): Entry[] {
  const stats = statOf(path);
  const list = (): Entry[] =>
    fs
      .readdirSync(path, { withFileTypes: true })
      .filter((entry) => entry.isFile() || entry.isDirectory())
      .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
  return (stats && readThrough(folders, path, stats, list)) ?? [];
}

function readThrough<T>(cache: LRUCache<string, Stamped<T>>, path: string, stats: fs.Stats, read: () => T): T | undefined {
  const stamp = `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
  const known = cache.get(path);
  if (known?.stamp === stamp) return known.value;
  const value = attempt(read);
  if (value !== undefined && Date.now() - stats.ctimeMs > SETTLED_MS) cache.set(path, { stamp, value });
  return value;
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
