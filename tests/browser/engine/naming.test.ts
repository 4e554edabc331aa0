import { expect, jpegOf, photo, site, summaries, test } from './bench.js';

test("a page's wrong background is reported while its content is out of place, and a right one is not", async ({ bench }) => {
  const page = async (seed: number, top: number) => ({
    ...site(
      '<main><div class="card">Questions about your order</div></main>',
      `main { height: 400px; overflow: hidden; background: url(p.png) center / cover }
       .card { width: 240px; margin: ${top}px auto; padding: 24px; background: #fff }`,
    ),
    'p.png': await photo(seed).png().toBuffer(),
  });
  const design = await bench.shoot(await page(1, 120));
  const check = async (seed: number, diagnosis?: false) =>
    bench.check(await bench.open(await page(seed, 100)), design, { diagnosis });

  expect((await check(1, false)).regions).toMatchObject([{ kind: 'spacing' }]);
  expect((await check(3, false)).regions).toMatchObject([{ kind: 'image' }, { kind: 'spacing' }]);
  expect((await check(3)).patches).toMatchObject([{ suggested: '120px auto' }]);
});

test('an edge belongs to the box that paints it, not to one that ends there unseen', async ({ bench }) => {
  const page = (foot: number) =>
    site(
      '<div class="card"><p class="row">How long does delivery take?</p></div>',
      `body { background: #ddd } .card { margin: 40px; padding: 24px 24px ${foot}px; background: #fff }
       .row { margin: 0; padding: 16px; background: #fff }`,
    );
  const result = await bench.check(await bench.open(page(0)), await bench.shoot(page(24)), { diagnosis: false });

  expect(summaries(result)).toEqual([expect.stringContaining('<div class="card"> is 24px too short')]);
});

const text = (html: string, width = 400) => site(`<p>${html}</p>`, `p { margin: 40px; width: ${width}px }`);

test('a word that a JPEG sets a little tighter is not another word', async ({ bench }) => {
  const page = await bench.open(text('Tomorrow receipts'));
  const against = async (html: string) =>
    summaries(await bench.check(page, await jpegOf(bench, text(html)), { diagnosis: false }));

  expect(await against('<span style="letter-spacing: -0.3px; margin-right: 6px">Tomorrow</span> receipts')).toEqual([]);
  expect(await against('<b>Tomorrow</b> receipts')).toEqual([expect.stringContaining('"Tomorrow"')]);
  expect(await against('Tamarind receipts')).toEqual([expect.stringContaining('says "Tomorrow"')]);
});

test('a short word on the other side of a line break in a JPEG is not another word', async ({ bench }) => {
  const words = 'An overall wonderful if rewarding experience';
  const result = await bench.check(await bench.open(text(words, 160)), await jpegOf(bench, text(words, 178)), {
    diagnosis: false,
  });

  expect(summaries(result)).toEqual([expect.stringContaining('breaks its lines elsewhere')]);
});
