import { expect, patched, photo, site, summaries, test, times } from './bench.js';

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
  'the thickness of a line that a pseudo-element draws': [
    '<h1 class="title">Our story</h1><p>Founded beside the harbour</p>',
    '.title {\n  position: relative;\n  margin: 24px 24px 48px;\n}\n.title::after {\n  content: "";\n  position: absolute;\n  top: 40px;\n  left: 0;\n  width: 240px;\n  height: 4px;\n  background: #e11d48;\n}\n',
    'height: 4px',
    'height: 12px',
  ],
  "the width of a table's collapsed line": [
    `<table><tr><th>Item</th><th>State</th></tr>${times(3, (at) => `<tr><td>Item number ${at}</td><td>Shipped</td></tr>`)}</table>`,
    'table {\n  width: 400px;\n  margin: 16px;\n  border-collapse: collapse;\n}\nth {\n  padding: 8px;\n  border-bottom: 2px solid #94a3b8;\n}\n',
    '2px solid',
    '6px solid',
  ],
  'the alignment of a glyph in a round button': [
    '<h1>Menu</h1><button class="toggle"></button>',
    '.toggle {\n  width: 48px;\n  height: 48px;\n  margin: 24px;\n  padding: 0;\n  border: 0;\n  border-radius: 50%;\n  font: inherit;\n  text-align: center;\n  background: #e0e7ff;\n}\n.toggle::after {\n  content: "K";\n}\n',
    'center',
    'left',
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
