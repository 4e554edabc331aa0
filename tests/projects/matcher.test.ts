import fs from 'node:fs';
import which from 'which';
import { configFile, expect, test } from '../support/index.js';

const SITE = {
  'site/index.html':
    '<!doctype html>\n<link rel="stylesheet" href="site.css">\n<h1 class="title">Opening hours</h1>\n<p class="hours">Monday to Friday</p>\n',
  'site/site.css': '.title {\n  padding-bottom: 16px;\n}\n.hours {\n  background: #3b82f6;\n}\n',
};

/** Writes the design from the correct styles, then leaves the page with two mistakes. */
const PRELUDE = `
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
const open = async (page) => {
  await page.goto(pathToFileURL('site/index.html').href);
  await page.addStyleTag({ content: '.title { padding-bottom: 8px } .hours { background: #2563eb }' });
  await page.screenshot({ path: 'designs/home.png' });
  await page.reload();
};`;

test('the matcher fails with findings and patches, and works with all of expect @smoke', async ({ makeProject }) => {
  const project = makeProject({
    ...SITE,
    'playwright.config.ts': configFile({
      use: { viewport: { width: 400, height: 300 }, design: { computedStyle: 'none' } },
      reporter: [['json', { outputFile: 'run.json' }], ['playwright-design-match/reporter']],
    }),
    'a.spec.ts': `${PRELUDE}
import { expect as baseExpect, mergeExpects, mergeTests, test as baseTest } from '@playwright/test';
import { expect as ourExpect, test as ourTest } from 'playwright-design-match';
const test = mergeTests(baseTest.extend({ greeting: 'hello' }), ourTest);
const expect = mergeExpects(baseExpect.extend({ toBeOne: (value) => ({ pass: value === 1, message: () => '' }) }), ourExpect);
test.beforeEach(({ page }) => open(page));

test('fails', ({ page }) => expect(page).toMatchDesign('home.png'));
test('not', ({ page }) => expect(page).not.toMatchDesign('home.png'));
test('error under not', ({ page }) => expect(page).not.toMatchDesign('hom.png'));
test('soft', async ({ page }) => {
  await expect.soft(page).toMatchDesign('home.png', { maks: [] });
  fs.writeFileSync('went-on', '');
});
test('defaults', async ({ page, greeting }) => {
  expect(greeting.length - 4).toBeOne();
  const seen = await page.evaluate(() => [navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, matchMedia('(prefers-reduced-motion) and (prefers-color-scheme: light)').matches]);
  expect(seen).toEqual(['en-US', 'UTC', true]);
});
test.describe(() => {
  test.use({ timezoneId: 'Asia/Tokyo', design: { maxDiffPixelRatio: 1 } });
  test('overrides', async ({ page }) => {
    expect(await page.evaluate(() => new Date().getTimezoneOffset())).toBe(-540);
    const design = fs.readFileSync('designs/home.png');
    await expect(page).toMatchDesign('home.png');
    expect(fs.readFileSync('designs/home.png')).toEqual(design);
  });
});`,
  });
  await project.playwright(['test', '--update-snapshots=all'], { env: { TZ: 'America/Lima' } });
  const [suite] = project.json('run.json').suites;
  const results = Object.fromEntries(
    [...suite.specs, ...suite.suites[0].specs].map((spec) => [spec.title, spec.tests[0].results[0]]),
  );

  expect(Object.entries(results).map(([title, { status }]) => `${title}: ${status}`)).toEqual([
    'fails: failed',
    'not: passed',
    'error under not: failed',
    'soft: failed',
    'defaults: passed',
    'overrides: passed',
  ]);
  expect(results.fails.error.message).toBe(`Error: page does not match designs/home.png: 2 differences, 2 with a tested fix

1. <p class="hours"> has background #3b82f6; the design has #2563eb
   site/site.css:5:15  background: #3b82f6 → #2563eb
2. <h1 class="title"> has padding-bottom 16px; the design has 8px
   site/site.css:2:19  padding-bottom: 16px → 8px

Apply the fixes: git apply design-report/fixes.patch`);
  expect(results.fails.attachments.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['home-expected.png', 'home-actual.png', 'home-diff.png']),
  );
  expect(results['error under not'].error.message).toContain('designs/hom.png does not exist. Did you mean "home.png"?');
  expect(results.soft.error.message).toContain('Unknown option "maks". Did you mean "mask"?');
  expect(project.exists('went-on')).toBe(true);
  expect(
    project.json('design-report/report.json').checks.find((check) => check.test.title === 'fails').regions[0].source.element,
  ).not.toHaveProperty('computedStyle');
  expect(project.read('site/site.css')).toBe(SITE['site/site.css']);
});

test('Firefox gives the verdict, the regions and the patches', async ({ makeProject }) => {
  const executablePath = which.sync('firefox-esr', { nothrow: true });
  test.skip(
    !executablePath || process.env.TEST_PLAYWRIGHT_VERSION !== '1.62',
    "Needs Debian's Firefox, which Playwright 1.62 can drive.",
  );
  const project = makeProject({
    ...SITE,
    'playwright.config.ts': configFile({
      timeout: 50_000,
      use: {
        browserName: 'firefox',
        channel: 'moz-firefox',
        viewport: { width: 600, height: 300 },
        launchOptions: { executablePath },
      },
    }),
    'a.spec.ts': `${PRELUDE}
import { expect, test } from 'playwright-design-match';
test('passes, then fails', async ({ page }) => {
  await open(page);
  await expect(page).toMatchDesign(await page.screenshot());
  await expect(page).toMatchDesign('home.png');
});`,
  });
  const { output } = await project.playwright(['test']);
  expect(fs.existsSync(project.path('design-report/report.json')), output).toBe(true);
  const { checks } = project.json('design-report/report.json');

  expect(checks, output).toMatchObject([
    { status: 'match', capture: { browser: 'firefox' } },
    {
      status: 'diff',
      regions: [{ source: { element: { classes: ['hours'] } } }, { source: { element: { classes: ['title'] } } }],
      patches: [{ suggested: '#2563eb' }, { suggested: '8px' }],
      trace: { warnings: [expect.stringContaining('skipped')] },
    },
  ]);
});
