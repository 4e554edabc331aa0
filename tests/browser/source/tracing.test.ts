import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { writeOutcomes } from '../../../src/report/index.js';
import { checkDesign, describeResult } from '../../../src/engine/index.js';
import { expect, test } from '../../support/index.js';
import { writeFiles } from '../../support/project.js';
import { buildSheet, expectSources, side, type Marked } from '../../unit/source/harness.js';
import { designOf, expectRepair } from './round-trip.js';

test.use({ viewport: { width: 400, height: 200 } });

const html = (href: string, body = '<section><p class="a">Some words to read</p></section>') =>
  `<!doctype html><link rel="stylesheet" href="${href}">\n<body style="font: 20px sans-serif">${body}</body>`;
const WRONG = 'background: «#fca5a5→#bfdbfe»';

/** The declaration that is marked must win over the others, which have the same wrong value. */
const CASCADES: Record<string, string | Marked> = {
  '@layer': `@layer low, high;\n@layer high { p { ${WRONG} } }\n@layer low { section .a { background: #fca5a5 } }`,
  '@container': `section { container-type: inline-size }\n@container (width > 100px) { .a { ${WRONG} } }\n@container (width > 900px) { .a { background: #fca5a5 } }`,
  '@media and @supports': `@media (min-width: 100px) { @supports (gap: 0) { .a { ${WRONG} } } }\n@media print { .a { background: #fca5a5 } }`,
  nesting: `section {\n  > .a {\n    background: #fca5a5;\n    b { top: 0 }\n    ${WRONG};\n  }\n}`,
  '!important': `p { ${WRONG} !important; background: #fca5a5 }\n.a { background: #fca5a5 }`,
  'duplicate selectors': `.a { background: #fca5a5 }\n.a::-moz-nothing { top: 0 }\n.a { ${WRONG} }\n.a { top: 0 }`,
  inheritance: 'body { color: #dc2626 }\nsection { color: «#dc2626→#000» }',
  'a pseudo-element': `.a:before { content: ''; display: block; height: 20px; ${WRONG} }`,
  'oklch()': '.a { background: «oklch(0.8 0.1 20)→oklch(0.7 0.1 250)» }',
  'an inline style': {
    'index.html': html('a.css', `<p class="a" style="padding: 4px; ${WRONG}">Some words to read</p>`),
    'a.css': '.a { background: #fca5a5 }',
  },
  'a style element': {
    'index.html': html('a.css', `<style>\n.a { ${WRONG} }\n</style><p class="a">Some words to read</p>`),
    'a.css': '.a { background: #fca5a5 }',
  },
};

for (const [name, css] of Object.entries(CASCADES)) {
  test(`the winning declaration is located and patched: ${name}`, async ({ page, makeFolder, serve }) => {
    const files = typeof css === 'string' ? { 'a.css': css, 'index.html': html('a.css') } : css;
    const root = makeFolder();
    const { url } = await serve(root);
    const show = () => page.goto(url);
    const { regions } = await expectRepair(page, root, files, await designOf(page, root, files, show), show);
    const [[file, text]] = Object.entries(files);
    const lines = text.slice(0, text.search(/[\w-]+: «/)).split('\n');
    expect(regions[0].source.rules[0].source).toMatchObject({ file, line: lines.length, column: lines.at(-1)!.length + 1 });
  });
}

test('fixes.patch applies to sources with CRLF, a BOM, tabs, non-ASCII text and no final newline', async ({
  page,
  makeFolder,
  serve,
}) => {
  const files = {
    'src/a.scss': `\uFEFFsection { /* é😀 */ ${WRONG}; }\r\n@import 'b';`,
    'src/_b.scss': '// 日本語\r\n.a {\r\n\tpadding-top: «30px→10px»;«→\r\n\ttext-transform: uppercase;»\r\n}',
    'index.html': html('dist/site.css'),
  };
  const root = makeFolder();
  const { url } = await serve(root);
  const show = () => buildSheet(root, 'src/a.scss', 'map').then(() => page.goto(url));
  const design = await designOf(page, root, files, show);
  writeFiles(root, side(files, '$1'));
  await show();
  const [outcome] = await checkDesign(page, design, { diagnosis: 50_000 }, { rootDir: root });
  expect(outcome.result.fixedByPatches, describeResult(outcome.result)).toBe(true);
  await writeOutcomes(path.join(root, 'design-report'), [{ test: { title: 'a' }, outcome }]);
  execFileSync('git', ['apply', 'design-report/fixes.patch'], { cwd: root, stdio: 'pipe' });
  expectSources(root, files);
});

/** Each element also has a rule that the page does know, and that would give the same pixels. */
const EMPTIED: Record<string, string> = {
  'a class': '.card {\n  .card__title {\n    «→color: #dc2626;»\n  }\n}',
  'a suffix': '.card {\n  &__title {\n    «→padding-bottom: 24px;»\n  }\n}',
  'a tag': '.card {\n  h2 {\n    «→color: #dc2626;»\n  }\n}',
  'rules of its own': '.card {\n  «→color: #dc2626;»\n  p {\n    top: 0;\n  }\n}',
};

for (const [name, nested] of Object.entries(EMPTIED)) {
  test(`a declaration goes back into the empty Sass rule that the build dropped: ${name}`, async ({
    page,
    makeFolder,
    serve,
  }) => {
    const files = {
      'src/a.scss': `section {\n  display: block;\n}\nh2 {\n  margin: 0;\n}\n${nested}\n`,
      'index.html': html(
        'dist/site.css',
        '<section class="card"><h2 class="card__title">Opening hours</h2><p>Every day</p></section>',
      ),
    };
    const root = makeFolder();
    const { url } = await serve(root);
    const show = () => buildSheet(root, 'src/a.scss', 'search').then(() => page.goto(url));
    const { patches } = await expectRepair(page, root, files, await designOf(page, root, files, show), show);
    expect(patches).toMatchObject([{ file: 'src/a.scss', current: '' }]);
  });
}

test("the failure message names the design's layer and token", async ({ page, makeFolder, serve }) => {
  const files = { 'a.css': `.a { ${WRONG} }`, 'index.html': html('a.css') };
  const root = makeFolder();
  const { url } = await serve(root);
  const design = await designOf(page, root, files, () => page.goto(url));
  writeFiles(root, side(files, '$1'));
  await page.reload();
  const designContext = {
    tokens: [{ name: 'Sky/200', value: '#bfdbfe' }],
    nodes: [{ name: 'Notice', ...(await page.locator('.a').boundingBox())! }],
  };
  const [{ result }] = await checkDesign(page, design, { designContext, diagnosis: 50_000 }, { rootDir: root });
  expect(describeResult(result)).toMatch(/\[Notice\]\n.*#fca5a5 → #bfdbfe {2}\(Sky\/200\)/);
});

const SPOILERS: Record<string, [file: string, spoil: (text: string) => string, warning: RegExp]> = {
  stale: ['src/a.scss', (text) => `// A new\n// comment\n${text}`, /stale/],
  broken: ['dist/site.css.map', (text) => text.slice(0, 30), /broken/],
  'points outside repoRoot': ['dist/site.css.map', (text) => text.replace('../src', '../../elsewhere'), /outside repoRoot/],
};

for (const [name, [file, spoil, warning]] of Object.entries(SPOILERS)) {
  test(`a source map that ${name.includes(' ') ? name : `is ${name}`} gives a warning, and the search a patch`, async ({
    page,
    makeFolder,
    serve,
  }) => {
    const files = { 'src/a.scss': `section {\n  .a {\n    ${WRONG};\n  }\n}\n`, 'index.html': html('dist/site.css') };
    const root = makeFolder();
    const { url } = await serve(root);
    const show = () => buildSheet(root, 'src/a.scss', 'map').then(() => page.goto(url));
    const afterBuild = () => fs.writeFileSync(path.join(root, file), spoil(fs.readFileSync(path.join(root, file), 'utf8')));
    const { trace, regions } = await expectRepair(page, root, files, await designOf(page, root, files, show), show, afterBuild);
    expect(trace.warnings).toEqual([expect.stringMatching(warning)]);
    expect(regions[0].source.rules[0].source).toMatchObject({ file: 'src/a.scss', via: 'search' });
  });
}
