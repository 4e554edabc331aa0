import { card, CARD_CSS, CARD_HTML, expect, patched, photo, site, summaries, test } from './bench.js';

const MISTAKES = [
  ['a text colour', 'color: #111827', 'color: #b91c1c', 'colour'],
  ['a border colour in a shorthand', '1px solid #d1d5db', '1px solid #93c5fd', 'colour'],
  ["a token's definition", '--brand: #2563eb', '--brand: #3b82f6', 'colour'],
  ['a literal in place of a token', 'background: var(--brand)', 'background: #3b82f6', 'colour'],
  ['an opacity', 'opacity: 0.8', 'opacity: 0.4', 'colour'],
  ['one value of a shorthand', 'margin: 0 0 12px', 'margin: 0 0 20px', 'spacing'],
  ['a padding that moves a line break', 'padding: 24px 32px', 'padding: 24px 48px', 'spacing'],
  ['a gap', 'gap: 8px', 'gap: 16px', 'spacing'],
  ['a justification', 'justify-content: flex-start', 'justify-content: center', 'spacing'],
  ['a size that the author wrote', 'max-width: 420px', 'max-width: 380px', 'size'],
  ['a text alignment', 'text-align: center', 'text-align: left', 'typography'],
  ['a font size', 'font-size: 28px', 'font-size: 26px', 'typography'],
  ['a font weight', 'font-weight: 700', 'font-weight: 400', 'typography'],
  ['a font family', 'font-family: lora', 'font-family: inter', 'typography'],
  ['a font style', '  color: #374151;\n', '  color: #374151;\n  font-style: italic;\n', 'typography'],
  ['a line height', 'line-height: 1.5', 'line-height: 1.75', 'typography'],
  ['a letter spacing', 'letter-spacing: 1px', 'letter-spacing: 2px', 'typography'],
  ['a text transform', 'text-transform: uppercase', 'text-transform: none', 'typography'],
  ['a text decoration', 'text-decoration: none', 'text-decoration: underline', 'typography'],
  ['a radius', 'border-radius: 12px', 'border-radius: 4px', 'shape'],
  ['a border width', 'border: 1px', 'border: 3px', 'shape'],
  ['a shadow', 'box-shadow: 0 4px 8px rgba(0, 0, 0, 0.3)', 'box-shadow: none', 'shape'],
  ['a missing colour', '  color: #374151;\n', '', 'colour'],
  ['a missing background', '  background: #dbeafe;\n', '', 'colour'],
] as const;

for (const [name, right, wrong, kind] of MISTAKES) {
  test(`repairs ${name} with one patch`, async ({ bench }) => {
    const [design, files] = [await bench.exportOf(card()), card(right, wrong)];
    const result = await bench.check(await bench.open(files), design);

    expect(
      result.regions.map((region) => region.kind),
      summaries(result).join('\n'),
    ).toEqual([kind]);
    expect(result.patches).toHaveLength(1);
    expect(result.patches[0].verified.after).toBeLessThan(result.patches[0].verified.before);
    expect(summaries(await bench.check(await bench.open(patched(files, result)), design, { diagnosis: false }))).toEqual([]);
  });
}

test('several mistakes are repaired in one run, back to the very same source', async ({ bench }) => {
  const wrong = [0, 2, 5, 7, 11, 19].reduce<string>((css, at) => css.replace(MISTAKES[at][1], MISTAKES[at][2]), CARD_CSS);
  const files = site(CARD_HTML, wrong);
  const result = await bench.check(await bench.open(files), await bench.shoot(card()));

  expect(result.fixedByPatches).toBe(true);
  expect(result.regions).toHaveLength(6);
  expect(patched(files, result)['site.css']).toBe(CARD_CSS);
});

test('a missing padding is inserted in its rule, with the indentation of the file', async ({ bench }) => {
  const files = card('  padding: 8px 16px;\n', '');
  const design = await bench.shoot(card());
  const result = await bench.check(await bench.open(files), design);

  expect(patched(files, result)['site.css']).toMatch(/\.button {[^}]*\n {2}padding: 8px 16px;\n/);
});

test('a patch names its place, its reach and its condition', async ({ bench }) => {
  const css = (colour: string) => `.tag { margin: 8px }\n@media (min-width: 500px) {\n  .tag { background: ${colour} }\n}\n`;
  const html = '<p class="tag">One</p><p class="tag">Two</p><p class="tag">Three</p>';
  const result = await bench.check(await bench.open(site(html, css('#3b82f6'))), await bench.shoot(site(html, css('#2563eb'))));

  expect(summaries(result)).toEqual(['3 × <p class="tag"> have background #3b82f6; the design has #2563eb']);
  expect(result.patches).toMatchObject([
    {
      file: 'site.css',
      line: 3,
      column: 22,
      current: '#3b82f6',
      suggested: '#2563eb',
      reach: { elements: 3, condition: '@media (min-width: 500px)' },
    },
  ]);
  expect(result.regions[0].source).toMatchObject({
    element: { tag: 'p', computedStyle: { 'background-color': 'rgb(59, 130, 246)' } },
    rules: [{ source: { file: 'site.css', line: 3 } }],
  });
  expect(result.capture?.breakpoints).toEqual(['@media (min-width: 500px)']);
});

test('colours of outlines, SVG shapes, pseudo-elements and gradients are patched', async ({ bench }) => {
  const html = `<p class="ring">Focus</p><p class="new">Label</p><div class="band"></div>
    <svg width="40" height="40"><circle class="dot" cx="20" cy="20" r="14"/></svg> <svg width="40" height="40"><path class="tick" d="M5 20l10 12L35 8"/></svg>`;
  const css = ([
    a,
    b,
    c,
    d,
    e,
  ]: string[]) => `:root { --end: ${e} }\n.ring { margin: 20px; outline: 3px solid ${a} }\n.new::after { content: " new"; color: ${b} }
.dot { fill: ${c} }\n.tick { fill: none; stroke-width: 4; stroke: ${d} }\n.band { height: 60px; background: linear-gradient(90deg, #111111, var(--end)) }\n`;
  const right = ['#dc2626', '#16a34a', '#9333ea', '#ea580c', '#0ea5e9'];
  const files = site(html, css(['#f87171', '#0f766e', '#c084fc', '#a16207', '#6366f1']));
  const result = await bench.check(await bench.open(files), await bench.shoot(site(html, css(right))));

  expect(result.patches).toHaveLength(5);
  expect(result.fixedByPatches).toBe(true);
});

test('wrong words, a wrong image and extra or missing elements get their markup, and no patch', async ({ bench }) => {
  const page = (word: string, image: number, extra: string) => ({
    ...site(
      `<h1>Our summer ${word} starts today</h1>\n<img src="p${image}.png">\n<p>First paragraph here</p>\n${extra}\n<p>Last paragraph there</p>`,
      'p { margin: 8px }',
    ),
  });
  const images = { 'p1.png': await photo(1).png().toBuffer(), 'p2.png': await photo(2).png().toBuffer() };
  const design = await bench.shoot({ ...page('catalogue', 1, ''), ...images });
  const result = await bench.check(
    await bench.open({ ...page('brochure', 2, '<p class="ad">Buy more things</p>'), ...images }),
    design,
  );

  expect(result.patches).toEqual([]);
  expect(result.regions.map(({ kind, source }) => [kind, source.element?.markup?.line]).sort()).toEqual([
    ['extra', 11],
    ['image', 9],
    ['text', 8],
  ]);

  const lacking = await bench.check(
    await bench.open({ ...page('catalogue', 1, ''), ...images }),
    await bench.shoot({ ...page('catalogue', 1, '<p>Buy more things</p>'), ...images }),
  );
  expect(lacking.regions.map((region) => region.kind)).toEqual(['missing']);
  expect(lacking.patches).toEqual([]);
});

test('no width or height is ever added', async ({ bench }) => {
  const html = '<div class="box"></div>';
  const result = await bench.check(
    await bench.open(site(html, '.box { height: 50px; background: navy }')),
    await bench.shoot(site(html, '.box { height: 50px; background: navy; width: 200px }')),
  );

  expect(result.status).toBe('diff');
  expect(result.patches.map((patch) => patch.property).join()).not.toMatch(/width|height/);
});

test('diagnosis can be turned off, and says when its time ran out', async ({ bench }) => {
  const [page, design] = [await bench.open(card('gap: 8px', 'gap: 16px')), await bench.shoot(card())];

  expect(await bench.check(page, design, { diagnosis: false })).toMatchObject({
    status: 'diff',
    patches: [],
    regions: [{ kind: 'spacing' }],
    trace: { status: 'skipped' },
  });
  expect(await bench.check(page, design, { diagnosis: 0 })).toMatchObject({
    patches: [],
    trace: { status: 'partial', warnings: [expect.stringContaining('ran out')] },
  });
});

test("the design's tokens and layers name the patch and the region", async ({ bench }) => {
  const designContext = {
    tokens: [{ name: 'Ink/900', value: '#111827', kind: 'color' }],
    nodes: [
      { name: 'Home', x: 0, y: 0, width: 600, height: 400 },
      { name: 'Card/Title', x: 88, y: 48, width: 424, height: 38 },
    ],
  };
  const result = await bench.check(await bench.open(card('#111827', '#b91c1c')), await bench.shoot(card()), { designContext });

  expect(result.regions[0].figmaNode).toBe('Card/Title');
  expect(result.patches[0].figmaToken?.name).toBe('Ink/900');
});
