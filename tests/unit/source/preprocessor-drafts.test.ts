import { expect, test } from '../../support/index.js';
import {
  buildSheet,
  changeOf,
  open,
  ruleSite,
  sheetOf,
  testRuleCases,
  type Marked,
  type RuleCase,
  type Wishes,
} from './harness.js';

const scss = (text: string, set: Wishes, rest: Partial<RuleCase> = {}, others: Marked = {}): RuleCase => ({
  files: { 'src/main.scss': text, ...others },
  set,
  ...rest,
});
const less = (text: string, set: Wishes, rest: Partial<RuleCase> = {}, others: Marked = {}): RuleCase => ({
  files: { 'src/main.less': text, ...others },
  set,
  ...rest,
});
const top = { 'margin-top': '1px 5px' };
const blue = { color: '#ff0000 #2563eb' };

const kit = (folder: string) => ({
  [`${folder}/kit/_index.scss`]: '@import "variables";\n@import "buttons";\n',
  [`${folder}/kit/_variables.scss`]:
    '$gray-200: #e9ecef !default;\n$primary: #0d6efd !default;\n$btn-radius: 4px !default;\n$alert-padding: 20px !default;\n',
  [`${folder}/kit/_buttons.scss`]: `@use "sass:color";
@mixin variant($fill) {
  background: $fill;
  border-color: color.adjust($fill, $lightness: -10%);
  box-shadow: 0 0 2px rgba($fill, 0.5);
  --rgb: #{color.channel($fill, "red")}, #{color.channel($fill, "green")}, #{color.channel($fill, "blue")};
}
@mixin text($size) { font-size: $size; }
.btn { border-radius: $btn-radius; display: block; }
@each $name, $fill in (primary: $primary, light: $gray-200) {
  .btn-#{$name} { @include variant($fill); }
}
`,
});

test.describe('Sass', () => {
  testRuleCases(['map', 'search', 'minified'], {
    'a suffix under &': scss('.card {\n  margin-top: 1px;\n  &__title {\n    margin-top: «1px→5px»;\n  }\n}', top, {
      rule: '.card__title',
    }),
    'two declarations on one line': scss('.a { left: 0; margin-top: «1px→5px»; }', top),
    'a BOM, CRLF and other scripts': scss(
      '\uFEFF.a { content: "é😀"; }\r\n// 日本語\r\n.b {\r\n\tmargin-top: «1px→5px»;\r\n}',
      top,
      { rule: '.b' },
    ),
    'the second of equal rules': scss('.a { margin-top: 1px; }\n.b { left: 0; }\n.a { margin-top: «1px→5px»; }', top, {
      rule: '.a#1',
    }),
    'a media wrapper': scss(
      '@mixin wide { @media (min-width: 9px) { @content; } }\n.a {\n  margin-top: 1px;\n  @include wide {\n    margin-top: «1px→5px»;\n  }\n}',
      top,
      { rule: '.a#1' },
    ),
    'an insertion under a nested media rule': scss(
      '.a {\n  left: 0;\n  @media (min-width: 9px) {\n    left: 1px;«→\n    margin-top: 5px;»\n  }\n}',
      top,
      { rule: '.a#1' },
    ),
    'an extended class': scss('.a { margin-top: «1px→5px»; }\n.b { @extend .a; left: 0; }', top, { rule: '.a,.b' }),
    'a placeholder': scss('%p { margin-top: «1px→5px»; }\n.a { @extend %p; }\n.b { @extend %p; }', top, { rule: '.b,.a' }),
    "a mixin's line feeds each of its users": scss(
      '@import "m";\n.a { @include m; }\n.b { left: 0; @include m; }\n.c { @include m; margin-top: 2px; }',
      top,
      {},
      { 'src/_m.scss': '@mixin m {\n  margin-top: «1px→5px»;\n}' },
    ),
    "a loop's line feeds each round": scss(
      '@for $i from 1 through 3 {\n  .m-#{$i} {\n    left: $i * 1px;\n    margin-top: «1px→5px»;\n  }\n}',
      top,
      { rule: '.m-2' },
    ),
    "a mixin's argument": scss(
      '@mixin m($x) {\n  margin: $x 0;\n  &:hover { top: $x; }\n}\n.a { @include m(«1px→5px»); }\n.b { @include m(1px); }',
      top,
    ),
    "the argument of a dependency's mixin": scss(
      '@import "kit";\n.a { @include text($size: «1rem→1.25rem»); }',
      { 'font-size': '16px 20px' },
      {},
      kit('node_modules'),
    ),
    'a colour argument, with the shades that a mixin makes of it': scss(
      '@import "kit";\n.a { @include variant(«#c04020→#2563eb»); }',
      { 'background-color': '#c04020 #2563eb' },
      {},
      kit('node_modules'),
    ),
    "a helper's argument": scss('@function rem($px) { @return calc($px / 16px) * 1rem; }\n.a { font-size: rem(«18px→20px»); }', {
      'font-size': '18px 20px',
    }),

    "a dependency's variable comes back": scss(
      '@import "kit";\n.a { color: «red→$gray-200»; }',
      { color: '#ff0000 #e9ecef' },
      {},
      kit('node_modules'),
    ),
    "not another component's": scss(
      '@import "kit";\n.a { padding-top: «4px→20px»; }',
      { 'padding-top': '4px 20px' },
      {},
      kit('node_modules'),
    ),
    'not one that is defined later': scss('.a { color: «red→#2563eb»; }\n$brand: #2563eb;', blue),
    'not one of a file that is not imported': scss(
      '.a { color: «red→#2563eb»; }',
      blue,
      {},
      { 'src/_other.scss': '$brand: #2563eb;' },
    ),
    'through a namespace and a forward': scss(
      '@use "theme" as t;\n.a { color: «red→t.$color-brand»; }',
      blue,
      {},
      { 'src/theme/_index.scss': '@forward "colors" as color-*;', 'src/theme/_colors.scss': '$brand: #2563eb;' },
    ),
    'from a sibling partial': scss(
      '@import "v";\n@import "a";',
      blue,
      {},
      { 'src/_v.scss': '$brand: #2563eb;', 'src/_a.scss': '.a { color: «red→$brand»; }' },
    ),
    'with an alpha': scss('$ink: #2563eb;\n.a { color: «red→rgba($ink, 0.5)»; }', { color: '#ff0000 #2563eb80' }),
    'interpolated in a custom property': scss('$a: red;\n$brand: #2563eb;\n.a { --c: «#{$a}→#{$brand}»; }', {
      '--c': '#ff0000 #2563eb',
    }),
    'another token before the definition': scss('$a: red;\n$brand: #2563eb;\n.a { color: «$a→$brand»; }', blue),

    'a definition, with all that it feeds': scss(
      '@use "sass:color";\n$red: «#c04020→#2563eb»;\n$brand: $red;\n.a { color: $brand; }\n.b { background: linear-gradient($red, color.adjust($red, $lightness: -5%)); border: 1px solid rgba($brand, 0.2); }\n.c { color: #c04020; }',
      { color: '#c04020 #2563eb' },
      { draft: { defines: '$red' } },
    ),
    'a colour stop': scss('$ink: #2563eb;\n.a { background: linear-gradient(90deg, white 0%, «red→$ink» 80%) no-repeat; }', {
      'background-image': '#ff0000 #2563eb',
    }),
    "a colour stop's definition": scss('$ink: «#c04020→#2563eb»;\n.a { background-image: linear-gradient($ink, white); }', {
      'background-image': '#c04020 #2563eb',
    }),
    'a length that others are computed from': scss(
      '$gap: «10px→12px»;\n$wide: $gap * 2;\n.a { margin-top: $gap; }\n.b { padding: 0 $wide; }\n.c { top: 10px; }',
      { 'margin-top': '10px 12px' },
    ),
    'a variable that holds a whole shorthand': scss('$pad: 4px «8px→12px»;\n.a { padding: $pad; }\n.b { margin: $pad; }', {
      'padding-left padding-right': '8px 12px',
    }),
    "behind a dependency's loop": scss(
      '$yellow: «#cfa213→#ffc800»;\n$primary: $yellow;\n@import "kit";',
      { 'background-color': '#cfa213 #ffc800' },
      { rule: '.btn-primary' },
      kit('node_modules'),
    ),
    'behind a vendored copy': scss(
      '$btn-radius: «2px→8px»;\n@import "../vendor/kit";',
      { 'border-top-left-radius border-top-right-radius border-bottom-left-radius border-bottom-right-radius': '2px 8px' },
      { rule: '.btn' },
      kit('vendor'),
    ),
    'in the configuration of a module': scss(
      '@use "lib" with (\n  $brand: «#c04020→#2563eb»\n);',
      { color: '#c04020 #2563eb' },
      {},
      { 'src/_lib.scss': '$brand: blue !default;\n.a { color: $brand; }' },
    ),

    "a dependency's rule names its variable": scss(
      '@import "../vendor/kit";',
      { 'border-top-left-radius': '4px 8px' },
      { rule: '.btn', note: /belongs to kit.*Set \$btn-radius before importing/ },
      kit('vendor'),
    ),
    'or the rule that would override it': scss(
      '@import "kit";',
      { display: 'block flex' },
      { rule: '.btn', note: /add `\.btn \{ display: flex \}`/ },
      kit('node_modules'),
    ),
  });
});

test.describe('Less', () => {
  testRuleCases(['map', 'search', 'minified'], {
    nesting: less('.card {\n  margin-top: 1px;\n  &-title {\n    margin-top: «1px→5px»;\n  }\n}', top, { rule: '.card-title' }),
    'a mixin': less('.m() {\n  margin-top: «1px→5px»;\n}\n.a {\n  .m();\n}\n.b {\n  left: 0;\n  .m();\n}', top),
    'a class that is mixed in': less('.a {\n  margin-top: «1px→5px»;\n}\n.b {\n  left: 0;\n  .a;\n}', top),
    "a mixin's argument": less('.m(@x) {\n  margin-top: @x;\n}\n.a {\n  .m(«1px→5px»);\n}\n.b {\n  left: 0;\n  .m(1px);\n}', top),
    'a token, even one defined later': less(
      '.a {\n  color: «red→@brand»;\n}\n@import "v";',
      blue,
      {},
      { 'src/v.less': '@brand: #2563eb;' },
    ),
    'a definition': less('@brand: «#c04020→#2563eb»;\n.a {\n  color: @brand;\n}\n.b {\n  color: fade(@brand, 50%);\n}', {
      color: '#c04020 #2563eb',
    }),
  });
});

test('the use site offers a factor, an amount or a literal after the definition', async ({ makeFolder }) => {
  const root = makeFolder({
    'src/main.less': '@gap: 8px;\n@ink: #336699;\n.a { margin-top: (@gap * 2); color: darken(@ink, 10%); top: @gap; }',
  });
  const site = ruleSite(await buildSheet(root, 'src/main.less', 'search'));
  const suggest = async (set: Wishes) =>
    (await open(root).project.draft(changeOf(site, set))).drafts.map(({ suggested }) => suggested);
  expect(await suggest({ 'margin-top': '16px 24px' })).toEqual(['12px', '(@gap * 3)']);
  expect(await suggest({ top: '8px 20px' })).toEqual(['20px', '20px']);
  expect((await suggest({ color: '#264d73 #1a334d 1' })).slice(0, 2)).toEqual([
    expect.stringMatching(/^#2[67]4/),
    'darken(@ink, 20%)',
  ]);
});

for (const build of ['map', 'minified'] as const) {
  test(`a value computed from a patched variable follows it (${build})`, async ({ makeFolder }) => {
    const root = makeFolder({
      'src/main.scss':
        '@use "sass:color";\n$primary: #336699;\n@import "kit";\n.a { color: color.adjust($primary, $lightness: -10%); top: 1px; }',
      ...kit('node_modules'),
    });
    const sheet = await buildSheet(root, 'src/main.scss', build);
    const ask = (rule: string, set: Wishes) =>
      open(root).project.draft(changeOf(ruleSite(sheet, rule), set, { patchedVariables: ['$primary'] }));
    expect(await ask('.a', { color: '#264d73 #123456' })).toMatchObject({ follows: '$primary', drafts: [] });
    expect(await ask('.btn-primary', { 'border-top-color': '#264d73 #123456' })).toMatchObject({ follows: '$primary' });
    expect((await ask('.a', { top: '1px 2px' })).follows).toBeUndefined();
  });
}

test("a definition's effects reach the other entry files of a bundle, and a note names those outside it", async ({
  makeFolder,
}) => {
  const user = (name: string) => `@use "v";\n.${name} { top: v.$gap; }`;
  const root = makeFolder({
    'src/_v.scss': '$gap: 8px;',
    'src/a.scss': user('a'),
    'src/b.scss': user('b'),
    'src/c.scss': user('c'),
  });
  const site = ruleSite(sheetOf('.a{top:8px}.b{top:8px}', { url: 'http://localhost/bundle.css' }));
  const { drafts, notes } = await open(root).project.draft(changeOf(site, { top: '8px 12px' }));
  expect(drafts[0]).toMatchObject({
    defines: '$gap',
    effects: [
      { rule: 0, value: '12px' },
      { rule: 1, value: '12px' },
    ],
  });
  expect(notes).toEqual([expect.stringContaining('also used in src/c.scss,')]);
});
