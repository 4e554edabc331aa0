import fs from 'node:fs';
import type { Report } from '../../src/report/schema.js';
import { configFile, expect, test, type Project } from '../support/index.js';
import { frame, link, serveFigma, TOKEN } from '../unit/figma/figma-server.js';

const html = (colour: string) =>
  `<!doctype html><meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/${colour}.css"><div class="box"></div>`;
const site = {
  'blue.css': 'body { margin: 0 } .box { width: 100px; height: 50px; background: #2563eb }',
  'red.css': 'body { margin: 0 } .box { width: 100px; height: 50px; background: #dc2626 }',
  blue: html('blue'),
  red: html('red'),
};
const viewport = { width: 320, height: 200 };
const checks = (project: Project, folder = '.'): Report['checks'] => project.json(`${folder}/design-report/report.json`).checks;

test('baselines follow each --update-snapshots mode', async ({ makeProject, serve }) => {
  // It starts the runner many times.
  test.slow();
  const { url } = await serve(site);
  const project = makeProject({
    'playwright.config.ts': configFile({ snapshotPathTemplate: 'shots/{arg}{ext}', use: { baseURL: url, viewport } }),
    'a.spec.ts': `import { test, expect } from 'playwright-design-match';
      test('home', async ({ page }) => {
        await page.goto(process.env.ROUTE!);
        await expect(page).toMatchDesign('home', { baseline: true, viewports: [{ width: 200, height: 200 }, { width: 400, height: 200 }] });
        await expect(page.locator('.box')).toMatchDesign('box.png', { baseline: true });
      });`,
  });
  const run = (route: string, ...flags: string[]) => project.playwright(['test', ...flags], { env: { ROUTE: `/${route}` } });
  const stored = () =>
    fs.readdirSync(project.path('shots')).map((name) => fs.readFileSync(project.path(`shots/${name}`), 'base64'));

  expect(await run('blue', '--update-snapshots=none')).toMatchObject({
    code: 1,
    output: expect.stringContaining('There is no baseline'),
  });
  expect((await run('blue', '--ignore-snapshots')).code).toBe(0);
  expect(project.exists('shots')).toBe(false);

  expect(await run('blue', '--retries=1')).toMatchObject({
    code: 1,
    output: expect.stringContaining('Look at it, and commit it'),
  });
  expect(fs.readdirSync(project.path('shots'))).toEqual(['box.png', 'home-200x200.png', 'home-400x200.png']);
  const blue = stored();

  expect((await run('red', '--update-snapshots=missing')).code).toBe(1);
  expect(checks(project).map(({ status }) => status)).toEqual(['diff', 'diff']);
  expect(stored()).toEqual(blue);

  expect((await run('red', '--update-snapshots=changed')).code).toBe(0);
  expect(stored().filter((image) => blue.includes(image))).toEqual([]);
  expect((await run('blue', '--update-snapshots=all')).code).toBe(0);
  expect(stored()).toEqual(blue);
  expect((await run('blue')).code).toBe(0);
});

test('a folder of designs becomes tests, also when run from elsewhere', async ({ makeProject, serve, page }) => {
  const { url } = await serve({
    ...site,
    'index.html': (request, response) =>
      response.setHeader('content-type', 'text/html').end(html(/Mobile/.test(request.headers['user-agent']!) ? 'red' : 'blue')),
  });
  const shoot = async (route: string, size: typeof viewport) => {
    await page.setViewportSize(size);
    await page.goto(`${url}/${route}`);
    return page.screenshot();
  };
  const blue = await shoot('blue', viewport);
  const project = makeProject({
    'web/playwright.config.ts': configFile({ use: { baseURL: url, viewport } }),
    'web/designs/home.png': blue,
    'web/designs/home-mobile.png': await shoot('red', { width: 390, height: 844 }),
    'web/designs/sale.png': blue,
    'web/designs/gone.png': blue,
    'web/designs/routes.json': '{ "routes": { "sale": "/red" } }',
    'web/e2e/designs.spec.ts': `import { testDesigns } from 'playwright-design-match';\n\ntype Unused = 1;\ntestDesigns();`,
  });
  const { code, output } = await project.playwright(['test', '-c', 'web']);
  const found = checks(project, 'web');
  expect(Object.fromEntries(found.map(({ test, status }) => [test.title, status])), output).toEqual({
    'gone.png': 'error',
    'home-mobile.png': 'match',
    'home.png': 'match',
    'sale.png': 'diff',
  });
  expect(found[0].test).toMatchObject({ file: 'e2e/designs.spec.ts', line: 4 });
  expect(code).toBe(1);
});

test('two workers share one fetch of a Figma link; health, A/B, toBeResponsive and crash reports work in a spec', async ({
  makeProject,
  serve,
}) => {
  const { url } = await serve({
    ...site,
    wide: '<p id="wide" style="width: 500px">Wide</p>',
    broken: `${site.blue}<link rel="stylesheet" href="/lost.css">`,
  });
  const figma = await serveFigma(serve, [frame('1:2', 'Home', { x: 0, y: 0, ...viewport })]);
  const project = makeProject({
    'playwright.config.ts': configFile({ workers: 2, fullyParallel: true, use: { baseURL: url, viewport } }),
    'a.spec.ts': `import { test, expect } from 'playwright-design-match';
      test('blank', ({ page }) => expect(page).toMatchDesign('${link('1-2')}'));
      test('boxed', async ({ page }) => {
        await page.goto('/broken');
        await expect(page).toMatchDesign('${link('1-2')}');
      });
      test('twins', async ({ page, context }) => {
        const other = await context.newPage();
        await Promise.all([page.goto('/blue'), other.goto('/blue')]);
        await expect(page).toMatchDesign(other);
        await expect(page).toBeResponsive();
      });
      test('crash', async ({ page }) => {
        page.viewportSize = () => { throw new TypeError('unforeseen ' + process.env.FIGMA_TOKEN); };
        await expect(expect(page).toBeResponsive()).rejects.toThrow(/A report is in .*crash-.*nothing was sent/);
      });
      test('wide', async ({ page }) => {
        await page.goto('/wide');
        await expect(page).toBeResponsive({ viewports: [{ width: 400 }] });
      });`,
  });
  const { output } = await project.playwright(['test'], { env: { ...figma.env, DESIGN_MATCH_STATE_DIR: project.path('state') } });
  expect(output).toMatch(/2 failed[^]*3 passed/);
  expect(output).toContain('overflow: #wide ("Wide") reaches 108px past the viewport');
  const [crash] = fs.readdirSync(project.path('state/crashes'));
  expect(project.read(`state/crashes/${crash}`)).toContain('TypeError: unforeseen [redacted]');
  expect(figma.downloads).toEqual([undefined]);
  const boxed = checks(project).find(({ test }) => test.title === 'boxed')!;
  expect(boxed.regions[0].figmaNode).toBe('Home');
  expect(boxed.health).toMatchObject([{ kind: 'request', resourceType: 'stylesheet' }]);
  expect(project.read('design-report/report.json') + output).not.toContain(TOKEN);
});

test('the command line exports a frame, signs in, and checks the folder', async ({ makeProject, makeFolder, serve }) => {
  const { url } = await serve({
    account: (request, response) =>
      response
        .writeHead(request.headers.authorization === 'Bearer open-sesame' ? 200 : 401, { 'content-type': 'text/html' })
        .end('<p></p>'),
  });
  const figma = await serveFigma(serve, [frame('1:2', 'Account', { x: 0, y: 0, ...viewport })]);
  const project = makeProject({ 'playwright.config.ts': configFile({ use: { baseURL: url } }) });
  const env = { ...figma.env, DESIGN_MATCH_STATE_DIR: makeFolder(), APP_TOKEN: 'open-sesame' };
  const cli = (...args: string[]) => project.cli(args, { env });

  expect(await cli('figma', link(), '--scale', '2')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('designs/account.png'),
  });
  expect(await cli('auth', 'login', 'app', '--origin', url, '--token', 'env:APP_TOKEN')).toMatchObject({ code: 0 });
  expect(await cli('check', '--profile', 'app')).toMatchObject({ code: 0 });
  expect(checks(project)).toMatchObject([{ status: 'match', capture: { scale: 2, size: viewport } }]);
});
