import { expect, test } from '../../support/index.js';
import { buildSheet, changeOf, open, ruleSite, testRuleCases, type RuleCase, type Wishes } from './harness.js';

const css = (text: string, set: Wishes, rest: Partial<RuleCase> = {}): RuleCase => ({
  files: { 'site.css': text },
  set,
  ...rest,
});
const rule = (body: string, set: Wishes, rest?: Partial<RuleCase>) => css(`.a { ${body} }`, set, rest);
const sides = (pattern: string) => ['top', 'right', 'bottom', 'left'].map((name) => pattern.replace('*', name)).join(' ');
const variables = (values: Record<string, string>) => ({ change: { variables: values } });

test.describe('the winning declaration', () => {
  testRuleCases(['served', 'minified'], {
    'the last one': rule('margin-top: 1px; margin: «2px→9px» 3px 4px', { 'margin-top': '2px 9px' }),
    'an important one, which stays important': rule('color: «red→#123456» !important; color: blue', { color: '#ff0000 #123456' }),
    'a longhand after its shorthand': rule('padding: 1px; padding-left: «2px→8px»', { 'padding-left': '2px 8px' }),
    'of duplicate selectors, the first': css(
      '.a { top: «1px→5px» } .b { left: 0 } .a { top: 2px }',
      { top: '1px 5px' },
      { builds: ['served'] },
    ),
    'under a condition': css(
      '.a { top: 1px } @media (min-width: 5px) { .a { top: 1px } } @media (min-width: 9px) { .a { top: «1px→5px» } }',
      { top: '1px 5px' },
      { rule: '.a#2' },
    ),
    'in a layer and a container': css('@layer x { @container (width > 1px) { .a { top: «1px→5px» } } }', { top: '1px 5px' }),
    'in a nested rule': css('.a { top: 1px; & .b { top: «1px→5px» } }', { top: '1px 5px' }, { rule: '&.b', builds: ['served'] }),
  });
});

test.describe('shorthands', () => {
  testRuleCases(['served'], {
    'both sides of a word': rule('padding: «7rem→6rem» 0', { 'padding-top padding-bottom': '112px 96px' }),
    'one side of a word': rule('padding: «1rem→2rem 1rem 1rem»', { 'padding-top': '16px 32px' }),
    'the last side': rule('margin: «0 auto→0 auto 12px»', { 'margin-bottom': '0px 12px' }),
    'two values at once': rule('padding: «4px 8px→6px 12px»', {
      'padding-top padding-bottom': '4px 6px',
      'padding-left padding-right': '8px 12px',
    }),
    'a logical pair': rule('padding-inline: «8px→8px 12px»', { 'padding-inline-end': '8px 12px' }),
    'a physical name for a logical side': rule('margin-block-start: «8px→12px»', { 'margin-top': '8px 12px' }),
    gap: rule('gap: «8px→8px 20px»', { 'column-gap': '8px 20px' }),
    inset: rule('inset: 0 «4px→8px» 0 auto', { right: '4px 8px' }),
    corners: rule('border-radius: «4px 4px→8px 8px» 0 0', { 'border-top-left-radius border-top-right-radius': '4px 8px' }),
    'a border width': rule('border: «3px→1px» solid var(--line)', { [sides('border-*-width')]: '3px 1px' }),
    'a border colour': rule('border-top: solid «#ccc→#e5e7eb» 1px', { 'border-top-color': '#cccccc #e5e7eb' }),
    'a border without a colour': rule('border: 1px solid«→ #123456»', { [sides('border-*-color')]: '#000000 #123456' }),
    'one side of a border': rule('border: 1px solid red;«→ border-left-width: 4px;»', { 'border-left-width': '1px 4px' }),
    outline: rule('outline: 2px dashed «red→#00f»', { 'outline-color': '#ff0000 #0000ff' }),
    'a colour behind an image': rule('background: «#fff→#eee» url(a.png) no-repeat', { 'background-color': '#ffffff #eeeeee' }),
    'no background': rule('background: «none→#f9fafb»', { 'background-color': '#00000000 #f9fafb' }),
    'a font size': rule('font: bold «14px→16px»/1.5 "A B", serif', { 'font-size': '14px 16px' }),
    'a line height in font': rule('font: 16px/«1.5→1.25» serif', { 'line-height': '24px 20px' }),
    'a weight that font leaves out': rule('font: «→700 »16px serif', { 'font-weight': '400 700' }),
    'a family in font': rule('font: 16px «Arial→"Open Sans"», serif', { 'font-family': ['Arial, serif', '"Open Sans"'] }),
    'a decoration': rule('text-decoration: «underline→none»', { 'text-decoration-line': 'underline none' }),
    'a shorthand that is one variable': rule(
      'padding: var(--p);«→ padding-top: 9px;»',
      { 'padding-top': '4px 9px' },
      { ...variables({ '--p': '4px 8px' }) },
    ),
  });
});

test.describe("the author's unit and notation", () => {
  testRuleCases(['served'], {
    rem: rule('margin-top: «1rem→1.5rem»', { 'margin-top': '16px 23.8px 0.5' }),
    'rem under a small root': rule(
      'margin-top: «1rem→2.4rem»',
      { 'margin-top': '10px 24px' },
      { change: { rootFontSizePx: 10 } },
    ),
    'no leading zero': rule('margin-top: «.5rem→.75rem»', { 'margin-top': '8px 12px' }),
    'em of the parent': rule('font-size: «1.5em→2em»', { 'font-size': '30px 40px' }),
    'per cent': rule('width: «40%→50%»', { width: '400px 500.4px 1' }),
    vw: rule('padding-left: «5vw→10vw»', { 'padding-left': '64px 128px' }),
    'a unitless line height': rule('line-height: «1.8→1.55»', { 'line-height': '24.3px 20.925px 0.1' }),
    zero: rule('margin-top: «4px→0»', { 'margin-top': '4px 0px' }),
    'a term of calc()': rule('width: calc(100% - «2rem→3rem»)', { width: '468px 452px' }),
    'a factor of calc()': rule('gap: calc(var(--u) * «2→3»)', { 'row-gap column-gap': '14px 21px' }),
    'the bound of clamp() in force': rule('font-size: clamp(1rem, 4vw, «2rem→2.5rem»)', { 'font-size': '32px 40px' }),
    'a weight keyword': rule('font-weight: «normal→bold»', { 'font-weight': '400 700' }),
    opacity: rule('opacity: «0.5→0.8»', { opacity: '0.5 0.79 0.02' }),
    'upper-case hex': rule('color: «#AABBCD→#2563EB»', { color: '#aabbcd #2563eb' }),
    'rgba()': rule('color: «rgba(0, 0, 0, 0.5)→rgba(10, 20, 30, 0.8)»', { color: '#00000080 #0a141ecc' }),
    'hsl()': rule('color: «hsl(0, 0%, 50%)→hsl(210, 50%, 40%)»', { color: '#808080 #336699' }),
    'oklch()': rule('color: «oklch(0.5 0.1 200)→oklch(0.628 0.258 29.2)»', { color: '#00747a #ff0000' }),
    'white within the slack': rule('color: «#eee→#fff»', { color: '#eeeeee #fefffe 2' }),
    'bare channels': rule('--brand: «13 110 253→37 99 235»', { '--brand': '#0d6efd #2563eb' }),
    'a shadow': rule('box-shadow: 0 «2px→4px» 8px rgba(0,0,0,.2)', { 'box-shadow': ['', 'rgba(0, 0, 0, 0.2) 0px 4px 8px 0px'] }),
  });
});

test.describe('custom properties as tokens', () => {
  const root =
    ':root { --radius-lg: 12px; --space-3: 12px; --brand: #2563eb; --text-muted: #777; --border: #777; --weight-bold: 700 }\n';
  const known = variables({
    '--radius-lg': '12px',
    '--space-3': '12px',
    '--brand': '#2563eb',
    '--text-muted': '#777',
    '--border': '#777',
    '--weight-bold': '700',
  });
  const token = (body: string, set: Wishes, rest?: Partial<RuleCase>) => css(`${root}.a { ${body} }`, set, { ...known, ...rest });
  testRuleCases(['served'], {
    'a colour within the slack': token(
      'color: «red→var(--brand)»',
      { color: '#ff0000 #2564ea 2' },
      { draft: { value: '#2563eb', token: { name: '--brand', reference: 'var(--brand)', kind: 'css-variable' } } },
    ),
    'not beyond the slack': token('color: «red→#2569eb»', { color: '#ff0000 #2569eb 2' }),
    "the colour's role": token('border-color: «red→var(--border)»', { [sides('border-*-color')]: '#ff0000 #777777' }),
    'spacing for a padding': token('padding: «4px→var(--space-3)»', { [sides('padding-*')]: '4px 12px' }),
    'neither for a font size': token('font-size: «4px→12px»', { 'font-size': '4px 12px' }),
    'not for a percentage': token('top: «50%→25%»', { top: '24px 12px' }),
    'a weight': token('font-weight: «500→var(--weight-bold)»', { 'font-weight': '500 700' }),
    'a definition stays a literal': css(
      ':root { --a: «#111→#2563eb»; --brand: #2563eb }',
      { '--a': '#111111 #2563eb' },
      { ...known, rule: ':root' },
    ),
  });
});

test.describe('a missing declaration', () => {
  const colour = { color: '#000000 #123456' };
  testRuleCases(['served'], {
    'with tabs and CRLF after a BOM': css('\uFEFF/* é😀 */\r\n.a {\r\n\ttop: 0;«→\r\n\tcolor: #123456;»\r\n}', colour),
    'after a comment': css('.a {\n    top: 0; /* why */«→\n    color: #123456;»\n}\n', colour),
    'after a last declaration with no semicolon': css('.a {\n  top: 0«→;\n  color: #123456»\n}\n', colour),
    'on one line': css('.a{top:0«→;color:#123456»}', colour),
    'in an empty rule': css('.a {«→\n  color: #123456;»\n}\n', colour),
    'on the line that was left blank': css('.a {\n  top: 0;\n  «→color: #123456;»\n  left: 0;\n}\n', colour),
    'as one shorthand, in the usual unit': css('.b { margin: 1rem }\n.a { top: 0;«→ padding: 0.5rem 1rem;» }', {
      'padding-top padding-bottom': '0px 8px',
      'padding-left padding-right': '0px 16px',
    }),
    'as a border': rule('top: 0;«→ border-top: 1px solid #dddddd;»', {
      'border-top-width': '0px 1px',
      'border-top-style': 'none solid',
      'border-top-color': '#000000 #dddddd',
    }),
    'beside an edit': rule('font-size: «12px→14px»; top: 0;«→ font-weight: 700;»', {
      'font-size': '12px 14px',
      'font-weight': '400 700',
    }),
    'never a size': rule('top: 0', { height: '20px 30px' }, { note: /never added/ }),
  });
});

test('a wide slack gives several values, the roundest first', async ({ makeFolder }) => {
  const root = makeFolder({ 'site.css': '.a { margin-top: 4px }' });
  const site = ruleSite(await buildSheet(root, 'site.css', 'served'));
  const { drafts } = await open(root).project.draft(changeOf(site, { 'margin-top': '4px 15.3px 2' }));
  expect(drafts.map(({ suggested }) => suggested)).toEqual(['16px', '15px', '14px', '15.3px']);
});

for (const [name, [text, wish, expected]] of Object.entries({
  'a tenth that is as good as the measured value': ['.a { font-size: 1rem }', '16px 14.5px 0.25', ['0.9rem']],
  'no hundredth beside an eighth': ['.a { font-size: 1rem }', '16px 14.08px 0.33', ['0.875rem']],
  'a large sixteenth after rounder numbers': ['.a { font-size: 1rem }', '16px 23px 1.2', ['1.45rem', '1.4rem', '1.4375rem']],
  'a small sixteenth': ['.a { font-size: 1rem }', '16px 15px 0.15', ['0.9375rem']],
  'a large sixteenth where nothing else fits': ['.a { font-size: 1rem }', '16px 23px 0.02', ['1.4375rem']],
  "a step of the file's own scale": ['.a { font-size: 1rem } .b { font-size: 1.333rem }', '16px 21.2px 0.5', ['1.333rem']],
} satisfies Record<string, [string, string, string[]]>)) {
  test(`rounding offers ${name}`, async ({ makeFolder }) => {
    const root = makeFolder({ 'site.css': text });
    const site = ruleSite(await buildSheet(root, 'site.css', 'served'));
    const { drafts } = await open(root).project.draft(changeOf(site, { 'font-size': wish }));
    expect(drafts.map(({ suggested }) => suggested)).toEqual(expected);
  });
}

test("the design tool's token names the value", async ({ makeFolder }) => {
  const root = makeFolder({
    'site.css': '.a { padding-top: 4px }',
    'tokens/size.json': '{ "space": { "m": { "$value": { "value": 1, "unit": "rem" } } } }',
  });
  const designTokens = [
    { name: 'Radius/L', value: '16px' },
    { name: 'Space/4', value: '16', kind: 'spacing' },
  ];
  const site = ruleSite(await buildSheet(root, 'site.css', 'served'));
  const { drafts } = await open(root, { designTokens }).project.draft(changeOf(site, { 'padding-top': '4px 16px' }));
  expect(drafts[0]).toMatchObject({
    suggested: '16px',
    figmaToken: designTokens[1],
    token: { name: 'space.m', kind: 'json-token' },
  });
});
