import sharp from 'sharp';
import { card, expect, photo, site, summaries, test, VIEWPORT } from './bench.js';

test.describe('differences that pixel counts miss', () => {
  test('a shade of blue, and a panel that is almost white', async ({ bench }) => {
    const page = (button: string, panel: string) =>
      site(
        '<div class="panel">Panel</div><button>Go on</button>',
        `.panel { height: 90px; background: ${panel} }\nbutton { border: 0; padding: 9px; background: ${button} }`,
      );
    const result = await bench.check(await bench.open(page('#3b82f6', '#f9fafb')), await bench.exportOf(page('#2563eb', '#fff')));

    expect(summaries(result).sort()).toEqual([
      expect.stringMatching(/<button>.*the design has #2563eb/),
      expect.stringMatching(/panel.*the design has #ffffff/),
    ]);
  });

  for (const [name, right, wrong] of [
    ['box', '.box { background: #16a34a }', '.box { background: #dc2626 }'],
    ['corner', '.tile { border-top-left-radius: 12px }', '.tile { border-top-left-radius: 0 }'],
    ['::before dot', '.item::before { background: #16a34a }', '.item::before { background: #dc2626 }'],
  ]) {
    test(`one small ${name} gives the same region on a tall page as on a short one`, async ({ bench }) => {
      const base =
        '.box { width: 12px; height: 12px } .tile { margin: 9px; height: 50px; background: navy } .item::before { content: ""; display: inline-block; width: 6px; height: 6px }\n';
      const page = (css: string, height: number) =>
        site(
          `<div class="box"></div><div class="tile"></div><p class="item">Item</p><div style="height: ${height}px"></div>`,
          base + css,
        );
      const regions = async (height: number) =>
        (await bench.check(await bench.open(page(wrong, height)), await bench.shoot(page(right, height)))).regions.map(
          ({ x, y, width, summary }) => ({ x, y, width, summary }),
        );
      const short = await regions(0);

      expect(short).toHaveLength(1);
      expect(await regions(6000)).toEqual(short);
    });
  }

  test('"18" fails against an exported "10", and "10" passes', async ({ bench }) => {
    const page = (count: string) => site(`<p>Items in your basket today</p><p>Total: ${count} things</p>`);
    const design = await bench.exportOf(page('10'));

    expect(await bench.check(await bench.open(page('10')), design)).toMatchObject({
      status: 'match',
      capture: { level: 'export' },
    });
    expect(await bench.check(await bench.open(page('18')), design)).toMatchObject({ regions: [{ kind: 'text' }], patches: [] });
  });

  test("red text is patched to the design's grey, not to the background's white", async ({ bench }) => {
    const page = (colour: string) => site('<p>Some quiet words</p>', `p { color: ${colour} }`);
    const { patches } = await bench.check(await bench.open(page('red')), await bench.shoot(page('#6b7280')));

    expect(patches.map((patch) => patch.suggested)).toEqual(['#6b7280']);
  });

  test('masks hide what they cover and nothing else', async ({ bench }) => {
    const page = (a: string, b: string) =>
      site(
        `<div id="a" style="background: ${a}"></div><div id="b" style="background: ${b}"></div><p id="veil"></p>`,
        'div { float: left; width: 50px; height: 50px } #veil { position: absolute; inset: 0; margin: 0; visibility: hidden }',
      );
    const [live, design] = [await bench.open(page('red', 'red')), await bench.shoot(page('green', 'green'))];
    const xs = async (options: object) =>
      (await bench.check(live, design, { diagnosis: false, ...options })).regions.map(({ x, width }) => [x, width]);

    expect(await xs({ ignoreRegions: [{ x: 0, y: 0, width: 50, height: 50 }] })).toEqual([[50, 50]]);
    expect(await xs({ mask: [live.locator('#b'), live.locator('#veil')] })).toEqual([[0, 50]]);
    expect(await xs({ mask: [live.locator('div')] })).toEqual([]);
    expect(await bench.check(live, design, { ignoreRegions: [{ x: 0, y: 0, ...VIEWPORT }] })).toMatchObject({
      status: 'error',
      error: expect.stringContaining('cover everything'),
    });
  });
});

test.describe('size and shift', () => {
  const rows = (padding: number, last: string, extra = '') =>
    site(
      `<header>Our shop</header>${extra}${Array.from({ length: 20 }, (_, at) => `<p class="row${at === 19 ? ' last' : ''}">Product number ${at + 1}</p>`).join('')}`,
      `header { padding: 16px 8px ${padding}px; background: #eee }\n.row { margin: 0; padding: 4px; border-bottom: 1px solid #ccc }\n.last { background: ${last} }\n.ad { height: 40px; background: gold }`,
    );

  for (const diagnosis of [undefined, false] as const) {
    test(`a tall header and a wrong last row are two regions, ${diagnosis === false ? 'without' : 'with'} diagnosis`, async ({
      bench,
    }) => {
      const result = await bench.check(await bench.open(rows(24, '#fecaca')), await bench.exportOf(rows(16, '#bbf7d0')), {
        diagnosis,
      });

      expect(summaries(result).sort()).toEqual([
        expect.stringMatching(/<header>.*8px/),
        expect.stringContaining('the design has #bbf7d0'),
      ]);
    });
  }

  test('an extra block is the region, not the height of the page', async ({ bench }) => {
    const result = await bench.check(
      await bench.open(rows(16, '#fff', '<div class="ad"></div>')),
      await bench.shoot(rows(16, '#fff')),
    );

    expect(result).toMatchObject({
      regions: [{ kind: 'extra', y: 56, height: 40, source: { element: { classes: ['ad'] } } }],
      patches: [],
    });
  });

  test('an element at half a pixel has its own size', async ({ bench }) => {
    const design = await sharp({ create: { width: 100, height: 50, channels: 3, background: 'teal' } })
      .png()
      .toBuffer();
    const box = async (height: number) =>
      (
        await bench.open(
          site('<div></div>', `div { position: absolute; top: 10.5px; width: 100px; height: ${height}px; background: teal }`),
        )
      ).locator('div');

    expect((await bench.check(await box(50), design)).status).toBe('match');
    const element = await box(50);
    expect((await bench.check(element, await element.screenshot())).status).toBe('match');
    expect(await bench.check(await box(54), design)).toMatchObject({
      regions: [{ kind: 'size' }],
      patches: [{ suggested: '50px' }],
    });
  });

  test('an unrelated page is one region', async ({ bench }) => {
    const result = await bench.check(await bench.open(rows(16, '#fff')), await bench.shoot(card()));

    expect(summaries(result)).toEqual([expect.stringContaining('almost nothing in common')]);
  });

  test('at most 50 regions are listed, and the rest are counted', async ({ bench }) => {
    const grid = (hue: number) =>
      site(
        Array.from(
          { length: 60 },
          (_, at) => `<i class="c${at}" style="background: hsl(${at * 6 + hue} 90% ${30 + (at % 5) * 10}%)"></i>`,
        ).join(''),
        'i { float: left; width: 30px; height: 30px; margin: 10px }',
      );
    const result = await bench.check(await bench.open(grid(0)), await bench.shoot(grid(90)), { diagnosis: false });

    expect([result.regions.length, result.omittedRegions]).toEqual([50, 10]);
    expect(result.trace.warnings.join()).toContain('10 more regions');
  });
});

test.describe('the same verdict', () => {
  const tall = (from?: string, to?: string) => ({
    ...card(from, to),
    'base.css': `${card()['base.css']}body { min-height: 700px }`,
  });

  for (const [name, context, launch] of [
    ['deviceScaleFactor 2', { deviceScaleFactor: 2 }],
    ['isMobile', { isMobile: true, hasTouch: true, deviceScaleFactor: 3 }],
    ['classic scrollbars', {}, { ignoreDefaultArgs: ['--hide-scrollbars'] }],
    ['LCD text', {}, { args: ['--enable-lcd-text', '--force-device-scale-factor=1'] }],
  ] as const) {
    test(`with ${name}`, async ({ bench }) => {
      const browser = launch && (await bench.launch(structuredClone(launch) as object));
      const design = await bench.exportOf(tall());
      const page = await bench.open(tall(), context, browser);
      const before = await page.evaluate('[devicePixelRatio, innerWidth, screen.width]');

      expect(summaries(await bench.check(page, design))).toEqual([]);
      expect(await page.evaluate('[devicePixelRatio, innerWidth, screen.width]')).toEqual(before);
      expect(
        (await bench.check(await bench.open(tall('gap: 8px', 'gap: 16px'), context, browser), design)).patches,
      ).toMatchObject([{ suggested: '8px' }]);
    });
  }

  test('on a dark, right-to-left page', async ({ bench }) => {
    const page = (start: number) =>
      site(
        '<p>First line of words</p><p class="in">Second line of words</p>',
        `html { direction: rtl; background: #111; color: #eee }\n.in { padding-inline-start: ${start}px }`,
      );
    const design = await bench.exportOf(page(24));

    expect((await bench.check(await bench.open(page(24)), design)).status).toBe('match');
    expect((await bench.check(await bench.open(page(8)), design)).patches).toMatchObject([
      { property: 'padding-inline-start', suggested: '24px' },
    ]);
  });
});

test.describe('levels and gates', () => {
  test('text one pixel out is right against an export, and wrong against a screenshot', async ({ bench }) => {
    const page = await bench.open(card('text-align: center', 'text-align: center; position: relative; top: 1px'));

    expect(await bench.check(page, await bench.exportOf(card()))).toMatchObject({
      status: 'match',
      capture: { level: 'export' },
      ssim: null,
    });
    expect(await bench.check(page, await bench.shoot(card()))).toMatchObject({ status: 'diff', capture: { level: 'exact' } });
  });

  test('a photo that was only resampled and recompressed is right', async ({ bench }) => {
    const page = (image: Buffer) => ({
      ...site('<h1>Holiday pictures</h1><img src="photo.png" width="240" height="160">'),
      'photo.png': image,
    });
    const worse = await sharp(await photo(1).resize(170).jpeg({ quality: 60 }).toBuffer())
      .png()
      .toBuffer();

    expect(
      summaries(await bench.check(await bench.open(page(worse)), await bench.exportOf(page(await photo(1).png().toBuffer())))),
    ).toEqual([]);
  });

  test('each option loosens or tightens what it names', async ({ bench }) => {
    const design = await bench.shoot(card());
    const [moved, tinted] = [
      await bench.open(card('margin: 20px 0 0', 'margin: 20px -3px 0 3px')),
      await bench.open(card('#dbeafe', '#d6e6fb')),
    ];
    const status = async (page: typeof moved, options: object) =>
      (await bench.check(page, design, { diagnosis: false, ...options })).status;

    expect([
      await status(moved, {}),
      await status(moved, { tolerance: { position: 3 } }),
      await status(moved, { tolerance: { position: 2 } }),
    ]).toEqual(['diff', 'match', 'diff']);
    expect([
      await status(tinted, {}),
      await status(tinted, { tolerance: { colour: 6 } }),
      await status(tinted, { threshold: 0.1 }),
    ]).toEqual(['diff', 'match', 'match']);
    expect([
      await status(moved, { maxDiffPixels: 5000 }),
      await status(moved, { maxDiffPixels: 5 }),
      await status(moved, { maxDiffPixelRatio: 0.02 }),
    ]).toEqual(['match', 'diff', 'match']);
    expect(await status(moved, { maxDiffPixels: 5000, minSsim: 0.9999 })).toBe('diff');
    const recoloured = await bench.open(card('#111827', '#1f2937'));
    expect([
      await status(recoloured, {}),
      await status(recoloured, { textRegionThreshold: 0.2 }),
      await status(tinted, { textRegionThreshold: 0.2 }),
    ]).toEqual(['diff', 'match', 'diff']);
  });
});

test('a small pattern that the browser resamples coarsely passes against an export, and one of another colour fails', async ({
  bench,
}) => {
  const page = async (level: number) => {
    const stripes = Buffer.from(Array.from({ length: 64 * 32 }, (_, at) => (at % 4 < 2 ? level : level + 60)));
    return {
      ...site(
        '<p>Paid by card on Monday</p><div class="mark"></div>',
        '.mark { width: 16px; height: 8px; margin: 8px; background: url(p.png) 0 0 / 16px 8px; image-rendering: pixelated }',
      ),
      'p.png': await sharp(stripes, { raw: { width: 64, height: 32, channels: 1 } })
        .png()
        .toBuffer(),
    };
  };
  const design = await bench.exportOf(await page(120));

  expect(summaries(await bench.check(await bench.open(await page(120)), design))).toEqual([]);
  expect((await bench.check(await bench.open(await page(60)), design)).status).toBe('diff');
});

for (const [name, html, rule] of [
  [
    'a heading over a photo',
    '<h1>Nice to meet you</h1>',
    'body { background: url(p.png) } h1 { font-size: 56px; line-height: 72px; color: COLOUR }',
  ],
  [
    'a thin bar',
    '<h1>Portfolio</h1><hr>',
    'body { background: #1abc9c } hr { width: 112px; height: 4px; border: 0; background: COLOUR }',
  ],
]) {
  test(`sees the colour of ${name} in a JPEG`, async ({ bench }) => {
    const picture = { 'p.png': await photo(4).linear(0.3, 0).png().toBuffer() };
    const page = (colour: string) => ({ ...site(html, rule.replace('COLOUR', colour)), ...picture });
    const design = await sharp(await bench.exportOf(page('#fff')))
      .jpeg({ quality: 85 })
      .toBuffer();
    const check = async (colour: string) => bench.check(await bench.open(page(colour)), design, { diagnosis: false });

    expect((await check('#fff')).status).toBe('match');
    expect((await check('#cfd9ec')).regions).toMatchObject([{ kind: 'colour' }]);
  });
}

test('a wrong word that resembles part of the next line gets no patch for its spacing', async ({ bench }) => {
  const page = (word: string) =>
    site(
      `<p>Opening soon</p><h1>${word} BOOTSTRAP</h1><p>By the harbour</p>`,
      'h1 {\n  width: 300px;\n  margin: 24px 0;\n  font-size: 44px;\n  line-height: 44px;\n  text-align: center;\n}\n',
    );
  const result = await bench.check(await bench.open(page('STRAT')), await bench.exportOf(page('START')));

  expect(result.regions, summaries(result).join('\n')).toHaveLength(1);
  expect(result.patches).toEqual([]);
});

test('two images that differ alike in every instance of a component give one region', async ({ bench }) => {
  const cards = (mark: string) =>
    site(`<p>Open the parcel ${mark}</p>`.repeat(5), 'p { margin: 40px } i { float: right; padding: 9px; border: 2px solid }');
  const result = await bench.check(await bench.shoot(cards('<i></i>')), await bench.shoot(cards('')));

  expect(result.regions, summaries(result).join('\n')).toHaveLength(1);
});

test("two images in which every card's corners differ give one region", async ({ bench }) => {
  const cards = (radius: number) =>
    site('<p>Open the parcel</p>'.repeat(3), `p { margin: 24px; padding: 32px; border: 1px solid; border-radius: ${radius}px }`);
  const result = await bench.check(await bench.shoot(cards(4)), await bench.shoot(cards(16)));

  expect(result.regions, summaries(result).join('\n')).toHaveLength(1);
});

test('the icons that all buttons of one kind lack are one region', async ({ bench }) => {
  const list = (marks: string[]) =>
    site(
      marks.map((mark, at) => `<p>Question ${at} <span class="toggle toggle--${at}">${mark}</span></p>`).join(''),
      '.toggle { display: inline-block; width: 48px; height: 48px; vertical-align: top; text-align: center; background: #dbeafe }',
    );
  const result = await bench.check(await bench.open(list(['', '', ''])), await bench.shoot(list(['+', '=', '#'])));

  expect(result.regions, summaries(result).join()).toMatchObject([{ kind: 'missing' }]);
});

test('a small mark that only the design has, below the end of the page, is a difference and no error', async ({ bench }) => {
  const page = (end: string) => site(`<h1>Orders</h1><p style="height: 500px">Nothing is due</p>${end}`);
  const design = await bench.exportOf(page('<div style="padding: 60px 300px 20px"><hr style="width: 12px"></div>'));
  const result = await bench.check(await bench.open(page('')), design);

  expect(result.status, result.error).toBe('diff');
});

test("another crop of a picture at the page's top fails against an export", async ({ bench }) => {
  const picture = { 'p.png': await photo(4, 600, 400).png().toBuffer() };
  const hero = (top: number) => ({
    ...site(
      '<img src="p.png"><h1>Harbour</h1>',
      `img { display: block; width: 600px; height: 240px; object-fit: none; object-position: 0 ${top}px }`,
    ),
    ...picture,
  });
  const design = await bench.exportOf(hero(-40));

  expect((await bench.check(await bench.open(hero(-40)), design)).status).toBe('match');
  expect((await bench.check(await bench.open(hero(-60)), design)).status).toBe('diff');
});
