import fs from 'node:fs';
import path from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { card, expect, site, summaries, test } from './bench.js';

test('every way of saving a design gives the verdict of the plain PNG', async ({ bench, makeFolder }) => {
  const png = await bench.exportOf(card());
  const saved: Record<string, (image: Sharp) => Sharp> = {
    'Café home.PNG': (image) => image.png(),
    'really-a-jpeg.png': (image) => image.jpeg({ quality: 90 }),
    'a.webp': (image) => image.webp({ quality: 90 }),
    'a.gif': (image) => image.gif({ effort: 1, dither: 0 }),
    'a.tiff': (image) => image.tiff({ compression: 'lzw' }),
    'a.avif': (image) => image.avif({ quality: 80, effort: 0 }),
    'palette.png': (image) => image.png({ palette: true, effort: 1, dither: 0 }),
    '16-bit.png': (image) => image.toColourspace('rgb16').png(),
    'interlaced.png': (image) => image.png({ progressive: true }),
    'turned.jpg': (image) => image.rotate(-90).withMetadata({ orientation: 6 }).jpeg({ quality: 90 }),
    'p3.png': (image) => image.withIccProfile('p3').png(),
  };
  const folder = makeFolder();
  const [right, wrong] = [await bench.open(card()), await bench.open(card('gap: 8px', 'gap: 16px'))];
  for (const [name, save] of Object.entries(saved)) {
    fs.writeFileSync(path.join(folder, name), await save(sharp(png)).toBuffer());
    expect.soft(summaries(await bench.check(right, path.join(folder, name), { diagnosis: false })), name).toEqual([]);
    expect.soft((await bench.check(wrong, path.join(folder, name), { diagnosis: false })).regions, name).toHaveLength(1);
  }
});

test('grey, CMYK and SVG designs are read', async ({ bench }) => {
  const boxes = (left: number) =>
    site('<div></div>', `div { margin: 20px ${left}px; width: 200px; height: 100px; background: #777 }`);
  const svg = Buffer.from(
    '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400"><rect x="40" y="20" width="200" height="100" fill="#777"/></svg>',
  );
  const flat = () => sharp(svg).flatten({ background: 'white' });
  const [right, wrong] = [await bench.open(boxes(40)), await bench.open(boxes(48))];
  const designs = [
    svg,
    await flat().toColourspace('b-w').png().toBuffer(),
    await flat().withIccProfile('cmyk').jpeg({ quality: 95 }).toBuffer(),
  ];
  for (const design of designs) {
    expect.soft(summaries(await bench.check(right, design))).toEqual([]);
    expect.soft((await bench.check(wrong, design)).status).toBe('diff');
  }
  expect(await bench.check(right, svg, { svgDensity: 144 })).toMatchObject({ status: 'match', capture: { scale: 2 } });
});

test('any export scale is found and stated, and patches stay in CSS px', async ({ bench, makeFolder }) => {
  const large = await bench.shoot(
    { ...card(), 'base.css': `${card()['base.css']}* { text-rendering: geometricPrecision }` },
    { deviceScaleFactor: 6 },
  );
  const [right, wrong] = [await bench.open(card()), await bench.open(card('margin: 16px 0', 'margin: 32px 0'))];
  const folder = makeFolder();
  // The last is a frame that Figma shrank.
  for (const [name, scale] of [
    ['a@2x.png', 2],
    ['b.png', 2],
    ['c.png', 3],
    ['d.png', 1.5],
    ['e.png', 0.5],
    ['f.png', 0.77],
  ] as const) {
    await sharp(large)
      .resize({ width: 600 * scale, kernel: 'mitchell' })
      .toFile(path.join(folder, name));
    const result = await bench.check(right, path.join(folder, name));
    expect.soft([summaries(result), result.capture?.scale], name).toEqual([[], scale]);
    if (scale > 1)
      expect.soft((await bench.check(wrong, path.join(folder, name))).patches, name).toMatchObject([{ suggested: '16px 0' }]);
  }
});

test("the viewport takes the design's width for the check, and gets its own back", async ({ bench }) => {
  const page = await bench.open(card());
  const result = await bench.check(page, await bench.shoot(card(), { viewport: { width: 768, height: 500 } }));

  expect(result).toMatchObject({ status: 'match', capture: { viewport: { width: 768, height: 500 } } });
  expect(page.viewportSize()).toEqual({ width: 600, height: 400 });
});

test('a page that overflows sideways is compared whole with a design as wide', async ({ bench }) => {
  const page = (border: number) =>
    site(
      '<div>A wide table</div>',
      `div { box-sizing: border-box; width: 900px; height: 90px; border-right: ${border}px solid }`,
    );

  expect((await bench.check(await bench.open(page(8)), await bench.shoot(page(2)))).patches).toMatchObject([
    { suggested: '2px solid' },
  ]);
});

test("transparent parts take the page's backdrop, and white artwork on them still counts", async ({ bench }) => {
  const svg = (art: string) =>
    sharp(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">${art}</svg>`))
      .png()
      .toBuffer();
  const open = async (css: string, html = '') =>
    (
      await bench.open(
        site(
          `<div>${html}</div>`,
          `body { background: #334155 } div { margin: 20px; width: 200px; height: 100px; ${css} } i { display: block; width: 30px; height: 30px; background: white }`,
        ),
      )
    ).locator('div');

  expect(
    summaries(
      await bench.check(
        await open('border-radius: 24px; background: gold'),
        await svg('<rect width="200" height="100" rx="24" fill="gold"/>'),
      ),
    ),
  ).toEqual([]);
  const artwork = await svg('<rect width="30" height="30" fill="white"/>');
  expect((await bench.check(await open('', '<i></i>'), artwork)).status).toBe('match');
  expect((await bench.check(await open(''), artwork)).status).toBe('diff');
});

test('a card exported with its shadow is aligned, not rescaled', async ({ bench }) => {
  const page = await bench.open(
    site(
      '<div>A card with words</div>',
      'div { margin: 20px; width: 200px; height: 100px; background: #fde68a; box-shadow: 0 0 4px #0008 }',
    ),
  );
  for (const omitBackground of [true, false]) {
    const design = await page.screenshot({ clip: { x: 16, y: 16, width: 208, height: 108 }, omitBackground });
    expect(await bench.check(page.locator('div'), design)).toMatchObject({
      status: 'match',
      capture: { scale: 1, designSize: { width: 200, height: 100 } },
    });
  }
});

test('an ordinary screenshot passes, as PNG and as JPEG', async ({ bench }) => {
  const page = await bench.open(card());

  expect(await bench.check(page, await page.screenshot())).toMatchObject({
    status: 'match',
    similarity: 1,
    capture: { level: 'exact' },
  });
  expect(await bench.check(page, await page.screenshot({ type: 'jpeg' }))).toMatchObject({
    status: 'match',
    capture: { level: 'lossy' },
  });
});

test('a file that is no design is an error that names the cause', async ({ bench, makeFolder }) => {
  const page = await bench.open(card());
  const png = await page.screenshot();
  const huge = '<svg xmlns="http://www.w3.org/2000/svg" width="12000" height="11000"/>';
  const files = {
    'empty.png': ['', 'is empty'],
    'cut.png': [png.subarray(0, png.length / 2), 'cut off'],
    'login.png': ['<!DOCTYPE html><html><body>Sign in</body></html>', 'HTML page'],
    'lfs.png': ['version https://git-lfs.github.com/spec/v1\noid sha256:0\n', 'Git LFS pointer'],
    'a.pdf': ['%PDF-1.7\n', 'is a PDF'],
    'a.fig': ['fig-kiwi\0\0', "design tool's own file"],
    'huge.svg': [huge, '120 megapixels'],
  } as const;
  const folder = makeFolder();
  for (const [name, [bytes, cause]] of Object.entries(files)) {
    fs.writeFileSync(path.join(folder, name), bytes);
    expect
      .soft(await bench.check(page, path.join(folder, name)), name)
      .toMatchObject({ status: 'error', error: expect.stringContaining(cause) });
  }
  expect((await bench.check(page, path.join(folder, 'logn.png'))).error).toContain('Did you mean "login.png"');
  fs.truncateSync(path.join(folder, 'empty.png'), 101 * 1024 * 1024);
  expect((await bench.check(page, path.join(folder, 'empty.png'))).error).toContain('100 MB');
});

test('a design is downloaded, within a time limit, and its query stays private', async ({ bench, serve }) => {
  const page = await bench.open(card());
  const { url } = await serve({ 'home.png': await page.screenshot(), 'slow.png': (_, response) => void response.write('x') });

  expect(await bench.check(page, `${url}/home.png?key=secret`)).toMatchObject({
    status: 'match',
    design: `${url}/home.png?key=…`,
  });
  expect((await bench.check(page, `${url}/gone.png?key=secret`)).error).toMatch(/key=… answered HTTP 404/);
  expect((await bench.check(page, `${url}/slow.png`, { timeout: 300 })).error).toContain('did not arrive within 300 ms');
});

test.describe('two images', () => {
  test('are compared by cause, with metrics', async ({ bench }) => {
    const design = await bench.shoot(card());
    const moved = await bench.check(await bench.shoot(card('margin: 20px 0 0', 'margin: 28px 0 0')), design);
    const tinted = await bench.check(await bench.shoot(card('background: var(--brand)', 'background: #16a34a')), design);

    expect((await bench.check(design, design)).status).toBe('match');
    expect(summaries(moved).length).toBeLessThanOrEqual(2);
    expect(summaries(moved).join()).toContain('8px');
    expect(summaries(tinted)).toEqual([expect.stringContaining('#16a34a; the design has #2563eb')]);
    expect(tinted.metrics?.heatGrid.map((row) => row.map(Math.sign))).toEqual([
      [0, 0, 0],
      [1, 1, 0],
      [0, 0, 0],
    ]);
  });

  test('of different sizes are a finding, unless resizeFit says how to fit them', async ({ bench }) => {
    const plain = (width: number, height: number, background = 'white') =>
      sharp({ create: { width, height, channels: 3, background } })
        .png()
        .toBuffer();
    const statuses = async (colour: string) => {
      const [image, design] = [await plain(120, 100, colour), await plain(100, 100, colour)];
      return Promise.all(
        ([undefined, 'contain', 'fill', 'cover', 'pad', 'crop'] as const).map(
          async (resizeFit) => (await bench.check(image, design, { resizeFit })).status,
        ),
      );
    };

    expect(await statuses('teal')).toEqual(['diff', 'diff', 'match', 'match', 'diff', 'match']);
    expect(await statuses('white')).toEqual(['diff', 'match', 'match', 'match', 'match', 'match']);
  });
});
