import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import axe from 'axe-core';
import { applyPatch } from 'diff';
import { PNG } from 'pngjs';
import { renderHtml } from '../../../src/report/html.js';
import { readReport, writeOutcomes } from '../../../src/report/index.js';
import { test as base, expect } from '../../support/index.js';
import { diffOutcome, editOf, greyPng, matchOutcome, patchOf, regionOf, SHEET } from '../../support/outcomes.js';

const HOSTILE = `</script><!--<script><img src=x onerror="document.title='run'"> $& $'`;
const size = { width: 800, height: 3000 };
const far = { x: 600, y: 2500, width: 40, height: 40 };
const images = { expected: greyPng(0, 800, 3000), actual: greyPng(100, 800, 3000), diff: greyPng(200), patched: greyPng(1) };

const home = diffOutcome(
  [patchOf(editOf('red', 'blue')), patchOf(editOf('8px', '9px'), { regionId: 2, property: 'margin' })],
  {
    capture: { ...matchOutcome().result.capture!, size, designSize: size },
    regions: [
      regionOf(),
      regionOf({ id: 2, ...far, designBox: far, kind: 'spacing', severity: 'low', summary: 'The gap is 1px short' }),
    ],
    trace: { status: 'partial', warnings: ['The time ran out.'] },
    health: [{ kind: 'request', message: '404', count: 2, url: 'http://localhost/font.woff2' }],
  },
  { images },
);
const checks = [
  { test: { title: 'about', file: 'a.spec.ts', project: 'desktop' }, outcome: matchOutcome() },
  { test: { title: 'home', file: 'b.spec.ts', project: 'desktop' }, outcome: home },
  {
    test: { title: HOSTILE, file: 'b.spec.ts', project: 'phone' },
    outcome: diffOutcome([patchOf(editOf('8px', '7px'))], { regions: [regionOf({ summary: HOSTILE, notes: [HOSTILE] })] }),
  },
  {
    test: { title: 'basket', file: 'c.spec.ts' },
    outcome: matchOutcome({ status: 'error', capture: null, error: 'No such design.' }),
  },
];

/** Opens the report from disk, and fails the test on a script error or a request for anything but its own files. */
const test = base.extend<{ open: (fragment?: string) => Promise<unknown>; homeLink: string; folder: string }>({
  folder: async ({ makeFolder }, use) => {
    const folder = makeFolder();
    await writeOutcomes(folder, checks);
    await use(folder);
  },
  homeLink: async ({ folder }, use) => use(`check=${(await readReport(folder)).checks[1].id}`),
  open: async ({ page, folder }, use) => {
    const { href } = pathToFileURL(folder);
    const faults: string[] = [];
    page.on('request', (request) => request.url().startsWith(href) || faults.push(request.url()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    await use((fragment = '') => page.goto(`${href}/index.html#${fragment}`));
    expect(faults).toEqual([]);
  },
});

const scrolls = (page: Page) =>
  page.locator('.pane').evaluateAll((panes) => panes.map((pane) => [pane.scrollLeft, pane.scrollTop]));

/** The grey level on screen at a share of the image's width. */
async function greyAt(page: Page, share: number) {
  const box = (await page.locator('.stage').boundingBox())!;
  const clip = { x: box.x + box.width * share, y: box.y + 200, width: 1, height: 1 };
  return PNG.sync.read(await page.screenshot({ clip })).data[0];
}

test('the overview lists failures first, and its filters live in the link', async ({ page, open }) => {
  await open();
  const titles = page.locator('.row-title');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('3 of 4 design checks failed');
  await expect(titles).toHaveText(['home', HOSTILE, 'basket', 'about']);
  await expect(page.locator('.thumbnail img').first()).toHaveJSProperty('naturalWidth', 384);

  await page.getByRole('button', { name: 'Failed' }).click();
  await expect(titles).toHaveText(['home', HOSTILE]);
  await page.getByLabel('project').selectOption('phone');
  await page.reload();
  await expect(titles).toHaveText([HOSTILE]);
  for (const filter of ['kind=spacing', 'severity=low', 'q=GAP+short']) {
    await open(filter);
    await expect(titles).toHaveText(['home']);
  }
  await page.getByRole('searchbox').fill('nothing like it');
  await expect(page.getByRole('status')).toHaveText('No check fits these filters.');
});

test('the keyboard reaches every check, and text from pages stays text', async ({ page, open }) => {
  await open();
  const heading = page.getByRole('heading', { level: 1 });
  for (const key of ['/', 'b', '.', 'Enter', 'j', 'Enter']) await page.keyboard.press(key);
  await expect(heading).toHaveText(HOSTILE);
  await expect(page.locator('.card-head')).toContainText(HOSTILE);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
  await page.keyboard.press('k');
  await expect(heading).toHaveText('home');
  await expect(page.getByText('The time ran out.')).toBeVisible();
  await page.keyboard.press('p');
  await expect(page.getByRole('article', { name: 'Difference 2' })).toHaveAttribute('aria-current', 'true');
  await page.keyboard.press('Escape');
  await expect(page.locator('a.row').first()).toBeFocused();
  await expect(page.getByRole('searchbox')).toHaveValue('b.');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toBeVisible();
});

test('regions and cards select each other, and the panes move together', async ({ page, open, homeLink }) => {
  await open(`${homeLink}&region=2`);
  const badge = (id: number) => page.getByRole('button', { name: `Show difference ${id}` });
  for (const pane of [0, 1]) await expect(badge(2).nth(pane)).toBeInViewport();
  await page.getByRole('article', { name: 'Difference 1' }).locator('.card-head').click();
  await expect(badge(1).first()).toBeInViewport();
  await badge(2).last().click();
  await expect(page.getByRole('article', { name: 'Difference 2' })).toBeInViewport();
  expect(page.url()).toContain('region=2');

  await page.getByRole('button', { name: 'Zoom in' }).click();
  await expect(page.locator('.zoom')).toHaveText('150%');
  await expect(badge(2).first()).toBeInViewport();
  const [[left, top]] = await scrolls(page);
  await page.mouse.move(100, 300);
  await page.mouse.down();
  await page.mouse.move(140, 360);
  await page.mouse.up();
  await expect.poll(() => scrolls(page)).toEqual(Array(2).fill([left - 40, top - 60]));
});

test('each mode shows the right image', async ({ page, open, homeLink }) => {
  await open(`${homeLink}&mode=slider`);
  await expect.poll(async () => [await greyAt(page, 0.25), await greyAt(page, 0.75)]).toEqual([0, 100]);
  const stage = (await page.locator('.stage').boundingBox())!;
  await page.mouse.move(stage.x + stage.width / 2, 400);
  await page.mouse.down();
  await page.mouse.move(stage.x + stage.width * 0.1, 400);
  await page.mouse.up();
  await expect.poll(() => greyAt(page, 0.25)).toBe(100);

  await page.getByRole('button', { name: 'Onion skin' }).click();
  await page.getByRole('slider').fill('50');
  await expect.poll(() => greyAt(page, 0.25)).toBeCloseTo(50, -1);
  await page.keyboard.press('4');
  for (const level of [0, 100]) await expect.poll(() => greyAt(page, 0.25), { intervals: [100] }).toBe(level);
  await page.getByRole('switch', { name: 'After fixes' }).check();
  await expect(page.locator('.stage').getByAltText('After fix')).toBeVisible();
  await page.keyboard.press('5');
  await expect(page.getByAltText('Differing pixels')).toHaveJSProperty('naturalWidth', 80);
});

test('a card shows its crops and edit, and copies a patch or a prompt', async ({ page, context, open, homeLink }) => {
  await context.grantPermissions(['clipboard-read']);
  await open(homeLink);
  const card = page.getByRole('article', { name: 'Difference 1' });
  const copied = async (name: string) => {
    await card.getByRole('button', { name }).click();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await expect(card.locator('figcaption')).toHaveText(['Design', 'Page', 'After fix']);
  await expect(card.locator('mark')).toHaveText(['red', 'blue']);
  const patch = await copied('Copy patch');
  expect(applyPatch(SHEET, patch)).toBe(SHEET.replace('red', 'blue'));
  const prompt = await copied('Copy agent prompt');
  for (const part of ['designs/home.png', 'has the wrong colour', 'Element: p.a', 'app.css:2:10', patch])
    expect(prompt).toContain(part);
});

test('fixes are listed by file, with their checks and conflicts', async ({ page, open }) => {
  await open('view=fixes');
  await expect(page.getByRole('heading', { level: 3 })).toHaveText([
    'color: red → blue',
    'margin: 8px → 9px',
    'color: 8px → 7px',
  ]);
  await expect(page.getByText('Conflict: left out')).toHaveCount(2);
  await page.locator('.fix-checks').nth(1).getByRole('link').click();
  await expect(page.getByRole('article', { name: 'Difference 2' })).toHaveAttribute('aria-current', 'true');
});

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 360],
] as const) {
  test(`every view is accessible and fits, ${colorScheme} at ${width}px`, async ({ page, open, homeLink }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await page.addInitScript(axe.source);
    for (const fragment of ['', 'view=fixes', `${homeLink}&mode=slider&region=1`]) {
      await open(fragment);
      const violations = await page.evaluate(async () => {
        const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ preload: false });
        return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
      });
      expect(violations, fragment).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const before = await background();
    await page.getByRole('button', { name: 'Switch light and dark' }).click();
    expect(await background()).not.toBe(before);
  });
}

// Users keep reports and read them with later versions, so this file is never regenerated.
test('a stored version 1 report still opens', async ({ page, makeFolder }) => {
  const report = await readReport(path.join(import.meta.dirname, 'stored'));
  const file = path.join(makeFolder(), 'index.html');
  fs.writeFileSync(file, renderHtml(report));
  await page.goto(pathToFileURL(file).href);
  await page.getByRole('link', { name: 'home page' }).first().click();
  await expect(page.getByRole('article')).toHaveCount(4);
  await expect(page.locator('.line.added').first()).toBeVisible();
});
