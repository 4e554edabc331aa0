import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '../../support/index.js';
import { buildSheet, changeOf, open, ruleSite, sheetOf } from './harness.js';

const RULE = '.a {\n  left: 0;\n  color: red;\n}\n';
const BUNDLE = sheetOf('.a{left:0;color:red}', { url: 'http://localhost/assets/index-x1.css' });
const recolour = { color: '#ff0000 #123456' };

test('live rules are aligned with the text although the browser drops and respells some', async ({ makeFolder }) => {
  const text = [
    '.a { top: 1px }',
    '.a::-moz-thing { top: 2px }',
    '@-moz-document url-prefix() { .a { top: 3px } }',
    '@keyframes k { to { top: 4px } }',
    'A[x=y]>LI:nth-child( even ):before { top: 5px }',
    '.a { top: 6px; .b { top: 7px } top: 8px; @media print { top: 9px } }',
  ].join('\n');
  const rules = ['.a', 'a[x="y"] > li:nth-child(2n)::before', '.a', '& .b', '&', '&'].map((selector) => ({
    selector,
    parents: [],
  }));
  const sheet = { ...sheetOf(text, { url: 'http://localhost/a.css' }), rules };
  const { project } = open(makeFolder({ 'a.css': text }));
  const found = await Promise.all(
    rules.map((_, rule) => project.locate({ ...ruleSite(sheet), kind: 'rule', sheet, rule }, 'top')),
  );
  const lines = text.split('\n');
  expect(found.map((place) => lines[place!.line - 1].slice(place!.column - 1, place!.column + 7))).toEqual(
    [1, 5, 6, 7, 8, 9].map((n) => `top: ${n}px`),
  );
});

for (const [name, files, file, options] of [
  [
    'a source before docs, tests and build output',
    { 'docs/a.css': RULE, 'test/a.css': RULE, 'dist/a.css': RULE, 'src/z.css': RULE },
    'src/z.css',
  ],
  [
    'nothing that a nested .gitignore excludes',
    { 'app/.gitignore': 'gen/', 'app/gen/a.css': RULE, 'app/z.css': RULE },
    'app/z.css',
  ],
  [
    'what a nested .gitignore includes again',
    { '.gitignore': '*.css', 'app/.gitignore': '!z.css', 'a.css': RULE, 'app/z.css': RULE },
    'app/z.css',
  ],
  ['nothing in node_modules', { 'node_modules/x/a.css': RULE }, undefined],
  ['no leftover build', { 'dist/assets/old.css': RULE, 'a.min.css': RULE }, undefined],
  ['no rule with another value', { 'src/a.css': RULE.replace('red', 'blue').replace('left', 'top') }, undefined],
  ['no selector in a comment', { 'src/a.css': `/* ${RULE} */` }, undefined],
  ['the rule whose other declarations agree', { 'src/a.css': '.a { color: red; top: 0 }', 'src/z.css': RULE }, 'src/z.css'],
  [
    "the platform's own kind of file",
    { 'src/a.css': RULE, 'src/Z.vue': `<style>${RULE}</style>` },
    'src/Z.vue',
    { platform: 'vue' },
  ],
  ["a Shopify theme's asset", { 'layout/theme.liquid': '', 'a/a.css': RULE, 'assets/z.css': RULE }, 'assets/z.css'],
  ["a Stencil theme's Sass", { 'stencil.conf.js': '', 'a/a.css': RULE, 'assets/scss/z.scss': RULE }, 'assets/scss/z.scss'],
  [
    "a Nuxt app's component",
    { 'package.json': '{ "dependencies": { "nuxt": "4" } }', 'a.css': RULE, 'Z.vue': `<style>${RULE}</style>` },
    'Z.vue',
  ],
  [
    "a Tailwind site's plain CSS",
    { 'package.json': '{ "dependencies": { "tailwindcss": "4" } }', 'a.scss': RULE, 'z.css': RULE },
    'z.css',
  ],
  [
    "a React app's module",
    { 'package.json': '{ "dependencies": { "react": "19" } }', 'a.css': RULE, 'z.module.css': RULE },
    'z.module.css',
  ],
] as const) {
  test(`the search finds ${name}`, async ({ makeFolder }) => {
    const place = await open(makeFolder(files), options).project.locate(ruleSite(BUNDLE), 'color');
    expect(place?.file).toBe(file);
  });
}

test('of two equal candidates none is guessed', async ({ makeFolder }) => {
  const { project, warnings } = open(makeFolder({ 'src/a.css': RULE, 'src/b.css': RULE }));
  expect((await project.draft(changeOf(ruleSite(BUNDLE), recolour))).drafts).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining('src/a.css:1 or src/b.css:1')]);
});

for (const hashed of ['_title_1x2y3_1', 'Card_title__a9Zk3', 'Card-module__title___x1', 'aB3x_title']) {
  test(`the CSS module behind .${hashed} is told from another by its neighbours`, async ({ makeFolder }) => {
    const root = makeFolder({
      'src/A.module.css': '.title { color: red }',
      'src/Card.module.css': '.box { top: 0 }\n.title { color: red }',
    });
    const sheet = sheetOf(`.${hashed.replace('title', 'box')}{top:0}.${hashed}{color:red}`, { url: BUNDLE.url });
    expect(await open(root).project.locate(ruleSite(sheet, `.${hashed}`), 'color')).toMatchObject({
      file: 'src/Card.module.css',
      line: 2,
      column: 10,
    });
  });
}

test('of rules that a minifier merged, the edit goes to the one that styles the element', async ({ makeFolder }) => {
  const root = makeFolder({ 'src/a.css': '.a { color: red }\n.b { color: red }' });
  const site = ruleSite(await buildSheet(root, 'src/a.css', 'minified'), '.a,.b', { classes: ['b'] });
  const { drafts } = await open(root).project.draft(changeOf(site, recolour));
  expect(
    drafts.map(({ edits, effects }) => [
      edits.map(({ line }) => line),
      effects.map((effect) => 'selector' in effect && effect.selector),
    ]),
  ).toEqual([
    [[2], ['.b']],
    [
      [2, 1],
      ['.b', '.a'],
    ],
  ]);
});

test('a compiled sheet that is committed beside its source is not edited', async ({ makeFolder }) => {
  const root = makeFolder({ 'css/site.css': RULE, 'scss/site.scss': `// Site\n${RULE}` });
  const site = ruleSite(await buildSheet(root, 'css/site.css', 'served'));
  expect(await open(root).project.locate(site, 'color')).toMatchObject({ file: 'scss/site.scss', line: 4, via: 'search' });
});

for (const [file, text, dependency] of [
  ['node_modules/@kit/ui/a.css', RULE, '@kit/ui'],
  ['css/normalize.css', `/*! normalize.css v8.0.1 | MIT */\n${RULE}`, 'normalize'],
]) {
  test(`${file} is a dependency's`, async ({ makeFolder }) => {
    const root = makeFolder({ [file]: text });
    const [site, { project }] = [ruleSite(await buildSheet(root, file, 'served')), open(root)];
    expect(await project.locate(site, 'color')).toMatchObject({ file, dependency });
    expect(await project.draft(changeOf(site, recolour))).toEqual({
      drafts: [],
      notes: [expect.stringContaining(`belongs to ${dependency}`)],
    });
  });
}

test('a sheet with mistakes that browsers forgive is still traced', async ({ makeFolder }) => {
  const text = `.b { top: 0\n left: 0; }\n${RULE}.c { top: 0`;
  const sheet = {
    ...BUNDLE,
    url: 'http://localhost/a.css',
    text,
    rules: ['.b', '.a', '.c'].map((selector) => ({ selector, parents: [] })),
  };
  expect(await open(makeFolder({ 'a.css': text })).project.locate(ruleSite(sheet), 'color')).toMatchObject({
    line: 5,
    column: 3,
  });
});

test.describe('a source map', () => {
  const rewriteMap = (root: string, change: (text: string) => string) => {
    const file = path.join(root, 'dist/site.css.map');
    fs.writeFileSync(file, change(fs.readFileSync(file, 'utf8')));
  };
  const source = `.b {\n  left: 1px;\n  color: blue;\n}\n${RULE}`;
  const spoilers: Record<string, [spoil: (root: string) => void, line: number, warning: RegExp]> = {
    'is stale': [(root) => fs.writeFileSync(path.join(root, 'src/a.scss'), `// One\n${source}`), 8, /stale/],
    'is stale by one whole rule': [
      (root) => fs.writeFileSync(path.join(root, 'src/a.scss'), `.z {\n  left: 0;\n  color: red;\n}\n${source}`),
      11,
      /stale/,
    ],
    'is cut off': [(root) => rewriteMap(root, (text) => text.slice(0, 40)), 7, /broken/],
    'is missing': [(root) => fs.rmSync(path.join(root, 'dist/site.css.map')), 7, /could not be loaded/],
    'points outside repoRoot': [(root) => rewriteMap(root, (text) => text.replace('../src', '../../src')), 7, /outside repoRoot/],
  };
  for (const [name, [spoil, line, warning]] of Object.entries(spoilers)) {
    test(`that ${name} gives a warning, and the search takes over`, async ({ makeFolder }) => {
      const root = path.join(makeFolder({ 'app/src/a.scss': source, 'src/a.scss': source }), 'app');
      const site = ruleSite(await buildSheet(root, 'src/a.scss', 'map'));
      spoil(root);
      const { project, warnings } = open(root);
      expect(await project.locate(site, 'color')).toMatchObject({ file: 'src/a.scss', line, column: 3, via: 'search' });
      expect(warnings).toEqual([expect.stringMatching(warning)]);
    });
  }

  for (const inline of [true, false]) {
    test(`is followed when it is ${inline ? 'inline' : 'only on the server'}`, async ({ makeFolder }) => {
      const root = makeFolder({ 'src/a.scss': source });
      const built = await buildSheet(root, 'src/a.scss', 'map');
      const map = fs.readFileSync(path.join(root, 'dist/site.css.map'), 'utf8');
      fs.rmSync(path.join(root, 'dist'), { recursive: true });
      const text = inline ? built.text.replace('site.css.map', `data:application/json;base64,${btoa(map)}`) : built.text;
      const fetchText = (url: string) =>
        Promise.resolve(url === 'http://localhost/dist/site.css.map' && !inline ? map : undefined);
      const place = await open(root, { fetchText }).project.locate(ruleSite({ ...built, text }), 'color');
      expect(place).toEqual({ file: 'src/a.scss', line: 7, column: 3, via: 'source-map', confidence: 'high' });
    });
  }

  test('leads to no edit where the value changed after the build', async ({ makeFolder }) => {
    const root = makeFolder({ 'src/a.scss': RULE });
    const site = ruleSite(await buildSheet(root, 'src/a.scss', 'map'));
    fs.writeFileSync(path.join(root, 'src/a.scss'), RULE.replace('red', 'tan'));
    expect(await open(root).project.draft(changeOf(site, recolour))).toEqual({
      drafts: [],
      notes: [expect.stringContaining('Build the styles again')],
    });
  });
});

test('a link out of the repository is never edited', async ({ makeFolder }) => {
  const outer = makeFolder({ 'app/index.html': '', 'outside/a.css': RULE });
  fs.symlinkSync(path.join(outer, 'outside'), path.join(outer, 'app/css'), 'junction');
  const root = path.join(outer, 'app');
  const { project } = open(root);
  expect((await project.draft(changeOf(ruleSite(await buildSheet(root, 'css/a.css', 'served')), recolour))).drafts).toEqual([]);
  expect(() => project.read('../outside/a.css')).toThrow(/not a readable file/);
});

test('a later check sees edited and new files, and a running one keeps its text', async ({ makeFolder }) => {
  const root = makeFolder({ 'src/a.css': RULE });
  const first = open(root).project;
  expect(await first.locate(ruleSite(BUNDLE), 'color')).toMatchObject({ file: 'src/a.css' });
  fs.writeFileSync(path.join(root, 'src/a.css'), RULE.replace('.a', '.b'));
  fs.writeFileSync(path.join(root, 'src/b.css'), RULE);
  expect(await open(root).project.locate(ruleSite(BUNDLE), 'color')).toMatchObject({ file: 'src/b.css' });
  expect(first.read('src/a.css')).toBe(RULE);
});

test('a minified bundle is not edited, even where it is committed under an ordinary name', async ({ makeFolder }) => {
  const root = makeFolder({ 'public/app.css': `.a{color:red}${'.b{top:0}'.repeat(40)}` });
  const site = ruleSite(await buildSheet(root, 'public/app.css', 'served'));
  expect((await open(root).project.draft(changeOf(site, recolour))).drafts).toEqual([]);
});

for (const [encoding, text] of [
  ['latin1', `/* café */\n${RULE}`],
  ['utf16le', `\uFEFF${RULE}`],
] as const) {
  test(`a source in ${encoding} is named and left alone`, async ({ makeFolder }) => {
    const { project, warnings } = open(makeFolder({ 'src/a.css': Buffer.from(text, encoding) }));
    const { drafts, notes } = await project.draft(changeOf(ruleSite(BUNDLE), recolour));
    expect(drafts).toEqual([]);
    expect([...warnings, ...notes][0]).toMatch(/src\/a\.css.*Save it as UTF-8/);
  });
}
