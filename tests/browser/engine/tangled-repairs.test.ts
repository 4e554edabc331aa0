import { expect, patched, photo, site, summaries, test } from './bench.js';

const times = (count: number, make: (at: number) => string) => Array.from({ length: count }, (_, at) => make(at)).join('\n');
const ICON = '<svg class="icon" viewBox="0 0 24 24"><path fill="currentColor" d="M3 21l5-18h4l9 12-6 6-3-9-4 9z"/></svg>';

/** The markup, the right styles, and the mistake in them. */
const CASES: Record<string, [html: string, css: string, right: string, wrong: string]> = {
  "a textarea's padding": [
    '<h1>Contact us</h1><textarea class="note">Leave the parcel next door</textarea>',
    '.note {\n  box-sizing: border-box;\n  width: 300px;\n  height: 90px;\n  padding: 8px 12px;\n  font: inherit;\n}\n',
    'padding: 8px',
    'padding: 16px',
  ],
  'the padding of a field with an icon over it': [
    `<h1>Sign in</h1><div class="group">${ICON}<input class="field" value="orders@example.com"></div>`,
    '.icon {\n  position: absolute;\n  width: 16px;\n  margin: 10px;\n}\n.field {\n  box-sizing: border-box;\n  width: 320px;\n  height: 36px;\n  padding-left: 36px;\n  font: inherit;\n}\n',
    'left: 36px',
    'left: 52px',
  ],
  "a placeholder that takes a share of its field's colour": [
    '<h1>Write to us</h1><input class="field" placeholder="Your message goes here">',
    '::placeholder {\n  color: color-mix(in srgb, currentcolor 50%, transparent);\n}\n.field {\n  width: 320px;\n  font: inherit;\n  color: var(--text);\n}\n:root {\n  --text: #1e3a8a;\n}\nh1 {\n  color: var(--text);\n}\n',
    'color: var(--text)',
    'color: #f87171',
  ],
  'a label that moved within its button': [
    '<h1>Business</h1><a class="choose">Choose this plan</a>',
    '.choose {\n  display: block;\n  width: 260px;\n  margin: 40px;\n  padding: 12px;\n  color: #fff;\n  background: #3758f9;\n  text-align: center;\n}\n',
    'center',
    'left',
  ],
  'icons that inherit a colour as dark as their background': [
    `<h1>Follow us</h1>${times(3, () => `<a href="#">${ICON}</a>`)}`,
    'body {\n  background: #0c1524;\n}\nh1 {\n  color: #fff;\n}\n.icon {\n  width: 32px;\n  color: #fff;\n  margin: 12px;\n}\n',
    '  color: #fff;\n  margin',
    '  margin',
  ],
  'a line height that is off by part of a pixel on each line': [
    times(4, (at) => `<h2>Entry ${at} of the log</h2><p class="text">${'The courier signed for the parcel. '.repeat(2)}</p>`),
    'h2 {\n  margin: 8px 0 0;\n  font-size: 16px;\n}\n.text {\n  width: 160px;\n  margin: 0;\n  font-size: 12.5px;\n  line-height: 1.5;\n}\n',
    '1.5',
    '1.75',
  ],
  'a faint fill under a large drawing': [
    `<div class="card"><p>How long does delivery take?</p></div>
    <svg class="wave" width="600" height="300"><path d="M0 280q300-60 600 0" fill="none" stroke="#93c5fd"/></svg>`,
    'body {\n  background: #dbeafe;\n}\n.card {\n  margin: 24px;\n  padding: 24px;\n  background: #fff;\n}\n.wave {\n  position: absolute;\n  top: 0;\n}\n',
    '#fff',
    '#f3f4f6',
  ],
  'a gap that shows first in what is centred beside it': [
    '<nav><b>Orders</b><i>Search everything</i><span class="tools"><a class="docs"><u>Read</u><u>the docs</u></a></span></nav>',
    'nav {\n  display: flex;\n  justify-content: space-between;\n  padding: 24px;\n}\n.docs {\n  display: flex;\n  gap: 6px;\n}\n',
    'gap: 6px',
    'gap: 14px',
  ],
  'the margin above a smooth picture': [
    '<h1>Our new shop</h1><img class="shot" src="p.png" width="480"><p>Open every day of the week</p>',
    '.shot {\n  display: block;\n  margin: 48px 0 64px;\n}\n',
    '48px 0',
    '66px 0',
  ],
  'a line without its background, behind the circles on it': [
    `<h1>Our story</h1><div class="timeline">${times(3, () => '<div class="stop"></div>')}</div>`,
    ':root {\n  --line: #94a3b8;\n}\n.timeline {\n  position: relative;\n}\n.timeline::before {\n  content: "";\n  position: absolute;\n  inset: 0 auto 0 28px;\n  width: 4px;\n  background-color: var(--line);\n}\n.stop {\n  position: relative;\n  width: 60px;\n  height: 60px;\n  margin-bottom: 40px;\n  background: navy;\n}\n',
    '  background-color: var(--line);\n',
    '',
  ],
  'a label in the colour of its button': [
    '<h1>Get started</h1><a class="start">Try the dashboard</a>',
    'a {\n  color: #0f766e;\n}\n.start {\n  margin: 24px;\n  padding: 12px;\n  background: #0f766e;\n  color: #fff;\n}\n',
    'color: #fff',
    'color: #0f766e',
  ],
  'a slight shadow beside a border': [
    '<div class="card">Quarterly report</div>',
    ':root {\n  --shadow-sm: 0 1px 3px rgba(0, 0, 0, 0.1), 0 1px 2px -1px rgba(0, 0, 0, 0.1);\n}\n.card {\n  margin: 40px;\n  padding: 32px;\n  border: 1px solid #e2e8f0;\n  border-radius: 16px;\n  box-shadow: var(--shadow-sm);\n}\n',
    'var(--shadow-sm)',
    'none',
  ],
  'a stop of the gradient that paints a heading': [
    '<h1>Redesigned for you</h1><p>Everything in one place</p>',
    'h1 {\n  width: 480px;\n  font-size: 48px;\n  line-height: 64px;\n  color: transparent;\n  background: linear-gradient(90deg, #f00, #000);\n  background-clip: text;\n}\n',
    '#000',
    '#303080',
  ],
  'round ends on a field that is only underlined': [
    `<h1>Write to us</h1>${times(2, () => '<div class="field">Your name</div>')}`,
    '.field {\n  margin: 24px;\n  padding: 12px;\n  border-bottom: 2px solid #475569;\n  border-radius: 0;\n}\n',
    'radius: 0',
    'radius: 10px',
  ],
  'the width of a wrapper far above what it stretches': [
    `<div class="page"><main><section><form>${times(3, (at) => `<div><p class="row">Line ${at} of the order</p></div>`)}</form></section></main></div>`,
    '.page {\n  width: 420px;\n}\nform {\n  padding: 24px;\n}\n.row {\n  padding: 8px;\n  border: 1px solid #64748b;\n}\nmain {\n  background: #e2e8f0;\n}\n',
    '420px',
    '404px',
  ],
  "a placeholder's size, beside a darker badge": [
    '<h1>Search</h1><div class="box"><input class="field" placeholder="Find a page or a command"><kbd>K</kbd></div>',
    '.box {\n  position: relative;\n}\n.field {\n  width: 320px;\n  height: 36px;\n  font-family: inherit;\n  font-size: 14px;\n}\n::placeholder {\n  color: #b4bcc8;\n}\nkbd {\n  position: absolute;\n  top: 8px;\n  left: 296px;\n  font: inherit;\n}\n',
    '14px',
    '16px',
  ],
  'the weight of a glyph in a pseudo-element': [
    '<h1>Settings</h1><a class="more">More options</a>',
    '.more {\n  display: block;\n  width: 240px;\n}\n.more::after {\n  content: "W";\n  float: right;\n  font-size: 32px;\n  font-weight: 700;\n}\n',
    '700',
    '400',
  ],
  'a dot that is oval, on an icon': [
    `<h1>Inbox</h1><div class="bell">${ICON}<span class="dot"></span></div>`,
    '.bell {\n  position: relative;\n  width: 24px;\n  margin: 24px;\n}\n.dot {\n  position: absolute;\n  top: 0;\n  right: 0;\n  width: 6px;\n  height: 6px;\n  border: 1px solid #fff;\n  border-radius: 50%;\n  background: #dc2626;\n}\n',
    'width: 6px',
    'width: 14px',
  ],
  'icons that a wrong width squeezes': [
    `<h1>Features</h1>${times(3, () => `<span class="tile">${ICON}</span>`)}`,
    '.tile {\n  display: inline-flex;\n  align-items: center;\n  justify-content: center;\n  width: 44px;\n  height: 44px;\n  background: #d1fae5;\n}\n.icon {\n  width: 22px;\n  height: 22px;\n}\n',
    'width: 22px',
    'width: 6px',
  ],
  'the size of a drawing on a photo': [
    `<header>${ICON}</header><h1>Our studio</h1>`,
    'header {\n  height: 120px;\n  padding: 20px;\n  color: #000;\n  background: url(p.png);\n}\n.icon {\n  height: 48px;\n}\n',
    '48px',
    '28px',
  ],
  'a heading so much larger that it breaks after its first word': [
    '<h1 class="title">Harbour Warehouses</h1><p>Storage by the week or by the year</p>',
    '.title {\n  width: 330px;\n  font-size: 44px;\n  line-height: 48px;\n  text-align: center;\n}\n',
    '44px',
    '26px',
  ],
  "the margin of a row's first item, which makes the row tall": [
    `<div class="row">${times(3, (at) => `<div><p class="${at ? 'other' : 'first'}">Parcel number ${at}</p></div>`)}</div><h1>Deliveries</h1>`,
    '.row {\n  display: flex;\n  gap: 16px;\n}\n.row p {\n  padding: 12px;\n  background: #e0e7ff;\n}\n.first {\n  margin-bottom: 32px;\n}\n',
    '32px',
    '48px',
  ],
  'the margin of a glyph in the middle of a button': [
    '<h1>Menu</h1><button class="toggle"></button>',
    '.toggle {\n  width: 60px;\n  height: 48px;\n  padding: 0;\n  border: 0;\n  font: inherit;\n  background: #e0e7ff;\n}\n.toggle::after {\n  content: "W";\n  margin-right: 2px;\n}\n',
    'right: 2px',
    'right: 10px',
  ],
  'an icon whose width carries it onto a label': [
    `<h1>Search</h1><div class="box">${ICON}Find a page or a command</div>`,
    '.box {\n  position: relative;\n  padding: 8px 32px;\n}\n.icon {\n  position: absolute;\n  left: 8px;\n  width: 20px;\n  height: 20px;\n}\n',
    'width: 20px',
    'width: 36px',
  ],
  'a drawing that is squeezed out of its proportions': [
    `<h1>Orders</h1><img class="logo" src="p.png"><p>Nothing is due today</p>`,
    '.logo {\n  display: block;\n  width: 120px;\n  height: 80px;\n}\n',
    'width: 120px',
    'width: 84px',
  ],
  'a round portrait that is stretched to an ellipse': [
    '<h1>Our team</h1><div class="portrait"></div>',
    '.portrait {\n  width: 120px;\n  height: 120px;\n  margin: 0 auto;\n  border-radius: 50%;\n  background: navy;\n}\n',
    'width: 120px',
    'width: 150px',
  ],
  'the gutters of a wrapper far above the text that they move': [
    `<h1>Orders</h1><main class="wrapper">${times(6, (at) => `<section><div><div><div><p class="row"><b>Order ${at}</b><i>Left at the door</i><u>Paid</u></p></div></div></div></section>`)}</main>`,
    '.wrapper {\n  background: #f1f5f9;\n  padding-left: 32px;\n  padding-right: 32px;\n}\n.row {\n  display: flex;\n  justify-content: space-between;\n}\n',
    '  padding-left: 32px;\n  padding-right: 32px;\n',
    '',
  ],
  'a margin that stretches the picture behind it': [
    '<section><p class="figure">Five million customers</p><img src="p.png"></section><h1>Contact us</h1>',
    'section {\n  position: relative;\n  padding: 40px;\n}\n.figure {\n  margin: 0 0 80px;\n}\nimg {\n  position: absolute;\n  inset: 0 0 0 50%;\n  width: 50%;\n  height: 100%;\n  object-fit: cover;\n  object-position: top;\n}\n',
    '80px',
    '96px',
  ],
  'the size of a small word close under a descender': [
    '<div class="name">Agency</div><div class="role">Admin</div>',
    'body {\n  background: #1a2332;\n}\n.name {\n  margin: 20px 20px 0;\n  font-size: 12.5px;\n  line-height: 1.2;\n  color: #fff;\n}\n.role {\n  margin: 0 20px;\n  font-size: 11px;\n  line-height: 1.2;\n  color: #7b8fa3;\n}\n',
    '11px',
    '13px',
  ],
  'a heading whose size has pushed its neighbours far away': [
    '<h1 class="title">Harbour Warehouses</h1><p>Storage by the week or by the year</p>',
    '.title {\n  width: 400px;\n  margin: 120px 0 0;\n  font-size: 64px;\n  line-height: 1.2;\n  text-align: center;\n}\n',
    '64px',
    '30px',
  ],
  'the margin above a footer whose pale text would lie on blank paper': [
    '<section class="intro"><h1>Fresh coffee</h1></section><footer>Copyright and all rights reserved</footer>',
    '.intro {\n  margin-top: 80px;\n  margin-bottom: 80px;\n  padding: 80px;\n  background: #e6a756;\n}\nfooter {\n  padding: 24px;\n  color: #f6e1c5;\n  background: #432e27;\n}\n',
    '  margin-bottom: 80px;\n',
    '',
  ],
  'a fill that shows only through the clear picture over it': [
    `<section><img src='data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 20"><circle cx="30" cy="10" r="6" fill="gold"/></svg>'></section><h1>Our figures</h1>`,
    'section {\n  background: #3758f9;\n}\nimg {\n  display: block;\n  width: 100%;\n}\n',
    '#3758f9',
    '#51a2ff',
  ],
  'the height of a picture that pushes its caption aside': [
    '<div class="row"><img class="shot" src="p.png"><p>Grow your followers</p></div>',
    '.row {\n  display: flex;\n  gap: 16px;\n  padding: 24px;\n}\n.shot {\n  height: 200px;\n}\n',
    '200px',
    '168px',
  ],
};

for (const [name, [html, css, right, wrong]] of Object.entries(CASES)) {
  test(`repairs ${name}`, async ({ bench }) => {
    const picture = { 'p.png': await photo(6).blur(4).png().toBuffer() };
    const files = site(html, css.replace(right, wrong));
    const design = await bench.exportOf({ ...site(html, css), ...picture });
    const result = await bench.check(await bench.open({ ...files, ...picture }), design);

    expect(result.regions, summaries(result).join('\n')).toHaveLength(1);
    expect(patched(files, result)['site.css'].split('\n').sort()).toEqual(css.split('\n').sort());
  });
}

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
