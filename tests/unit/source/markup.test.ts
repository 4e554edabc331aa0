import type { ElementFacts, LiveSheet, StyleSite } from '../../../src/model/styles.js';
import { expect, test } from '../../support/index.js';
import {
  applyDraft,
  changeOf,
  elementOf,
  expectSources,
  open,
  ruleSite,
  sheetOf,
  side,
  type Marked,
  type Wishes,
} from './harness.js';

const colour = { color: '#ff0000 #123456' };
const inline = (facts: Partial<ElementFacts>): StyleSite => ({
  kind: 'inline',
  element: elementOf({ attributes: { style: 'color: red' }, ...facts }),
});
const inSheet = (text: string, rest: Partial<LiveSheet> = {}, rule = '.a') => ruleSite(sheetOf(text, rest), rule);
const styled = (text: string, rule = '.k1') => inSheet(text, { attributes: { 'data-styled': 'active' } }, rule);
const SETTINGS = '/* Generated */\n{ "current": { "accent": "#123456", "ink": "#ff0000", "radius": 4 } }';

const cases: Record<string, [files: Marked, site: StyleSite, set: Wishes]> = {
  'a style element': [
    { 'index.html': '<style>.a { color: blue }</style>\r\n<style>\r\n.a { color: «red→#123456» }</style>' },
    inSheet('\n.a { color: red }'),
    colour,
  ],
  'a style attribute among twins': [
    { 'index.html': '<!-- <p> --><p style="color: red">A</p><P STYLE="top:0;color:«red→#123456»">B</P>' },
    inline({ tag: 'p', text: 'B', twinIndex: 1, twinCount: 2 }),
    colour,
  ],
  'an insertion in a style attribute': [
    { 'index.html': `<p style="top: 0«→; font-family: 'Open Sans'»">A</p>` },
    inline({ tag: 'p' }),
    { 'font-family': ['serif', '"Open Sans"'] },
  ],
  'a rule that the build dropped as empty': [
    { 'src/a.scss': '.other {\n}\n.footer {\n  .note {\n    «→color: #123456;»\n  }\n}' },
    inline({ classes: ['note'], attributes: {}, ancestors: [{ tag: 'footer', id: null, classes: ['footer'] }] }),
    colour,
  ],
  'an empty rule under a suffix': [
    { 'src/a.scss': '.card {\n  top: 0;\n  &__title {\n    «→color: #123456;»\n  }\n}' },
    inline({ classes: ['card__title'], attributes: {} }),
    colour,
  ],
  'an empty rule in plain CSS': [
    { 'a.css': '@media print { .note { top: 0 } }\n.note {«→\n  color: #123456;»\n}' },
    inline({ classes: ['note'], attributes: {} }),
    colour,
  ],
  'an SVG fill': [
    { 'index.html': '<svg><path d="M0 0" fill="«red→#123456»"/></svg>' },
    { kind: 'attribute', element: elementOf({ tag: 'path' }) },
    { fill: '#ff0000 #123456' },
  ],
  'an SVG size': [
    { 'index.html': '<svg width="«20→24»"></svg>' },
    { kind: 'attribute', element: elementOf({ tag: 'svg' }) },
    { width: '20px 24px' },
  ],
  'a Twig attribute': [
    {
      'views/a.twig':
        '<p class="note {% if n > 1 %}many{% endif %}" style="color: «red→#123456»">{{ n }}</p><p class="other" style="color: red"></p>',
    },
    inline({ tag: 'p', classes: ['note', 'many'], text: '2' }),
    colour,
  ],
  'a Blade style block': [
    { 'views/a.blade.php': '@section("x")<style>.a { top: {{ $top }}px; color: «red→#123456»; }</style>' },
    inSheet('.a { top: 4px; color: red; }'),
    colour,
  ],
  'a Stencil style block': [
    { 'templates/a.html': '<style>{{#if wide}} .a { color: «red→#123456»; } {{/if}}</style>' },
    inSheet(' .a { color: red; } '),
    colour,
  ],
  'a Shopify setting as the token': [
    {
      'sections/a.liquid': '{% style %}.a { color: «red→{{ settings.accent }}»; }{% endstyle %}',
      'config/settings_data.json': SETTINGS,
    },
    inSheet('.a { color: red; }'),
    colour,
  ],
  "a Shopify setting's value": [
    {
      'layout/theme.liquid': '<style>.a { --r: {{ settings.radius }}px; }</style>',
      'config/settings_data.json': SETTINGS.replace('4 }', '«4→8» }'),
    },
    inSheet('.a { --r: 4px; }'),
    { '--r': '4px 8px' },
  ],
  'the token JSON behind a generated sheet': [
    {
      'build/vars.css': ':root { --color-brand-base: #ff0000; }',
      'tokens/color.json': '{ "color": { "brand": { "base": { "value": "«#ff0000→#123456»" } } } }',
    },
    inSheet(':root { --color-brand-base: #ff0000; }', { url: 'http://localhost/build/vars.css' }, ':root'),
    { '--color-brand-base': '#ff0000 #123456' },
  ],
  'a scoped Vue block': [
    {
      'src/A.vue':
        '<template><p class="a" /></template>\n<style scoped lang="scss">\n$ink: #123456;\n.a { :deep(b) { color: «red→$ink» } }\n</style>',
    },
    inSheet('.a[data-v-7ba5bd90] b{color:red}', { url: 'http://localhost/x.css' }, '.a[data-v-7ba5bd90]b'),
    colour,
  ],
  'a Svelte block': [
    { 'src/A.svelte': '<p class="a" />\n<style>\n.a b { color: «red→#123456» }\n</style>' },
    inSheet('.a.svelte-1x b:where(.svelte-1x){color:red}', { url: 'http://localhost/x.css' }, '.a.svelte-1xb:where(.svelte-1x)'),
    colour,
  ],
  'a styled template among others': [
    {
      'src/a.tsx':
        'const A = styled.p`color: red; top: 1px;`;\nconst B = styled(A)<P>`\n  ${base}\n  top: ${(p) => p.top}px;\n  left: 0;\n  color: «red→#123456»;\n`;',
    },
    styled('.k0 { color: red; top: 1px; }\n.k1 { display: block; top: 3px; left: 0px; color: red; }'),
    colour,
  ],
  'a nested rule of a styled template': [
    { 'src/a.jsx': 'const A = styled.p`\n  color: red;\n  &:hover b { color: «red→#123456»; }\n`;' },
    styled('.k1 { color: red; }\n.k1:hover b { color: red; }', '.k1:hoverb'),
    colour,
  ],
  "an object style's number": [
    { 'src/a.jsx': "const a = css({ color: '#f00', padding: «8→'12px 8px 8px'», lineHeight: 1.5 });" },
    styled('.k1 { color: rgb(255, 0, 0); padding: 8px; line-height: 1.5; }'),
    { 'padding-top': '8px 12px' },
  ],
  'an insertion in an object style': [
    { 'src/a.jsx': 'const A = styled.p(() => ({\n  color: "red",«→\n  marginTop: 8,»\n}));' },
    styled('.k1 { color: red; }'),
    { 'margin-top': '0px 8px' },
  ],
  'a JSX style object': [
    {
      'src/a.tsx':
        'const A = () => <p onClick={() => a > b} style={{ fontSize: «12→14» }}>Hello there</p>;\nconst B = () => <p style={{ fontSize: 12 }}>Bye</p>;',
    },
    inline({ tag: 'p', text: 'Hello there', attributes: { style: 'font-size: 12px;' }, twinCount: 2 }),
    { 'font-size': '12px 14px' },
  ],
  'a JSX style constant': [
    {
      'src/a.jsx':
        "const styles = { note: { color: '«red→#123456»' } };\nconst A = () => <p style={styles.note}>Hello there</p>;",
    },
    inline({ tag: 'p', text: 'Hello there' }),
    colour,
  ],
};

for (const [name, [files, site, set]] of Object.entries(cases)) {
  test(`edits ${name}`, async ({ makeFolder }) => {
    const root = makeFolder(side(files, '$1'));
    const { project, warnings } = open(root);
    const { drafts, notes } = await project.draft(changeOf(site, set));
    expect(drafts.length, [...notes, ...warnings].join()).toBeGreaterThan(0);
    applyDraft(root, drafts[0]);
    expectSources(root, files);
  });
}

test('a value that depends on props is named and not replaced', async ({ makeFolder }) => {
  const root = makeFolder({ 'src/a.jsx': 'const A = styled.p`\n  top: 0;\n  color: ${(p) => (p.on ? on : off)};\n`;' });
  const result = await open(root).project.draft(changeOf(styled('.k1 { top: 0px; color: red; }'), colour));
  expect(result).toEqual({ drafts: [], notes: [expect.stringContaining('computed in src/a.jsx:3')] });
});

const places: Record<string, [files: Marked, facts: Partial<ElementFacts>, text: string | undefined, place: string | undefined]> =
  {
    'a start tag': [{ 'index.html': '<div>\n <img id="logo"></div>' }, { tag: 'img', id: 'logo' }, undefined, 'index.html:2:2'],
    "the page's own file": [
      { 'blog/index.html': '\n<p>A</p>', 'index.html': '<p>A</p>' },
      { tag: 'p', documentUrl: 'http://localhost/blog/' },
      undefined,
      'blog/index.html:2:1',
    ],
    'wrapped words with an entity': [
      { 'index.html': '<p title="Tom">Hi,\n Tom\n &amp; Jo</p>' },
      { tag: 'p' },
      'Tom & Jo',
      'index.html:2:2',
    ],
    'words kept in data': [
      { 'src/A.jsx': '<h1 className="t">{t.title}</h1>', 'src/en.json': '{\n"title": "Our plans" }' },
      { tag: 'h1', classes: ['t'] },
      'Our plans',
      'src/en.json:2:11',
    ],
    'a tag by its ancestors': [
      {
        'src/A.jsx': '<><nav className="top"><a className="x" /></nav>\n<footer className="end"><a className="x" /></footer></>',
      },
      { tag: 'a', classes: ['x'], twinCount: 5, ancestors: [{ tag: 'footer', id: null, classes: ['end'] }] },
      undefined,
      'src/A.jsx:2:25',
    ],
    'a bare tag in a loop, by its parent': [
      { 'src/A.jsx': '<><ul className="menu"><li>{link}</li></ul>\n<ul className="perks m"><li key={perk}>{perk}</li></ul></>' },
      { tag: 'li', text: 'Weekly exports', twinCount: 6, ancestors: [{ tag: 'ul', id: null, classes: ['m', 'perks'] }] },
      undefined,
      'src/A.jsx:2:25',
    ],
    "a CSS module's user": [
      { 'src/A.jsx': '<><p className={styles.box} />\n<p className={styles.note} /></>' },
      { tag: 'p', classes: ['_note_1x2y3_1'] },
      undefined,
      'src/A.jsx:2:1',
    ],
    'a tag after a huge image and before an unclosed quote': [
      { 'index.html': `<img src="data:${'A'.repeat(9e6)}">\n<p id="a"><b c="${'{{ z }} '.repeat(50)}` },
      { tag: 'p', id: 'a' },
      undefined,
      'index.html:2:1',
    ],
    'nothing without evidence': [{ 'src/A.jsx': '<div />' }, { tag: 'div' }, undefined, undefined],
    'nothing in build output': [{ 'dist/index.html': '<p id="a">' }, { tag: 'p', id: 'a' }, undefined, undefined],
  };

for (const [name, [files, facts, text, place]] of Object.entries(places)) {
  test(`locates ${name}`, async ({ makeFolder }) => {
    const found = await open(makeFolder(files)).project.locateMarkup(elementOf(facts), text);
    expect(found && `${found.file}:${found.line}:${found.column}`).toBe(place);
  });
}
