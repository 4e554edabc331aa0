import { describePatch } from '../../../src/engine/message.js';
import { expect, jpegOf, patched, photo, site, summaries, test, times } from './bench.js';

for (const [layout, reset, added] of [
  ['over several lines', 'h1,\nh2,\nh3 {\n  margin: 16px;\n}', '\n\nh1 {\n  font-size: 40px;\n}'],
  ['on one line', 'h1, h2, h3 { margin: 16px; }', '\nh1 { font-size: 40px; }'],
  ['with CRLF and tabs', 'h1, h2, h3 {\r\n\tmargin: 16px;\r\n}', '\r\n\r\nh1 {\r\n\tfont-size: 40px;\r\n}'],
]) {
  test(`a size gets a rule of its own after a reset's list of tags that is written ${layout}`, async ({ bench }) => {
    const page = (css: string) => site('<h1>Common questions</h1><p>Ask us anything about your order.</p>', css);
    const files = page(reset);
    const result = await bench.check(await bench.open(files), await bench.shoot(page(reset + added)));

    expect(patched(files, result)).toEqual(page(reset + added));
    expect(result.patches).toMatchObject([{ reach: { selector: 'h1', elements: 1 } }]);
    expect(describePatch(result.patches[0])).toContain('add h1 { font-size: 40px }');
  });
}

test('a rule that two texts share is not changed for one, where the other is wrong the other way', async ({ bench }) => {
  const page = (lead: string, small: string) =>
    site(
      '<main><p>Subscribe and get notified</p></main><footer><p>All rights are reserved by their owners</p></footer>',
      `p {\n  margin: 40px;\n  font-size: ${lead};\n}\nfooter p {\n  color: #555;\n${small}}\n`,
    );
  const files = page('18px', '');
  const design = page('24px', '  font-size: 12px;\n');
  const result = await bench.check(await bench.open(files), await jpegOf(bench, design));

  expect(patched(files, result)).toEqual(design);
});

test('the height of rows is mended with their padding, not with a line height', async ({ bench }) => {
  const page = (padding: number, gap: number) =>
    site(
      `<h1>Questions</h1>${times(4, (at) => `<div class="row">How long does delivery number ${at} take?</div>`)}`,
      `h1 {\n  margin: ${gap}px 24px;\n}\n.row {\n  padding: ${padding}px 24px;\n  line-height: 20px;\n}\n`,
    );
  const files = page(12, 16);
  const result = await bench.check(await bench.open(files), await jpegOf(bench, page(24, 32)));

  expect(patched(files, result)).toEqual(page(24, 32));
});

test('faint fields are followed through a JPEG, each to its own place', async ({ bench }) => {
  const form = (height: number, gap: number) =>
    site(
      `<h1>Create your account</h1><form>${times(4, () => '<div class="field"></div>')}</form><p>Terms apply to every order</p>`,
      `form {\n  display: grid;\n  gap: ${gap}px;\n  margin: 24px;\n}\n.field {\n  height: ${height}px;\n  border: 1px solid #dedede;\n}\n`,
    );
  const files = form(40, 12);
  const result = await bench.check(await bench.open(files), await jpegOf(bench, form(48, 20)));

  expect(patched(files, result)).toEqual(form(48, 20));
});

test('the side of a photo is found under another tint', async ({ bench }) => {
  const banner = async (width: number, red: number) => ({
    ...site(
      '<div class="photo"></div><h1>Insights for your shop</h1>',
      `body {\n  color: #fff;\n  background: #1c1938;\n}\n.photo {\n  width: ${width}px;\n  height: 160px;\n  margin: 24px;\n  background: url(p.png);\n}\n`,
    ),
    'p.png': await photo(1).linear([0.2, 0.1, 0.2], [red, 40, red]).png().toBuffer(),
  });
  const result = await bench.check(await bench.open(await banner(224, 190)), await jpegOf(bench, await banner(208, 90)));

  expect(result.patches).toMatchObject([{ property: 'width', suggested: '208px' }]);
});

test('a card that has lost its padding gets it back in one declaration', async ({ bench }) => {
  const plans = (padding: string) =>
    site(
      times(2, (at) => `<div class="plan"><b>Plan ${at}</b><p>Everything in the smaller plan, and a named contact</p></div>`),
      `.plan {\n  float: left;\n  box-sizing: border-box;\n  width: 260px;\n  margin: 16px;\n  border: 1px solid #999;\n${padding}}\n`,
    );
  const files = plans('');
  const result = await bench.check(await bench.open(files), await bench.shoot(plans('  padding: 24px;\n')));

  expect(patched(files, result)).toEqual(plans('  padding: 24px;\n'));
});

test('a flex item that has shrunk is mended from the width that was written', async ({ bench }) => {
  const row = (width: number) =>
    site(
      '<form><div class="field">Your address</div><div class="send">Notify me</div></form>',
      `form {\n  display: flex;\n  margin: 20px;\n}\n.field {\n  width: 100%;\n  background: #eee;\n}\n.send {\n  width: ${width}px;\n  background: #c7d2fe;\n}\n`,
    );
  const files = row(320);
  const result = await bench.check(await bench.open(files), await bench.shoot(row(240)));

  expect(summaries(result)).toEqual(['<div class="send"> has width 320px; the design has 240px']);
  expect(patched(files, result)).toEqual(row(240));
});

test('a wrong word that moves its row by part of a pixel gets no patch', async ({ bench }) => {
  const nav = (word: string) =>
    site(
      `<nav><a>${word}</a><a>Pricing</a><a>Contact</a></nav>`,
      'nav {\n  display: flex;\n  gap: 20px;\n  justify-content: center;\n  text-rendering: geometricPrecision;\n}\n',
    );
  const result = await bench.check(await bench.open(nav('Fserutae')), await bench.shoot(nav('Features')));

  expect(result).toMatchObject({ patches: [], regions: [{ kind: 'text' }] });
});

test("a variable that holds only a shadow's colour is not given a whole shadow", async ({ bench }) => {
  const page = (shadow: string) =>
    site(
      times(2, (at) => `<div class="card">Card number ${at}</div>`),
      `:root {\n  --shade: rgba(0, 0, 0, 0.3);\n}\n.card {\n  margin: 60px;\n  padding: 24px;\n  background: #fff;\n  box-shadow: ${shadow};\n}\n`,
    );
  const files = page('0 12px 24px var(--shade)');
  const result = await bench.check(await bench.open(files), await bench.shoot(page('0 1px 2px rgba(0, 0, 0, 0.1)')));

  expect(result.patches).toMatchObject([{ property: 'box-shadow', reach: { selector: '.card' } }]);
  expect(patched(files, result)['site.css']).toContain('--shade: rgba(0, 0, 0, 0.3);');
});

test('a page at another scale than its JPEG has nothing painted over in the colour behind it', async ({ bench }) => {
  const page = (zoom: number) =>
    site(
      '<h1>Build a community</h1><p>Give your users a voice</p><a class="button">Register</a><div class="field"></div>',
      `body {\n  zoom: ${zoom};\n  padding: 12px;\n  font-size: 10px;\n  color: #fff;\n  background: #674baf;\n}\n.button {\n  padding: 8px 40px;\n  color: #674baf;\n  background: #fff;\n}\n.field {\n  height: 20px;\n  margin-top: 16px;\n  border: 1px solid #fff;\n}\n`,
    );
  const result = await bench.check(await bench.open(page(1)), await jpegOf(bench, page(2.6)));

  expect(result.status).toBe('diff');
  expect(result.patches.map(({ property }) => property).filter((name) => /color|background|border/.test(name))).toEqual([]);
});

test('a text gets a narrower rule where the rule for its tag is right elsewhere', async ({ bench }) => {
  const page = (added: string) =>
    site(
      '<main><p>Subscribe and get notified</p></main><footer><p>All rights are reserved by their owners</p></footer>',
      `p {\n  margin: 40px;\n  font-size: 14px;\n}${added}\n`,
    );
  const [files, design] = [page(''), page('\n\nmain p {\n  font-size: 20px;\n}')];
  const result = await bench.check(await bench.open(files), await bench.shoot(design));

  expect(patched(files, result)).toEqual(design);
  expect(result.patches).toMatchObject([{ reach: { selector: 'main p', elements: 1 } }]);
});

test('a smaller size with a wider spacing is found in a JPEG', async ({ bench }) => {
  const page = (size: number, spacing: number) =>
    site('<h1>COMING SOON</h1>', `h1 {\n  margin: 40px;\n  font-size: ${size}px;\n  letter-spacing: ${spacing}px;\n}\n`);
  const files = page(44, 5);
  const result = await bench.check(await bench.open(files), await jpegOf(bench, page(40, 11)));

  expect(patched(files, result)).toEqual(page(40, 11));
});

test('against a JPEG, corners that differ are mended in pairs or not at all', async ({ bench }) => {
  const page = (top: number, foot = '') =>
    site(
      '<div>Sedans for the city</div>',
      `div {\n  margin: 40px;\n  padding: 40px;\n  color: #fff;\n  background: #123;\n${foot}` +
        `  border-top-left-radius: ${top}px;\n  border-top-right-radius: ${top}px;\n}\n`,
    );
  const mended = async (files: ReturnType<typeof page>, design: typeof files) =>
    patched(files, await bench.check(await bench.open(files), await jpegOf(bench, design)));

  expect(await mended(page(20), page(8))).toEqual(page(8));
  expect(await mended(page(12), page(12, '  border-radius: 8px;\n'))).toEqual(page(12));
});

test('against an export, one of two wrong corners is not mended alone', async ({ bench }) => {
  const page = (foot: string) =>
    site(
      '<div>Sedans for the city</div>',
      `div {\n  margin: 40px;\n  padding: 40px;\n  color: #fff;\n  background: #123;\n${foot}}\n`,
    );
  const design = page('  border-radius: 0 0 6px 6px;\n');
  const result = await bench.check(await bench.open(page('')), await bench.exportOf(design));

  expect(result.fixedByPatches).toBe(false);
  expect(summaries(result)).toEqual([expect.stringContaining('corner radius 0px; the design has 6px')]);
  expect(result.patches).toEqual([]);
});
