import fs from 'node:fs';
import { expect, test } from 'playwright-design-match';

const times = (count: number, make: (at: number) => string) => Array.from({ length: count }, (_, at) => make(at)).join('\n');
const WORDS = 'order parcel invoice refund basket supplier warehouse courier receipt catalogue discount'.split(' ');
const words = (at: number, count: number) =>
  Array.from({ length: count }, (_, k) => WORDS[(at * 7 + k * (at % 5) + k) % WORDS.length]).join(' ');

function site({ cards = 24, dots = 0, rules = 0 }, wrong: boolean) {
  const html = `<!doctype html><link rel="stylesheet" href="site.css"><header><h1>Orders</h1></header>
<main>${times(cards, (at) => `<section><h2>Order ${at}</h2><p>${words(at, 8)}</p>${times(dots, () => '<i></i>')}<a class="open">Open</a></section>`)}</main>`;
  const css = `body { margin: 0; font: 16px/24px sans-serif; }
header { padding: 16px 40px ${wrong ? 24 : 16}px; background: #f3f4f6; }
main { display: grid; grid-template-columns: repeat(4, 1fr); gap: 24px; padding: 24px 40px; }
section { height: 238px; padding: 24px; border: 1px solid #9ca3af; border-radius: 12px; }
i { float: left; margin: 2px; width: 3px; height: 3px; background: #6b7280; }
.open { clear: both; display: block; padding: 8px 16px; color: #fff; background: ${wrong ? '#7c3aed' : '#2563eb'}; }
${times(rules, (at) => `.unused-${at} > .part { margin: ${at % 40}px; color: #123456; }`)}`;
  return { 'index.html': html, 'site.css': css };
}

const SIZES = {
  usual: {},
  '30,000px': { cards: 380 },
  '20,000 elements': { cards: 200, dots: 96 },
  '5 MB of CSS': { rules: 90_000 },
};

const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20);

function opener(page: import('@playwright/test').Page, size: object) {
  return async (wrong: boolean) => {
    const repoRoot = test.info().outputPath(wrong ? 'wrong' : 'right');
    fs.mkdirSync(repoRoot, { recursive: true });
    for (const [name, text] of Object.entries(site(size, wrong))) fs.writeFileSync(`${repoRoot}/${name}`, text);
    await page.route('http://localhost/**', (route) =>
      route.fulfill({ path: repoRoot + new URL(route.request().url()).pathname }),
    );
    await page.goto('http://localhost/index.html');
    return { repoRoot };
  };
}

for (const [name, size] of Object.entries(SIZES)) {
  test(name, async ({ page }) => {
    const open = opener(page, size);
    const time = async (what: string, check: () => Promise<void>) => {
      const start = performance.now();
      const outcome = await check().then(
        () => 'match',
        (error: Error) => error.message.split('\n')[0].replace(/.*: /, ''),
      );
      console.log(
        `${name}, ${what}: ${Math.round(performance.now() - start)} ms (${outcome}), peak memory so far ${megabytes(process.resourceUsage().maxRSS * 1024)} MB`,
      );
    };
    await open(false);
    const card = page.locator('section').last();
    const [design, cardDesign] = [await page.screenshot({ fullPage: true }), await card.screenshot()];
    await expect(card).toMatchDesign(cardDesign);
    await time('page passes', () => expect(page).toMatchDesign(design));
    await time('locator passes', () => expect(card).toMatchDesign(cardDesign));
    await time('image passes', () => expect(design).toMatchDesign(design));
    const options = await open(true);
    await time('page fails', () => expect(page).toMatchDesign(design, options));
    await time('locator fails', () => expect(card).toMatchDesign(cardDesign, options));
    const image = await page.screenshot({ fullPage: true });
    await time('image fails', () => expect(image).toMatchDesign(design));
  });
}

test('200 checks', async ({ page }) => {
  const open = opener(page, { cards: 8 });
  await open(false);
  const design = await page.screenshot({ fullPage: true });
  const marks: number[] = [];
  for (let at = 1; at <= 200; at++) {
    const wrong = at % 5 === 0;
    const options = await open(wrong);
    await (wrong ? expect(page).not.toMatchDesign(design, options) : expect(page).toMatchDesign(design, options));
    if (at % 40 === 0) marks.push(megabytes(process.memoryUsage().rss));
  }
  console.log(`200 checks, every fifth failing; the worker's memory after each 40: ${marks.join(', ')} MB`);
});
