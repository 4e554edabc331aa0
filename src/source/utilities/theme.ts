import path from 'node:path';
import { sheetsOf } from '../css/parse.js';
import { declarationsOf, descendantsOf } from '../css/tree.js';
import { memoByObject } from '../../model/memo.js';
import { STYLESHEET } from '../repo/file-kinds.js';
import type { Repository } from '../repo/repository.js';
import type { SourceFile } from '../repo/source-file.js';
import { leavesOf, type Leaf } from './config-text.js';

export interface ThemeEntry {
  value: string;
  /** Whether the project defines it, and not Tailwind. */
  isOwn: boolean;
  /** Its path for `theme()`, where it comes from a JavaScript config. */
  configPath?: string;
}

/** A Tailwind theme under the variable names of Tailwind 4, whichever version it is for. */
export interface Theme {
  major: number;
  entries: Map<string, ThemeEntry>;
}

const NAMESPACES = new Map(
  Object.entries({
    colors: 'color',
    spacing: 'spacing',
    fontSize: 'text',
    fontWeight: 'font-weight',
    fontFamily: 'font',
    lineHeight: 'leading',
    letterSpacing: 'tracking',
    borderRadius: 'radius',
    borderWidth: 'border-width',
    boxShadow: 'shadow',
    maxWidth: 'container',
    opacity: 'opacity',
  }),
);
const CONFIG = /(^|\/)tailwind\.config\.[cm]?[jt]s$/;

const themes = memoByObject((_: Repository) => new Map<number, Theme>());
const leavesIn = memoByObject((file: SourceFile) => leavesOf(file.text));

/** Undefined where neither the page nor the project shows a sign of Tailwind. `sheetText` is a sheet that it may have built. */
export function themeOf(repo: Repository, variables: Record<string, string>, sheetText = ''): Theme | undefined {
  const stated = /tailwindcss v(\d+)/.exec(sheetText.slice(0, 2000))?.[1];
  const isSeen =
    stated !== undefined || sheetText.includes('--tw-') || Object.keys(variables).some((name) => name.startsWith('--tw-'));
  const mayBeBuilt = repo.dependsOn('tailwindcss') && (!sheetText || /@layer [\w, ]*utilities/.test(sheetText));
  if (!isSeen && !mayBeBuilt) return undefined;
  const installed = /"version":\s*"(\d+)/.exec(repo.readPackageFile('tailwindcss/package.json')?.text ?? '')?.[1];
  const major = Number(stated ?? installed ?? ('--spacing' in variables ? 4 : 3));
  return themes(repo).getOrInsertComputed(major, () => ({ major, entries: readEntries(repo, major) }));
}

function readEntries(repo: Repository, major: number): Map<string, ThemeEntry> {
  const entries = new Map<string, ThemeEntry>();
  const palette = repo.readPackageFile('tailwindcss/src/public/colors.js');
  const defaults = repo.readPackageFile(major >= 4 ? 'tailwindcss/theme.css' : 'tailwindcss/stubs/config.full.js');
  if (defaults && major >= 4) addThemeRules(repo, entries, defaults, false);
  else if (defaults) {
    const colours = palette ? leavesIn(palette).map((leaf) => ({ ...leaf, path: ['theme', 'colors', ...leaf.path] })) : [];
    addConfig(entries, [...leavesIn(defaults).filter((leaf) => leaf.path[1] !== 'colors'), ...colours], false);
  }
  const sheets =
    major >= 4
      ? repo.search(STYLESHEET, (text) => /@(theme|config|plugin)\b/.test(text)).filter((file) => repo.rank(file.path) <= 1)
      : [];
  const named = sheets.flatMap((file) =>
    [...file.text.matchAll(/@(?:config|plugin)\s+["'](\.[^"']+)/g)].map(([, name]) =>
      path.posix.join(path.posix.dirname(file.path), name),
    ),
  );
  for (const name of major >= 4 ? named : repo.list(CONFIG).slice(0, 1)) {
    const config = repo.readInside(name);
    if (config) addConfig(entries, leavesIn(config), true);
  }
  for (const sheet of sheets) addThemeRules(repo, entries, sheet, true);
  return entries;
}

function addThemeRules(repo: Repository, entries: Map<string, ThemeEntry>, file: SourceFile, isOwn: boolean): void {
  for (const node of sheetsOf(repo, file).flatMap((root) => descendantsOf(root))) {
    if (node.kind !== 'block' || node.name !== 'theme' || node.prelude.includes('reference')) continue;
    for (const { property, value } of declarationsOf(node)) {
      if (value === 'initial')
        clear(entries, (name) => (property.endsWith('*') ? name.startsWith(property.slice(0, -1)) : name === property));
      else entries.set(property, { value, isOwn });
    }
  }
}

function addConfig(entries: Map<string, ThemeEntry>, leaves: Leaf[], isOwn: boolean): void {
  const before = new Map(entries);
  const replaced = new Set<string>();
  for (const { path: full, value, isReference } of leaves) {
    const [first, ...rest] = full.includes('theme') ? full.slice(full.indexOf('theme') + 1) : [];
    const [section, ...keys] = first === 'extend' ? rest : [first, ...rest];
    const namespace = NAMESPACES.get(section);
    if (!namespace || keys.length === 0) continue;
    // A section outside `extend` takes the place of the default one.
    if (isOwn && first !== 'extend' && !replaced.has(section)) {
      clear(entries, (name) => !entries.get(name)?.isOwn && namespaceOf(name) === namespace);
      replaced.add(section);
    }
    const isList = /^(fontSize|fontFamily)$/.test(section) && keys.length > 1;
    const named = isList ? keys.slice(0, 1) : keys;
    const name = `--${[namespace, ...named.filter((key) => key !== 'DEFAULT')].join('-')}`;
    const configPath = [section, ...named].join('.');
    if (isReference) {
      const source = `--color-${value.split('.').slice(1).join('-')}`;
      for (const [other, entry] of value.startsWith('colors.') ? before : []) {
        if (other === source || other.startsWith(`${source}-`))
          entries.set(name + other.slice(source.length), {
            value: entry.value,
            isOwn,
            configPath: configPath + other.slice(source.length).replace('-', '.'),
          });
      }
    } else if (!isList || keys[1] === '0') entries.set(name, { value: value.replace('<alpha-value>', '1'), isOwn, configPath });
    else if (section === 'fontSize' && (keys[2] ?? 'lineHeight') === 'lineHeight')
      entries.set(`${name}--line-height`, { value, isOwn });
  }
}

/** The longest that fits, since `--font-weight-bold` is no font. */
export function namespaceOf(name: string): string | undefined {
  return ['text-shadow', 'font-weight', ...NAMESPACES.values()].find(
    (namespace) => name === `--${namespace}` || name.startsWith(`--${namespace}-`),
  );
}

function clear(entries: Map<string, ThemeEntry>, isCleared: (name: string) => boolean): void {
  for (const name of [...entries.keys()].filter(isCleared)) entries.delete(name);
}
