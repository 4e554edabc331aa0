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
