import ignore, { type Ignore } from 'ignore';
import { LRUCache } from 'lru-cache';
import { readFolder } from './disk.js';
import { isSearchable } from './file-kinds.js';

/** The rules of one .gitignore file, and the folder prefix that they apply to. */
interface Rules {
  prefix: string;
  ignore: Ignore;
}

type ReadFile = (path: string) => string | undefined;

export const MAX_FOLDERS = 100_000;
const SKIPPED = new Set(['node_modules', '.git', '.hg', '.svn', '.yarn', '.pnpm-store', '.venv', '.cache']);

// An Ignore remembers its verdicts, which is most of what a second walk would cost.
const compiled = new LRUCache<string, Ignore>({ max: 200, memoMethod: (text) => ignore({ allowRelativePaths: true }).add(text) });

/** The searchable files that git would not ignore, nearest to the root first. */
export function walk(root: string, read: ReadFile): { files: string[]; complete: boolean } {
  const files: string[] = [];
  const queue = [{ prefix: '', above: [] as Rules[] }];
  for (let index = 0; index < queue.length && index < MAX_FOLDERS; index++) {
    const { prefix, above } = queue[index];
    const entries = readFolder(`${root}/${prefix}`);
    const rules = entries.some(({ name }) => name === '.gitignore') ? [...above, ...rulesIn(prefix, read)] : above;
    for (const { name, isFolder } of entries) {
      const path = prefix + name;
      if (isFolder && !SKIPPED.has(name) && !excludes(rules, `${path}/`)) queue.push({ prefix: `${path}/`, above: rules });
      if (!isFolder && isSearchable(name) && !excludes(rules, path)) files.push(path);
    }
  }
  return { files, complete: queue.length <= MAX_FOLDERS };
}

/** Whether git ignores one path, without a walk. */
export function isIgnored(path: string, read: ReadFile): boolean {
  const rules: Rules[] = [];
  let prefix = '';
  for (const segment of path.split(/(?<=\/)/)) {
    rules.push(...rulesIn(prefix, read));
    prefix += segment;
    if (excludes(rules, prefix)) return true;
  }
  return false;
}

function rulesIn(prefix: string, read: ReadFile): Rules[] {
  const text = read(`${prefix}.gitignore`);
  return text ? [{ prefix, ignore: compiled.memo(text) }] : [];
}

/** The nearest file that speaks of a path decides. */
function excludes(rules: Rules[], path: string): boolean {
  for (let index = rules.length - 1; index >= 0; index--) {
    const { ignored, unignored } = rules[index].ignore.test(path.slice(rules[index].prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
