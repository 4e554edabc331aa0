import type { Draft, ElementFacts, StyleSite } from '../../../src/model/styles.js';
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

const V4 = {
  'package.json': '{ "devDependencies": { "tailwindcss": "4" } }',
  'node_modules/tailwindcss/package.json': '{ "version": "4.1.0" }',
  'node_modules/tailwindcss/theme.css': `@theme default {
    --spacing: 0.25rem; --color-white: #fff; --color-blue-600: oklch(54.6% 0.245 262.881); --radius-lg: 0.5rem; --font-weight-bold: 700;
    --text-lg: 1.125rem; --text-lg--line-height: calc(1.75 / 1.125); --leading-tight: 1.25; --container-md: 28rem;
  }`,
};
const V3 = {
  'package.json': '{ "devDependencies": { "tailwindcss": "3" } }',
  'node_modules/tailwindcss/package.json': '{ "version": "3.4.0" }',
  'node_modules/tailwindcss/src/public/colors.js':
    "export default { white: '#fff', sky: { 500: '#0ea5e9' }, get old() { return this.sky } }",
  'node_modules/tailwindcss/stubs/config.full.js': `module.exports = { theme: {
    spacing: { 4: '1rem', 6: '1.5rem' }, padding: ({ theme }) => theme('spacing'), fontSize: { lg: ['1.125rem', { lineHeight: '1.75rem' }] },
  } }`,
};
const BOOTSTRAP =
  '.mb-3{margin-bottom:1rem!important}.mb-4{margin-bottom:1.5rem!important}.my-4{margin:1.5rem 0!important}@media (min-width:9px){.mb-md-4{margin-bottom:1.5rem!important}}';

interface Case {
  /** The class attribute in index.html, or all the markup. */
  markup: string | Marked;
  /** The current class and its declarations. */
  current?: [className: string, body: string];
  set: Wishes;
  project?: Marked;
  element?: Partial<ElementFacts>;
  twins?: number[];
  effect?: Partial<Draft['effects'][number]>;
}

const margin = { current: ['mb-4', 'margin-bottom: 1rem'] as Case['current'], set: { 'margin-bottom': '16px 24px' } };
const red = (to: string) => ({ current: ['text-red', 'color: red'] as Case['current'], set: { color: `#ff0000 ${to} 1` } });

const cases: Record<string, Case> = {
  'a step, under its variants': {
    markup: 'mb-2 md:dark:«mb-4→mb-6»!',
    ...margin,
    current: ['md:dark:mb-4!', 'margin-bottom: 1rem'],
  },
  'a negative step': { markup: '«mb-4→-mb-2»', ...margin, set: { 'margin-bottom': '16px -8px' } },
  'an arbitrary value off the scale': { markup: '«mb-4→mb-[70px]»', ...margin, set: { 'margin-bottom': '16px 70.2px 0.5' } },
  "an arbitrary value in the author's unit": {
    markup: 'leading-[«1.2→1.4»]',
    current: ['leading-[1.2]', 'line-height: 1.2'],
    set: { 'line-height': '19.2px 22.4px' },
  },
  'a logical pair': {
    markup: '«px-4→px-6»',
    current: ['px-4', 'padding-inline: 1rem'],
    set: { 'padding-inline-start padding-inline-end': '16px 24px' },
  },
  'one side of a wider class': { markup: 'p-4«→ pt-6»', current: ['p-4', 'padding: 1rem'], set: { 'padding-top': '16px 24px' } },
  'the space between children': {
    markup: 'space-y-«4→6»',
    current: ['space-y-4', 'margin-block-end: 1rem'],
    set: { 'margin-block-end': '16px 24px' },
  },
  'a container width': {
    markup: 'max-w-«xs→md»',
    current: ['max-w-xs', 'max-width: 20rem'],
    set: { 'max-width': '320px 448px' },
  },
  'a size with its line height': {
    markup: 'text-«sm→lg»',
    current: ['text-sm', 'font-size: 0.875rem'],
    set: { 'font-size': '14px 18px' },
    effect: { declarations: { 'font-size': '1.125rem', 'line-height': 'var(--tw-leading, calc(1.75 / 1.125))' } },
  },
  "a line height beside a size's own": {
    markup: 'text-base«→ leading-tight»',
    current: ['text-base', 'font-size: 1rem; line-height: 1.5'],
    set: { 'line-height': '24px 20px' },
  },
  'a default colour that the page does not use': { markup: 'text-«red→blue-600»', ...red('#155dfc') },
  'a colour with an alpha': { markup: 'text-«red→white/50»', ...red('#ffffff80') },
  'an arbitrary colour': { markup: 'text-«red→[#123456]»', ...red('#123456') },
  'a colour of @theme': {
    markup: 'text-«red→ink»',
    ...red('#123456'),
    project: { ...V4, 'src/a.css': '@theme { --color-ink: #123456; }' },
  },
  'no colour that @theme clears': {
    markup: 'text-«red→[#ffffff]»',
    ...red('#ffffff'),
    project: { ...V4, 'src/a.css': '@theme { --color-*: initial; }' },
  },
  'a keyword': { markup: 'text-«left→center»', current: ['text-left', 'text-align: left'], set: { 'text-align': 'left center' } },
  'a removal where the default is wanted': {
    markup: '«mb-4 →»flex',
    ...margin,
    set: { 'margin-bottom': '16px 0px' },
    effect: { declarations: {} },
  },
  'a new class before the variants': { markup: 'flex«→ font-bold» md:block', set: { 'font-weight': '400 700' } },
  'a new class attribute': {
    markup: { 'index.html': '<div«→ class="py-2"»>' },
    set: { 'padding-top padding-bottom': '0px 8px' },
  },

  "Tailwind 3's scale": { markup: 'mb-«4→6»', ...margin, project: V3 },
  'no step that Tailwind 3 lacks': { markup: 'mb-«4→[88px]»', ...margin, set: { 'margin-bottom': '16px 88px' }, project: V3 },
  "a config's nested colour": {
    markup: 'text-«red→brand-dark»',
    ...red('#123456'),
    project: {
      ...V3,
      'tailwind.config.ts':
        "export default { theme: { extend: { colors: { // it's ours\n brand: { DEFAULT: '#eee', 'dark': \"#123456\" } } } } } satisfies Config",
    },
  },
  "a config's alias for a palette": {
    markup: 'text-«red→primary-500»',
    ...red('#0ea5e9'),
    project: { ...V3, 'tailwind.config.js': 'module.exports = { theme: { colors: { primary: colors.sky } } }' },
  },

  'the right one of static twins': {
    markup: { 'index.html': '<div class="mb-4"></div><p class="mb-4"></p><div class="mb-«4→6»"></div><div class="mb-4"></div>' },
    ...margin,
    element: { twinIndex: 1, twinCount: 3 },
    twins: [1],
    effect: { twins: [1] },
  },
  'each of several static twins': {
    markup: { 'index.html': '<div class="mb-«4→6»"></div><div class="mb-«4→6»"></div>' },
    ...margin,
    element: { twinCount: 2 },
    twins: [0, 1],
  },
  "a component's one tag, which reaches all twins": {
    markup: { 'src/A.jsx': '<div className="mb-«4→6»">{name}</div>' },
    ...margin,
    element: { twinCount: 3 },
    effect: { twins: [0, 1, 2] },
  },
  'twins in separate components, by their text': {
    markup: {
      'src/A.jsx': '<div className="mb-4">First words</div>',
      'src/B.vue': '<template><div class="mb-«4→6»">Other words</div></template>',
    },
    ...margin,
    element: { text: 'Other words', twinCount: 2 },
    effect: { twins: [0] },
  },
  'a class among conditions': {
    markup: { 'src/A.tsx': "<div className={cn('flex', on ? 'mb-«4→6»' : 'mb-2', rest)} />" },
    ...margin,
    element: { classes: ['flex', 'mb-4'] },
  },
  'a negative value that has a name': {
    markup: 'flex«→ tracking-tight»',
    set: { 'letter-spacing': '0px -0.4px' },
    project: { ...V4, 'src/a.css': '@theme { --tracking-wide: 0.025em; --tracking-tight: -0.025em; }' },
  },
  'a class list apart from its tag': {
    markup: { 'src/a.ts': "const box = cva('flex mb-«4→6»');\nconst other = 'grid mb-4';" },
    ...margin,
    element: { classes: ['flex', 'mb-4', 'x'] },
  },
};

function siteOf({ markup, current, element, twins = [0] }: Case, sheetText?: string): StyleSite {
  const classes = typeof markup === 'string' ? side({ markup }, '$1').markup.split(' ') : current ? [current[0]] : [];
  const sheet = sheetOf(
    sheetText ?? `.${current?.[0].replace(/[^\w-]/g, '\\$&')} { ${current?.[1] ?? ''} }\n* { --tw-shadow: none }`,
  );
  return {
    kind: 'utility',
    element: elementOf({ classes, ...element }),
    twins,
    current: current && { className: current[0], sheet, rule: 0 },
  };
}

for (const [name, one] of Object.entries(cases)) {
  test(`Tailwind: ${name}`, async ({ makeFolder }) => {
    const files = typeof one.markup === 'string' ? { 'index.html': `<div class="${one.markup}"></div>` } : one.markup;
    const root = makeFolder({ ...(one.project ?? V4), ...side(files, '$1') });
    const { drafts, notes } = await open(root).project.draft(changeOf(siteOf(one), one.set));
    expect(drafts[0], notes.join()).toMatchObject({ effects: [{ kind: 'utility', ...one.effect }] });
    applyDraft(root, drafts[0]);
    expectSources(root, files);
  });
}

test("another framework's utility gives way to its sibling, and never to a Tailwind class", async ({ makeFolder }) => {
  const { project } = open(makeFolder({ 'index.html': '<div class="mb-3"></div>' }));
  const suggest = async (to: string, sheet: string) => {
    const site = siteOf({ markup: 'mb-3', current: ['mb-3', ''], set: {} }, sheet);
    return (await project.draft(changeOf(site, { 'margin-bottom': `16px ${to}` }))).drafts.map(({ suggested }) => suggested);
  };
  expect(await suggest('24px', BOOTSTRAP)).toEqual(['mb-4']);
  expect(await suggest('30px', `@layer utilities { ${BOOTSTRAP} }`)).toEqual([]);
});

test('where identical class lists cannot be told apart, the class is named and no file is guessed', async ({ makeFolder }) => {
  const root = makeFolder({ ...V4, 'src/A.jsx': '<div className="mb-4" />', 'src/B.jsx': '<div className="mb-4" />' });
  const result = await open(root).project.draft(changeOf(siteOf({ markup: 'mb-4', ...margin }), margin.set));
  expect(result).toEqual({ drafts: [], notes: [expect.stringContaining('mb-6 in place of mb-4')] });
});

test("a class that the source has already changed is reported as a stale build, and no other tag's is edited", async ({
  makeFolder,
}) => {
  const app = '<nav className="flex items-center mb-6">Home</nav>;\n<div className="flex mb-4">Footer</div>';
  const element = { tag: 'nav', classes: ['flex', 'items-center', 'mb-4'], text: 'Home' };
  const draft = (files: Marked) =>
    open(makeFolder({ ...V4, ...files })).project.draft(changeOf(siteOf({ markup: {}, ...margin, element }), margin.set));

  expect(await draft({ 'src/App.jsx': app })).toEqual({
    drafts: [],
    notes: [expect.stringMatching(/App.jsx:1 has mb-6/)],
    stale: true,
  });
  const toggled = await draft({ 'src/App.jsx': app, 'src/scroll.js': "nav.classList.remove('mb-6', shown)" });
  expect(toggled).toEqual({ drafts: [], notes: [expect.stringContaining('mb-6 in place of mb-4')] });
});

test('a class can be added to one variant of a component as well as to all', async ({ makeFolder }) => {
  const files = {
    'src/Card.jsx':
      "const looks = { plain: 'border bg-white', featured: 'ring bg-blue-600«→ font-bold»' };\n<div className={`flex p-8 ${looks[kind]}`} />",
  };
  const root = makeFolder({ ...V4, ...side(files, '$1') });
  const site = siteOf({ markup: files, set: {}, element: { classes: ['flex', 'p-8', 'ring', 'bg-blue-600'] } });
  const { drafts } = await open(root).project.draft(changeOf(site, { 'font-weight': '400 700' }));
  const [forAll, forOne] = drafts.filter(({ suggested }) => suggested === 'font-bold');

  expect(forAll.effects).toMatchObject([{ variants: { classes: ['flex', 'p-8'] } }]);
  expect(forOne.effects).toMatchObject([{ variants: { classes: ['ring', 'bg-blue-600'] } }]);
  applyDraft(root, forOne);
  expectSources(root, files);
});

for (const [name, project, source] of [
  ['Tailwind 4', V4, "@import 'tailwindcss';\n.a { color: «red→var(--color-white)»; }"],
  ['Tailwind 3', V3, "@tailwind base;\n.a { color: «red→theme('colors.white')»; }"],
] as const) {
  test(`a sheet of ${name} refers to the theme`, async ({ makeFolder }) => {
    const root = makeFolder({ ...project, ...side({ 'src/a.css': source }, '$1') });
    const site = ruleSite(sheetOf('.a{color:red}', { url: 'http://localhost/out.css' }));
    applyDraft(root, (await open(root).project.draft(changeOf(site, { color: '#ff0000 #ffffff' }))).drafts[0]);
    expectSources(root, { 'src/a.css': source });
  });
}

test("a class of the project's own @utility is edited where it is defined", async ({ makeFolder }) => {
  const files = { 'src/a.css': '@utility card {\n  margin-bottom: «1rem→1.5rem»;\n}' };
  const root = makeFolder({ ...V4, ...side(files, '$1') });
  const rules = [{ selector: '.card', parents: ['@layer utilities'] }];
  const sheet = sheetOf('@layer utilities{.card{margin-bottom:1rem}}', { url: 'http://localhost/out.css', rules });
  const site: StyleSite = { kind: 'utility', element: elementOf(), twins: [0], current: { className: 'card', sheet, rule: 0 } };
  applyDraft(root, (await open(root).project.draft(changeOf(site, margin.set))).drafts[0]);
  expectSources(root, files);
});
