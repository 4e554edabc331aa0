import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import postcss from 'postcss';
import type { Change, Draft, ElementFacts, LiveSheet, ProjectOptions, StyleSite } from '../../../src/model/styles.js';
import { applyEdits } from '../../../src/source/apply-edits.js';
import { expand } from '../../../src/source/css/shorthands.js';
import { sameValue } from '../../../src/source/css/values.js';
import { openProject } from '../../../src/source/index.js';
import { expect, test } from '../../support/index.js';

/** Sources in which «old→new» marks what the first draft must change, and nothing else may change. */
export type Marked = Record<string, string>;

const MARK = /«([^→]*)→([^»]*)»/g;
export const side = (files: Marked, which: '$1' | '$2') =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace(MARK, which)]));

const PAGE = 'http://localhost/index.html';

export function elementOf(facts: Partial<ElementFacts> = {}): ElementFacts {
  const base = { tag: 'div', id: null, classes: [], selector: 'div', documentUrl: PAGE, attributes: {}, text: '', ancestors: [] };
  return { ...base, twinIndex: 0, twinCount: 1, ...facts };
}

export function sheetOf(text: string, rest: Partial<LiveSheet> = {}): LiveSheet {
  const rules = rulesIn(text).map(({ selector }) => ({ selector, parents: [] }));
  return { id: 7, documentUrl: PAGE, attributes: {}, text: text.replace(/^\uFEFF/, ''), rules, ...rest };
}

function rulesIn(css: string) {
  const rules: postcss.Rule[] = [];
  postcss.parse(css, { map: { prev: false } }).walkRules((rule) => void rules.push(rule));
  return rules;
}

/** `'padding-top': '16px 24px 0.5'` is from 16px to 24px with that slack; values with spaces use an array. */
export type Wishes = Record<string, string | [from: string, to: string]>;

export function changeOf(site: StyleSite, wishes: Wishes, rest: Partial<Change> = {}): Change {
  const settings = Object.entries(wishes).flatMap(([properties, wish]) => {
    const [from, to, slack = '0'] = typeof wish === 'string' ? wish.split(' ') : wish;
    return properties.split(' ').map((property) => ({ property, from, to, slack: Number(slack) }));
  });
  return { site, settings, variables: {}, fontSizePx: 16, rootFontSizePx: 16, patchedVariables: [], ...rest };
}

export function open(repoRoot: string, options: Partial<ProjectOptions> = {}) {
  const warnings: string[] = [];
  const defaults = { platform: 'auto' as const, designTokens: [], fetchText: () => Promise.resolve(undefined) };
  return { warnings, project: openProject({ ...defaults, repoRoot, warn: (message) => warnings.push(message), ...options }) };
}

export function applyDraft(root: string, { edits }: Pick<Draft, 'edits'>) {
  for (const file of new Set(edits.map((edit) => edit.file))) {
    const own = edits.filter((edit) => edit.file === file);
    fs.writeFileSync(path.join(root, file), applyEdits(fs.readFileSync(path.join(root, file), 'utf8'), own));
  }
}

export function expectSources(root: string, files: Marked) {
  const now = Object.keys(files).map((name) => [name, fs.readFileSync(path.join(root, name), 'utf8')]);
  expect(Object.fromEntries(now)).toEqual(side(files, '$2'));
}

export type Build = 'served' | 'map' | 'search' | 'minified';

/** Builds the first file with the real compiler into dist/, or serves it as it is. */
export async function buildSheet(root: string, entry: string, build: Build): Promise<LiveSheet> {
  const source = path.join(root, entry);
  if (build === 'served') return sheetOf(fs.readFileSync(source, 'utf8'), { url: `http://localhost/${entry}` });
  let { css, map } = await compile(source, build);
  if (build === 'map') css += '\n/*# sourceMappingURL=site.css.map */';
  fs.mkdirSync(path.join(root, 'dist'), { recursive: true });
  fs.writeFileSync(path.join(root, 'dist/site.css'), css);
  map &&= {
    ...map,
    sources: map.sources.map((name) =>
      path.relative(path.join(root, 'dist'), name.startsWith('file:') ? fileURLToPath(name) : path.resolve(source, '..', name)),
    ),
  };
  if (build === 'map') fs.writeFileSync(path.join(root, 'dist/site.css.map'), JSON.stringify(map));
  return sheetOf(css, { url: 'http://localhost/dist/site.css' });
}

async function compile(source: string, build: Build): Promise<{ css: string; map?: { sources: string[] } }> {
  if (source.endsWith('.less')) {
    const less = (await import('less' as string)).default;
    const options = { filename: source, compress: build === 'minified', ...(build === 'map' && { sourceMap: {} }) };
    const { css, map } = await less.render(fs.readFileSync(source, 'utf8'), options);
    return { css: css.replace(/\/\*# source.*/, ''), map: map && JSON.parse(map) };
  }
  if (source.endsWith('.css')) {
    const { build: bundle } = await import('esbuild');
    return { css: (await bundle({ entryPoints: [source], bundle: true, minify: true, write: false })).outputFiles[0].text };
  }
  const sass = await import('sass');
  const { css, sourceMap } = sass.compile(source, {
    sourceMap: true,
    style: build === 'minified' ? 'compressed' : 'expanded',
    loadPaths: [path.join(source, '../../node_modules')],
    logger: sass.Logger.silent,
  });
  return { css, map: sourceMap };
}

export interface RuleCase {
  /** The first file is the entry. */
  files: Marked;
  /** The built rule's selector, without white space; 'selector#1' is the second such rule. */
  rule?: string;
  set: Wishes;
  change?: Partial<Change>;
  element?: Partial<ElementFacts>;
  draft?: Partial<Draft>;
  /** With a note there must be no draft. */
  note?: RegExp;
  builds?: Build[];
}

export function ruleSite(sheet: LiveSheet, rule = '.a', element?: Partial<ElementFacts>): StyleSite {
  const [, selector, nth = '0'] = /^(.+?)(?:#(\d))?$/.exec(rule)!;
  const indexes = sheet.rules.flatMap((one, index) => (one.selector.replace(/\s/g, '') === selector ? [index] : []));
  expect(indexes.length, `${selector} in ${sheet.text}`).toBeGreaterThan(Number(nth));
  return { kind: 'rule', sheet, rule: indexes[Number(nth)], element: elementOf(element) };
}

/** Each case's first draft must give the marked sources, and its effects must be just what a new build shows. */
export function testRuleCases(defaultBuilds: Build[], cases: Record<string, RuleCase>) {
  for (const [name, one] of Object.entries(cases)) {
    test(name, async ({ makeFolder }) => {
      for (const build of one.builds ?? defaultBuilds) {
        await test.step(build, async () => {
          const root = makeFolder(side(one.files, '$1'));
          const [entry] = Object.keys(one.files);
          const sheet = await buildSheet(root, entry, build);
          const { project, warnings } = open(root);
          const { drafts, notes } = await project.draft(changeOf(ruleSite(sheet, one.rule, one.element), one.set, one.change));
          expect(warnings).toEqual([]);
          if (one.note) return expect({ drafts, notes }).toEqual({ drafts: [], notes: [expect.stringMatching(one.note)] });
          expect(drafts[0], notes.join()).toMatchObject({ ...one.draft });
          applyDraft(root, drafts[0]);
          expectSources(root, one.files);
          expectFaithful(sheet, drafts[0], await buildSheet(root, entry, build));
        });
      }
    });
  }
}

function longhandsIn({ text }: LiveSheet) {
  return rulesIn(text).map((rule) => {
    const declarations = rule.nodes
      .filter((node) => node.type === 'decl')
      .sort((a, b) => Number(!!a.important) - Number(!!b.important));
    return new Map(declarations.flatMap(({ prop, value }) => [...expand(prop, value)]));
  });
}

function expectFaithful(before: LiveSheet, { effects }: Draft, after: LiveSheet) {
  const [predicted, actual] = [longhandsIn(before), longhandsIn(after)];
  // A minifier regroups its rules after an edit.
  if (predicted.length !== actual.length) return;
  for (const effect of effects) if (effect.kind === 'rule') predicted[effect.rule].set(effect.property, effect.value);
  const wrong = actual.flatMap((values, rule) =>
    [...new Set([...values.keys(), ...predicted[rule].keys()])]
      .filter((name) => !sameValue(values.get(name) ?? '', predicted[rule].get(name) ?? ''))
      .map((name) => `${after.rules[rule].selector} ${name}: built ${values.get(name)}, predicted ${predicted[rule].get(name)}`),
  );
  expect(wrong).toEqual([]);
}
