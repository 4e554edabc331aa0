import { expect, patched, photo, site, summaries, test, times } from './bench.js';

test('repairs both stops of a veil over a photo, and leaves the text on it alone', async ({ bench }) => {
  const hero = (veil: string) =>
    site(
      '<header><h1>Your favourite place</h1></header>',
      `header {\n  padding: 80px;\n  color: #fff;\n  background: linear-gradient(${veil}, ${veil}), url(p.png);\n}\n`,
    );
  const picture = { 'p.png': await photo(2).png().toBuffer() };
  const design = await bench.shoot({ ...hero('rgba(92, 77, 66, 0.8)'), ...picture });
  const files = hero('rgba(140, 115, 85, 0.8)');
  const result = await bench.check(await bench.open({ ...files, ...picture }), design);

  expect(result.regions, summaries(result).join('\n')).toHaveLength(1);
  expect(patched(files, result)['site.css']).toMatch(
    /linear-gradient\((rgba\(9[123], 7[678], 6[567], 0\.8\)), \1\), url\(p\.png\)/,
  );
});

test('gives its colour back to an empty layer over a photo', async ({ bench }) => {
  const hero = (fill: string) =>
    site(
      '<header><h1>Your favourite place</h1></header>',
      `header {\n  position: relative;\n  padding: 80px;\n  background: url(p.png);\n}\nh1 {\n  position: relative;\n}\nheader::before {\n  content: "";\n  position: absolute;\n  inset: 0;\n  opacity: 0.5;\n${fill}}\n`,
    );
  const picture = { 'p.png': await photo(2).linear(0.15, 170).png().toBuffer() };
  const design = await bench.shoot({ ...hero('  background-color: #000;\n'), ...picture });
  const result = await bench.check(await bench.open({ ...hero(''), ...picture }), design);

  expect(result.patches).toMatchObject([{ property: 'background-color', reach: { selector: 'header::before' } }]);
  expect(result.fixedByPatches).toBe(true);
});

test('takes two lines that the design sets closer together for a line height, not for other text', async ({ bench }) => {
  const badge = (height: number) =>
    site(
      '<div class="name">Shipping agency pages</div><div class="role">Admin</div>',
      `body {\n  background: #1a2332;\n}\n.name {\n  line-height: 14px;\n  color: #fff;\n}\n.role {\n  font-size: 11px;\n  line-height: ${height}px;\n  color: #64748b;\n}\n`,
    );
  const result = await bench.check(await bench.open(badge(20)), await bench.shoot(badge(14)));

  expect(summaries(result)).toEqual([expect.stringMatching(/line-height 20px; the design has 1[45]px/)]);
});

test('keeps an edit that brings another mistake to light', async ({ bench }) => {
  const page = (margin: number, fill: string) =>
    site(
      '<section><h2>Contact us</h2><p>We answer within a day</p></section><p>All rights reserved</p>',
      `section {\n  padding: 40px;\n  color: #fff;\n  background: url(p.png) no-repeat center;\n  background-color: ${fill};\n}\nh2 {\n  margin-bottom: ${margin}px;\n}\n`,
    );
  const picture = { 'p.png': await photo(3, 60, 40).png().toBuffer() };
  const design = await bench.shoot({ ...page(16, '#212529'), ...picture });
  const files = page(32, '#2d2f2e');
  const result = await bench.check(await bench.open({ ...files, ...picture }), design);

  expect(patched(files, result)).toEqual(page(16, '#212529'));
});

test('does not recolour a gradient whose angle is what differs', async ({ bench }) => {
  const banner = (angle: number) =>
    site(
      '<h1>Sale</h1><div></div>',
      `div {\n  height: 200px;\n  background: linear-gradient(${angle}deg, #d10a42, #0041ca);\n}\n`,
    );
  const result = await bench.check(await bench.open(banner(90)), await bench.exportOf(banner(130)));

  expect(result).toMatchObject({ status: 'diff', patches: [] });
  expect(summaries(result).join()).not.toContain('gradient colour');
});

test('gives no patch at all to a page that was built before its source changed', async ({ bench, makeFolder }) => {
  const sheet = (padding: number, colour: string) => `header {\n  padding: ${padding}px;\n}\np {\n  color: ${colour};\n}\n`;
  const map = { version: 3, sources: ['source.css'], mappings: 'AAAA;EACE;AACF;AACA;EACE' };
  const built = (css: string) => ({
    ...site('<header><h1>Orders</h1></header><p>Nothing is due</p>', `${css}/*# sourceMappingURL=site.css.map */`),
    'site.css.map': JSON.stringify(map),
  });
  const files = built(sheet(16, '#cc0000'));
  const repoRoot = makeFolder({ ...files, 'source.css': sheet(32, '#cc0000') });
  const result = await bench.check(await bench.open(files), await bench.shoot(built(sheet(32, '#000000'))), { repoRoot });

  expect(result).toMatchObject({ status: 'diff', patches: [] });
  expect(result.trace.warnings.join()).toContain('source.css:2 says 32px, but the page was built with 16px');
});

for (const radius of [6, 8, 16]) {
  test(`reads a radius of ${radius}px from an export whose boxes lie between pixels`, async ({ bench }) => {
    const page = (px: number, shift: number) =>
      site(
        '<h1>Plans</h1><a>Choose this plan</a>',
        `a {\n  display: block;\n  width: 200px;\n  margin: 24px;\n  padding: 16px;\n  color: #fff;\n  background: #4f46e5;\n  translate: ${shift}px ${shift}px;\n  border-radius: ${px}px;\n}\n`,
      );
    const result = await bench.check(await bench.open(page(0, 0)), await bench.exportOf(page(radius, 0.5)));

    expect(result.patches).toMatchObject([{ suggested: `${radius}px` }]);
  });
}

test('a faint page background is repaired where shadows fall on most of it', async ({ bench }) => {
  const html = `<main><h1>Sales</h1><div class="row">${'<div class="tile">Total</div>'.repeat(3)}</div></main>`;
  const css = `main {
  padding: 16px;
  background: #f8f9fc;
}
.row { display: flex; gap: 16px; }
.tile { flex: 1; height: 240px; background: #fff; box-shadow: 0 2px 28px rgba(58, 59, 69, 0.3); }
`;
  const files = site(html, css.replace('#f8f9fc', '#eceff7'));
  const result = await bench.check(await bench.open(files), await bench.shoot(site(html, css)));

  expect(patched(files, result)['site.css']).toBe(css);
});

test('a margin that every section lacks is put back with one patch', async ({ bench }) => {
  const html = ['Work', 'Team', 'Prices', 'Contact']
    .map((name) => `<section><h2>${name}</h2><div class="panel">All about ${name}</div></section>`)
    .join('');
  const css = `h2 {
  margin: 0;
  padding-bottom: 64px;
}
section { padding: 40px; }
.panel { height: 200px; background: #dbeafe; }
`;
  const design = await bench.shoot(site(html, css));
  const files = site(html, css.replace('  padding-bottom: 64px;\n', ''));
  const result = await bench.check(await bench.open(files), design);

  expect(result.patches).toHaveLength(1);
  expect(summaries(await bench.check(await bench.open(patched(files, result)), design, { diagnosis: false }))).toEqual([]);
});

test('darkens a layer over a photo to what the design shows', async ({ bench }) => {
  const hero = (alpha: number) =>
    site(
      '<header><div class="shade"></div></header><p>Open every day of the week</p>',
      `header {\n  position: relative;\n  height: 240px;\n  background: url(p.png);\n}\n.shade {\n  position: absolute;\n  inset: 0;\n  background-color: rgba(0, 0, 0, ${alpha});\n}\n`,
    );
  const picture = { 'p.png': await photo(2).png().toBuffer() };
  const files = hero(0.2);
  const result = await bench.check(await bench.open({ ...files, ...picture }), await bench.shoot({ ...hero(0.6), ...picture }));

  expect(patched(files, result)).toEqual(hero(0.6));
});

test('finds a smaller size with wide spacing, where the page has the same width from its size alone', async ({ bench }) => {
  const label = (size: number, spacing: number) =>
    site(
      '<h1>Perfume</h1><p class="label">FLORAL AND SOLAR NOTES</p>',
      `.label {\n  font-size: ${size}px;\n  letter-spacing: ${spacing}px;\n}\n`,
    );
  const files = label(16, 0);
  const result = await bench.check(await bench.open(files), await bench.exportOf(label(14, 2)));

  expect(patched(files, result)).toEqual(label(14, 2));
});

test('takes labels that are a pixel off in their buttons for a line height, and adds no padding', async ({ bench }) => {
  const buttons = (ratio: number) =>
    site(
      times(3, (at) => `<a class="button">Message ${at}</a>`),
      `.button {\n  display: inline-flex;\n  align-items: center;\n  height: 28px;\n  padding: 0 12px;\n  font-size: 12px;\n  line-height: ${ratio};\n  background: #e0e7ff;\n}\n`,
    );
  const result = await bench.check(await bench.open(buttons(1.25)), await bench.shoot(buttons(1)));

  expect(result).toMatchObject({ fixedByPatches: true, patches: [{ property: 'line-height' }] });
});

test('repairs the fill of like boxes, though photos cover all but one', async ({ bench }) => {
  const stops = (fill: string) =>
    site(
      `${times(4, () => '<div class="stop"><img src="p.png"></div>')}<div class="stop"></div>`,
      `.stop {\n  float: left;\n  width: 90px;\n  height: 90px;\n  border: 7px solid #e9ecef;\n  background: ${fill};\n}\nimg {\n  display: block;\n  width: 100%;\n  height: 100%;\n}\n`,
    );
  const picture = { 'p.png': await photo(2).png().toBuffer() };
  const files = stops('#cfa213');
  const design = await bench.shoot({ ...stops('#ffc800'), ...picture });

  expect(patched(files, await bench.check(await bench.open({ ...files, ...picture }), design))).toEqual(stops('#ffc800'));
});

test("repairs a token at its definition, though it also colours a table's collapsed lines", async ({ bench }) => {
  const order = (line: string) =>
    site(
      `<h1>Order</h1><table>${times(4, (at) => `<tr><td>Item number ${at}</td><td>Shipped</td></tr>`)}</table><footer>Paid in full</footer>`,
      `:root {\n  --line: ${line};\n}\ntable {\n  width: 300px;\n  margin: 16px;\n  border-collapse: collapse;\n}\ntr {\n  border-bottom: 1px solid var(--line);\n}\nfooter {\n  padding: 16px;\n  border-top: 1px solid var(--line);\n}\n`,
    );
  const files = order('#b5c1d8');
  const result = await bench.check(await bench.open(files), await bench.shoot(order('#e5e7eb')));

  expect(patched(files, result)).toEqual(order('#e5e7eb'));
});
