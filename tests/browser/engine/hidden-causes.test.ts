import { expect, patched, photo, site, summaries, test, times } from './bench.js';

test("a rule's length is mended by its margins", async ({ bench }) => {
  const page = (side: number) =>
    site(
      '<p>Orders</p><div class="rule"></div><p>Returns</p>',
      `.rule {\n  margin: 0 ${side}px;\n  border-top: 1px solid #999;\n}\n`,
    );
  const files = page(24);
  const [live, design] = [await bench.open(files), await bench.exportOf(page(16))];

  expect(summaries(await bench.check(live, design, { diagnosis: false }))).toEqual([
    expect.stringContaining('8px too far right'),
  ]);
  expect(patched(files, await bench.check(live, design))).toEqual(page(16));
});

test("a card's foot is not taken for the top of the next one, nor its border for a round corner inside it", async ({ bench }) => {
  const page = (height: number) =>
    site(
      times(2, (at) => `<div class="card"><p>Earnings in quarter ${at}</p>${at ? '' : '<div class="chart"></div>'}</div>`),
      `body { background: #f8f9fc }\np { margin: 0; padding: 12px; background: #f8f9fc }\n.chart {\n  height: ${height}px;\n}\n` +
        '.card { margin: 24px; background: #fff; border: 1px solid #e3e6f0; box-shadow: 0 2.4px 28px rgba(58, 59, 69, 0.15) }\n',
    );
  const files = page(144);

  expect(patched(files, await bench.check(await bench.open(files), await bench.exportOf(page(120))))).toEqual(page(120));
});

test('a veil is mended over a photo whose box keeps another width, and a right one is not reported', async ({ bench }) => {
  const page = async (alpha: number, column: number) => ({
    ...site(
      '<main><h1>Insights</h1><header></header></main>',
      `main { display: grid; grid-template-columns: ${column}px 1fr; margin: 40px }\n` +
        'header { position: relative; height: 240px; background: url(p.png) center / cover }\n' +
        `header::before {\n  content: "";\n  position: absolute;\n  inset: 0;\n  background: rgba(40, 0, 80, ${alpha});\n}\n`,
    ),
    'p.png': await photo(3).blur(4).png().toBuffer(),
  });
  const design = await bench.exportOf(await page(0.6, 160));
  const right = await bench.check(await bench.open(await page(0.6, 172)), design, { diagnosis: false });
  const wrong = await bench.check(await bench.open(await page(0.3, 172)), design);

  expect(summaries(right).join()).not.toContain('another image');
  expect(wrong.patches.map(({ suggested }) => suggested)).toContainEqual(expect.stringMatching(/^rgba\(.*, 0\.(58|6|62)\)$/));
});

test('a padding that is gone does not come back as a huge line height', async ({ bench }) => {
  const page = (padding: string) =>
    site(
      '<p>Orders</p><footer><div class="note">All rights reserved</div></footer>',
      `footer {\n${padding}  background: #eee;\n}\n.note {\n  line-height: 1;\n}\n`,
    );
  const result = await bench.check(await bench.open(page('')), await bench.exportOf(page('  padding: 32px 0;\n')));

  expect(result).toMatchObject({ fixedByPatches: true, patches: [{ property: expect.stringMatching(/^padding/) }] });
});

test('a heading that starts with a short word gets a size at which it breaks, and then its line height', async ({ bench }) => {
  const page = (size: number, leading: number) =>
    site(
      '<h1>The free admin template for teams</h1><p>Start today</p>',
      `h1 {\n  margin: 24px;\n  font-size: ${size}px;\n  line-height: ${leading};\n  text-align: center;\n  letter-spacing: -1.5px;\n}\n`,
    );
  const files = page(28, 1.4);

  expect(patched(files, await bench.check(await bench.open(files), await bench.exportOf(page(56, 1))))).toEqual(page(56, 1));
});

test("a wrapper's width is mended in whole pixels, though the columns in it end between pixels", async ({ bench }) => {
  const page = (side: number, foot: number) =>
    site(
      `<main><h1>Plans</h1><div class="row">${times(3, (at) => `<div class="tier"><b>Plan ${at}</b><a>Choose</a></div>`)}</div></main><p>Terms</p>`,
      `main {\n  margin-left: ${side}px;\n}\n.row { display: flex; gap: 16px }\n.tier { flex: 1; padding: 16px; border: 1px solid #999 }\n` +
        `a { display: block; text-align: center; border: 1px solid #999 }\np {\n  margin: ${foot}px 0;\n}\n`,
    );
  const files = page(96, 20);

  expect(patched(files, await bench.check(await bench.open(files), await bench.exportOf(page(80, 16))))).toEqual(page(80, 16));
});

test("a bar that should let a photo through does not get the photo's mean colour", async ({ bench }) => {
  const page = async (fill: string) => ({
    ...site(
      '<nav>Studio</nav><header></header>',
      `nav {\n  position: absolute;\n  inset: 0 0 auto;\n  padding: 24px;\n  color: #fff;\n  background-color: ${fill};\n}\n` +
        'header { height: 300px; background: url(p.png) center / cover }\n',
    ),
    'p.png': await photo(1).linear(0.08, 50).png().toBuffer(),
  });
  const result = await bench.check(await bench.open(await page('#15191d')), await bench.exportOf(await page('transparent')));

  expect(result).toMatchObject({ fixedByPatches: true, patches: [{ suggested: 'transparent' }] });
});

test("a dependency's padding is one difference with no patch, and what it has pushed along is left alone", async ({ bench }) => {
  const page = (padding: number, colour: string) => ({
    ...site(
      `<form>${['name', 'mail', 'note'].map((name) => `<div class="field ${name}">Your ${name}</div>`).join('')}</form><p class="terms">Terms apply</p>`,
      `.terms {\n  margin: 16px;\n  color: ${colour};\n}\n`,
      '<link rel="stylesheet" href="/vendor/kit.css">',
    ),
    'vendor/kit.css': `.field { margin: 16px; padding: ${padding}px 12px; border: 1px solid #999 }\n`,
  });
  const result = await bench.check(await bench.open(page(6, '#aa2222')), await bench.shoot(page(20, '#2222aa')));

  expect(result).toMatchObject({ fixedByPatches: false, patches: [{ file: 'site.css', suggested: '#2222aa' }] });
  expect(result.regions).toHaveLength(2);
  expect(result.regions.find(({ kind }) => kind === 'spacing')).toMatchObject({
    summary: expect.stringContaining('vertical padding 6px; the design has 20px'),
    notes: [expect.stringContaining('which is not edited'), expect.stringContaining('checked with this change made')],
  });
});
