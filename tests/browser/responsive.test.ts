import { checkResponsive, describeResponsive } from '../../src/responsive/index.js';
import { expect, test } from '../support/index.js';

const viewports = [{ width: 400 }, { width: 1280 }];
const narrow = (css: string) => `<style>@media (max-width: 600px) { ${css} }</style>`;
const html = (body: string) => `<!doctype html><style>body { margin: 0; font: 16px/1.5 sans-serif }</style>${body}`;
const LONG = 'Words that go on for longer than a phone is wide, and then some more';
const NAV = '<nav id="nav"><a href="/a">Products</a> <a href="/b">Pricing</a></nav>';
const CARDS = `<style>.row { display: flex; gap: 9px } .card { flex: 1; background: #eee }</style>
  <div class="row"><div class="card" id="a">One</div><div class="card" id="b">Two</div><div class="card" id="c">Three</div></div>`;

const broken: Record<string, [string, string]> = {
  'a fixed width': ['<main><div id="a" style="width: 500px"><p>Text</p></div></main>', 'overflow #a'],
  'a right-to-left page': ['<body dir="rtl"><div id="a" style="width: 500px">Text</div>', 'overflow #a'],
  'an unbreakable line': [`<p id="a" style="white-space: nowrap">${LONG}</p>`, 'overflow #a'],
  'a pseudo-element': [
    '<style>#a::after { content: ""; display: block; width: 500px; height: 9px }</style><p id="a">A',
    'overflow #a',
  ],
  'overflow hidden on the body': [`<body style="overflow-x: hidden"><p id="a" style="width: 700px">${LONG}</p>`, 'overflow #a'],
  'a field cut off by its card': ['<div style="overflow: hidden"><input id="a" style="width: 500px"></div>', 'overflow #a'],
  'a hidden heading in a card that stays': [
    '<div style="background: #eee; padding: 9px"><h2 id="a">Earnings</h2></div>' + narrow('#a { display: none }'),
    'vanished #a',
  ],
  'a label that outgrows its button': [
    '<div id="a" style="width: 20%; background: #eee; white-space: nowrap">Continue to checkout</div>',
    'overflow #a',
  ],
  'text that outgrows a fixed height': [
    `<div id="b" style="height: 24px; background: #eee"><p id="a" style="margin: 0">${LONG}</p></div>`,
    'overflow #a #b',
  ],
  'text on text': [
    '<p id="a">A title that is fairly long</p><b id="b" style="position: absolute; top: 16px; right: 250px">Sale</b>',
    'overlap #a #b',
  ],
  'an image wider than its column': [
    '<div style="display: flex"><div style="width: 30%"><canvas id="a"></canvas></div><p id="b">Beside it</p></div>',
    'overlap #a #b',
  ],
  'a pinned header that wraps': [
    `<header id="a" style="position: fixed; top: 0; background: #eee">${LONG}</header><p id="b" style="margin-top: 26px">Welcome</p>`,
    'overlap #a #b',
  ],
  'a card out of its column': [CARDS + narrow('.row { display: block } #b { margin-left: 12px }'), 'misalignment #b #a'],
  'a first card out of its row': [CARDS + narrow('#a { margin-top: 8px }'), 'misalignment #a #b'],
  'a hidden call to action': [
    '<main><h1>Shop</h1><button id="a">Buy</button></main>' + narrow('#a { display: none }'),
    'vanished #a',
  ],
  'a column squeezed to nothing': [
    '<div style="display: flex"><p style="flex: 0 0 400px">Main</p><p id="a" style="overflow: hidden">Price</p></div>',
    'vanished #a',
  ],
  'a menu with no button': [`<header><b>Shop</b>${NAV}</header>${narrow('nav { display: none }')}`, 'vanished #nav'],
  'a fault in a shadow root': [
    '<div></div><script>document.querySelector("div").attachShadow({ mode: "open" }).innerHTML = `<p id=a style=width:500px>A`</script>',
    'overflow #a',
  ],
};

const sound: Record<string, string> = {
  'a menu behind a button': `<header><b>Shop</b>${NAV}<button hidden>☰</button></header>${narrow('nav { display: none } button { display: block }')}`,
  'a drawer': `<button aria-expanded="false">Menu</button>${NAV}${narrow('nav { position: fixed; left: 100%; width: 200px }')}`,
  'a hiding class': `<p>Hello <span class="hidden md:inline">there</span></p>${narrow('.hidden { display: none }')}`,
  'a table swapped for a list': `<div><table><td>Wide</table><p hidden>Narrow</p></div>${narrow('table { display: none } p { display: block }')}`,
  'a button without its caption': `<button><svg width="9" height="9"></svg><span>Save</span></button>${narrow('span { display: none }')}`,
  'a scrolling table': `<div style="overflow-x: auto"><table style="width: 900px"><td>${LONG}<td>End</table></div>`,
  'an ellipsis': `<p style="white-space: nowrap; overflow: hidden; text-overflow: ellipsis"><a href="/">${LONG}</a> <b>end</b></p>`,
  'a track of slides': `<div style="overflow: hidden"><div style="display: flex; transform: translateX(0)">
    ${['First', 'Second', 'Third'].map((word) => `<p style="flex: 0 0 350px">${word} of the quotes</p>`).join('')}</div></div>`,
  'a caption on a picture, and a tight heading': `<h1 style="line-height: 0.9">${LONG} <i>${LONG}</i></h1>
    <div style="position: relative"><canvas></canvas><p style="position: absolute; top: 0">Caption</p></div>`,
  'a cookie banner and a skip link': `<a href="#m" style="position: absolute; left: -999px">Skip</a><p>${LONG.repeat(40)}</p>
    <div style="position: fixed; bottom: 0; background: #eee">${LONG}</div>`,
  'an open dropdown': `<p>${LONG}</p><ul style="position: absolute; top: 0; background: #fff"><li>Choice</ul>`,
  'a staggered row': `${CARDS}<style>#b { margin-top: 16px }</style>${narrow('.row { display: block }')}`,
  'wrapping tags': `<div style="display: flex; flex-wrap: wrap; justify-content: center">
    ${LONG.split(' ')
      .map((word) => `<b style="padding: 9px 50px">${word}</b>`)
      .join('')}</div>`,
};

test('names each kind of fault, at the width where it shows', async ({ page }) => {
  for (const [name, [body, fault]] of Object.entries(broken)) {
    await page.setContent(html(body));
    const result = await checkResponsive(page, { viewports });
    const found = result.viewports.map(({ faults }) =>
      faults.map(({ kind, selector, other }) => `${kind} ${selector} ${other ?? ''}`.trim()),
    );
    expect.soft(found, name).toEqual([[fault], []]);
  }
});

test('accepts what pages do on purpose', async ({ page }) => {
  for (const [name, body] of Object.entries(sound)) {
    await page.setContent(html(body));
    expect
      .soft(
        (await checkResponsive(page, { viewports })).viewports.flatMap(({ faults }) => faults),
        name,
      )
      .toEqual([]);
  }
});

test('words a result, honours `ignore`, and leaves the page as found', async ({ page }) => {
  await page.setContent(html(`<div id="a" style="width: 500px; height: 3000px">Wide</div>${narrow('p { color: red }')}`));
  await page.evaluate('scrollTo(0, 700)');
  expect(describeResponsive(await checkResponsive(page))).toBe(
    [
      'page has layout faults at 390px\n',
      'At 390×720:',
      '  overflow: #a ("Wide") reaches 110px past the viewport, so the page scrolls sideways\n',
      "The page's breakpoints: @media (max-width: 600px)",
    ].join('\n'),
  );
  expect(await page.evaluate('[innerWidth, scrollY]')).toEqual([1280, 700]);
  expect((await checkResponsive(page, { viewports, ignore: [page.locator('#a')] })).status).toBe('match');
});

test('an error page and a wrong option are errors', async ({ page, serve }) => {
  await page.goto((await serve({})).url);
  await expect(checkResponsive(page)).rejects.toThrow('answered HTTP 404');
  expect(page.viewportSize()?.width).toBe(1280);
  await expect(checkResponsive(page, { viewport: [] } as never)).rejects.toThrow('Did you mean "viewports"?');
});
