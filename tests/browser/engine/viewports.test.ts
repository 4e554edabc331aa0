import { checkDesign } from '../../../src/engine/index.js';
import { card, expect, site, summaries, test } from './bench.js';

test('a patch that helps one width and harms another is dropped, and one that helps both is kept', async ({
  bench,
  makeFolder,
}) => {
  const page = (css: string) => site('<h1 class="title">Welcome home</h1><p class="text">Some words below it</p>', css);
  const files = page('.title { margin: 24px }\n.text { color: #b91c1c }\n');
  const right = page('.title { margin: 24px }\n.text { color: #374151 }\n@media (max-width: 400px) { .title { margin: 8px } }');
  const viewports = await Promise.all(
    [375, 768].map(async (width) => ({
      width,
      height: 400,
      design: await bench.shoot(right, { viewport: { width, height: 400 } }),
    })),
  );
  const [phone, tablet] = (
    await checkDesign(await bench.open(files), undefined, { viewports }, { rootDir: makeFolder(files) })
  ).map(({ result }) => result);

  expect([phone, tablet].map(({ patches }) => patches.map((patch) => patch.suggested))).toEqual([['#374151'], ['#374151']]);
  expect(phone.regions.flatMap((region) => region.notes)).toEqual([expect.stringContaining('harms 768px')]);
});

test('another page can be the design, and regions say what moved', async ({ bench }) => {
  const result = await bench.check(await bench.open(card('margin: 20px 0 0', 'margin: 32px 0 0')), await bench.open(card()), {
    diagnosis: false,
  });

  expect(summaries(result)).toEqual([expect.stringContaining('<p class="note"> is 12px too low')]);
  const { from, to } = result.regions[0].moved!;
  expect([to.x - from.x, to.y - from.y]).toEqual([0, 12]);
});
