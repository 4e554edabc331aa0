import sharp from 'sharp';
import { card, CARD_CSS, CARD_HTML, expect, patched, photo, site, summaries, test } from './bench.js';

const withMistakes = (...mistakes: [string, string][]) =>
  site(
    CARD_HTML,
    mistakes.reduce((css, [right, wrong]) => css.replace(right, wrong), CARD_CSS),
  );

test('lengths that make up for each other are mended together', async ({ bench }) => {
  const files = withMistakes(
    ['padding: 24px 32px', 'padding: 16px 24px'],
    ['margin: 24px auto', 'margin: 36px auto'],
    ['margin: 0 0 12px', 'margin: 0 0 6px'],
    ['margin: 16px 0', 'margin: 22px 0'],
    ['gap: 8px', 'gap: 12px'],
    ['margin: 20px 0 0', 'margin: 12px 0 0'],
  );
  const design = await sharp(await bench.exportOf(card()))
    .jpeg({ quality: 90 })
    .toBuffer();
  const result = await bench.check(await bench.open(files), design);

  expect(patched(files, result)['site.css']).toBe(CARD_CSS);
  expect(summaries(result)).toContain('<main class="card"> has padding 16px 24px; the design has 24px 32px');
  expect(result.patches.flatMap((patch) => patch.notes).join()).toContain('tried together');
});

test('a font and a colour that are both wrong are both mended', async ({ bench }) => {
  const files = withMistakes(['color: #111827', 'color: #64748b'], ['font-size: 28px', 'font-size: 27px']);
  const result = await bench.check(await bench.open(files), await bench.exportOf(card()));

  expect(patched(files, result)['site.css']).toBe(CARD_CSS);
});

test('the background of a generated badge is mended', async ({ bench }) => {
  const badge = (colour: string) =>
    site(
      '<p class="plan">Team plan</p>',
      `.plan { position: relative; margin: 40px }
.plan::before { content: "Popular"; position: absolute; left: 120px; padding: 4px 8px; color: #fff; background: ${colour} }\n`,
    );
  const files = badge('#4a9589');
  const result = await bench.check(await bench.open(files), await bench.exportOf(badge('#1abb9c')));

  expect(patched(files, result)['site.css']).toContain('background: #1abb9c');
});

test('a veil over a photo is never made opaque to get nearer to its mean colour', async ({ bench }) => {
  const hero = async (veil: string) => ({
    ...site(
      '<h1>Spring sale</h1><div class="hero"><div class="veil"></div></div>',
      `.hero { width: 240px; background: url(p.png) }\n.veil { height: 160px; ${veil} }\n`,
    ),
    'p.png': await photo(1).png().toBuffer(),
  });
  const design = await bench.exportOf(await hero('background: #7c3aed; mix-blend-mode: multiply'));
  const page = await bench.open(await hero('background: rgba(124, 58, 237, 0.6)'));
  const result = await bench.check(page, await sharp(design).jpeg({ quality: 90 }).toBuffer());

  expect(result.status).toBe('diff');
  expect(result.patches.map((patch) => patch.value).filter((value) => /^#[\da-f]{6}$/.test(value))).toEqual([]);
});
