import { configFile, expect, test } from '../support/index.js';

const CSS = `body { margin: 0; font: 16px/24px sans-serif }
h1 { margin: 0; padding: 16px; font-size: 24px }
p { margin: 16px; padding: 12px; background: #2563eb; color: #fff; border-radius: 12px }
`;
const HTML = '<!doctype html>\n<link rel="stylesheet" href="site.css">\n<h1>Opening hours</h1>\n<p>Monday to Friday</p>\n';

/** What each page has in place of the design's text, and the patches that follow. */
const PAGES: Record<string, { right: string; wrong: string; status: string; patches: string[] }> = {
  correct: { right: '', wrong: '', status: 'match', patches: [] },
  'correct again': { right: '', wrong: '', status: 'match', patches: [] },
  colour: { right: '#2563eb', wrong: '#7c3aed', status: 'diff', patches: ['#2563eb'] },
  spacing: { right: 'padding: 12px', wrong: 'padding: 20px', status: 'diff', patches: ['12px'] },
  size: { right: 'font-size: 24px', wrong: 'font-size: 20px', status: 'diff', patches: ['24px'] },
  radius: { right: 'radius: 12px', wrong: 'radius: 2px', status: 'diff', patches: ['12px'] },
  words: { right: 'Friday', wrong: 'Sunday', status: 'diff', patches: [] },
  'respelt colour': { right: '#fff', wrong: 'white', status: 'match', patches: [] },
};

const SPEC = `
import { pathToFileURL } from 'node:url';
import { expect, test } from 'playwright-design-match';
for (const name of ${JSON.stringify(Object.keys(PAGES))}) {
  test(name, async ({ page }) => {
    await page.goto(pathToFileURL('correct/index.html').href);
    const design = await page.screenshot();
    await page.goto(pathToFileURL(name + '/index.html').href);
    console.log('worker ' + test.info().parallelIndex);
    // A failed test would cost a new worker and browser; the report has the check either way.
    await expect(page).toMatchDesign(design).catch(() => undefined);
  });
}`;

test('four workers give the verdicts, regions and patches of one', async ({ makeProject }) => {
  test.slow();
  const sites = Object.entries(PAGES).flatMap(([name, { right, wrong }]) => [
    [`${name}/index.html`, HTML.replace(right, wrong)],
    [`${name}/site.css`, CSS.replace(right, wrong)],
  ]);
  const project = makeProject({
    ...Object.fromEntries(sites),
    'a.spec.ts': SPEC,
    // No time limit may decide the outcome on a busy machine.
    'playwright.config.ts': configFile({
      fullyParallel: true,
      timeout: 120_000,
      use: { viewport: { width: 400, height: 200 }, design: { timeout: 50_000, diagnosis: 50_000 } },
    }),
  });
  const run = async (workers: number) => {
    const { output } = await project.playwright(['test', `--workers=${workers}`]);
    expect(new Set(output.match(/worker \d/g)).size, output).toBe(workers);
    return Object.fromEntries(
      project
        .json('design-report/report.json')
        .checks.map(({ test: { title }, status, diffRatio, regions, patches }) => [
          title,
          { status, diffRatio, regions, patches },
        ]),
    );
  };

  const alone = await run(1);
  for (const [name, { status, patches }] of Object.entries(PAGES))
    expect(alone[name], name).toMatchObject({ status, patches: patches.map((suggested) => ({ suggested })) });
  expect(await run(4)).toEqual(alone);
});
