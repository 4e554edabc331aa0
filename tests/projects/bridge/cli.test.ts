import { frame, link, serveFigma } from '../../unit/figma/figma-server.js';
import { configFile, css, design, envOf, expect, PAGE, test, viewport } from './site.js';

const cliOf =
  (project) =>
  (args: string[], env = {}) =>
    project.cli(args, { env: { ...envOf(project), ...env } });

test('help, version and wrong usage', async ({ makeProject }) => {
  const project = makeProject();
  const cli = cliOf(project);
  const { version } = project.json('node_modules/playwright-design-match/package.json');
  expect(await cli(['--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
  expect(await cli(['check', '--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('--storage-state') });
  expect(await cli(['chek'])).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean check?') });
  expect(await cli(['check', '/', '--viewport', 'wide'])).toMatchObject({ code: 2, stderr: expect.stringContaining('390x844') });
  const { code, stdout } = await cli(['show-report', '--json']);
  expect([code, JSON.parse(stdout).error]).toEqual([2, expect.stringContaining('no design report')]);
  const usage = await cli(['check', '--timeout', 'soon', '--json']);
  expect([usage.code, JSON.parse(usage.stdout)]).toEqual([
    2,
    { status: 'error', error: expect.stringContaining('Give a number') },
  ]);
});

test('init adds a spec that Playwright finds, and nothing the second time', async ({ makeProject }) => {
  const project = makeProject({ 'playwright.config.ts': configFile({ testDir: 'e2e' }), '.gitignore': 'dist\r\n/design-report' });
  const cli = cliOf(project);
  const { stdout } = await cli(['init']);
  for (const name of ['Playwright', 'Claude Code', 'Cursor', 'Codex']) expect(stdout).toContain(name);
  expect(project.read('.gitignore')).toBe('dist\r\n/design-report\r\ntest-results/\r\n.design-match/\r\n');
  expect((await project.playwright(['test', '--list'])).stdout).toContain('design.spec.ts');

  project.write({ 'e2e/design.spec.ts': '// mine' });
  expect(JSON.parse((await cli(['init', '--json'])).stdout).written).toEqual([]);
  expect(project.read('e2e/design.spec.ts')).toBe('// mine');
});

test('init writes no example where a spec checks a design already', async ({ makeProject }) => {
  const project = makeProject({
    'playwright.config.ts': configFile({ testDir: 'e2e' }),
    'e2e/shop/cart.spec.ts': "await expect(page).toMatchDesign('cart.png');",
  });
  const { stdout } = await cliOf(project)(['init']);
  expect(stdout).toContain('npx playwright test e2e/shop/cart.spec.ts');
  expect(stdout).not.toContain('design.spec.ts');
});

test('figma exports a frame into designs/', async ({ makeProject, serve }) => {
  const { env } = await serveFigma(serve, [frame('1:2', 'Home', { x: 0, y: 0, width: 200, height: 100 })]);
  const project = makeProject();
  const cli = cliOf(project);
  expect(await cli(['figma', link('1-2'), '--scale', '2'], env)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('designs/home.png  200×100 at 2x'),
  });
  expect(project.exists('designs/home.png')).toBe(true);
  expect((await cli(['figma', link('9-9')], env)).code).toBe(2);
});

test('compare exits with 0, 1 or 2', async ({ makeProject }) => {
  const project = makeProject({ 'a.png': await design(), 'b.png': await design({ colour: '#dc2626' }) });
  const cli = cliOf(project);
  expect((await cli(['compare', 'a.png', 'a.png'])).code).toBe(0);
  const different = await cli(['compare', 'a.png', 'b.png', '-o', 'diff.png']);
  expect(different).toMatchObject({ code: 1, stdout: expect.stringContaining('16000 of 120000 pixels differ (13.3%)') });
  expect(project.exists('diff.png')).toBe(true);
  expect(await cli(['compare', 'a.png', 'package.json'])).toMatchObject({
    code: 2,
    stderr: expect.not.stringContaining('fault'),
  });
});

test('check gives a patch that applies, and compares labelled captures', async ({ makeProject, serve }) => {
  const project = makeProject({ 'index.html': PAGE, 'site.css': css({ colour: '#3b82f6' }), 'designs/home.png': await design() });
  const { url } = await serve(project.dir);
  const cli = cliOf(project);
  const labelled = ['check', url, '--label', 'home', '--viewport', '400x300', '--json'];
  expect(JSON.parse((await cli(labelled)).stdout).status).toBe('stored');

  expect(await cli(['check', url, 'home.png'])).toMatchObject({ code: 1, stdout: expect.stringContaining('site.css:8:15') });
  expect(JSON.parse((await cli(['show-report', '--json'])).stdout).checks).toMatchObject([{ status: 'diff' }]);
  expect((await project.run('git', ['apply', 'design-report/fixes.patch'])).code).toBe(0);
  expect(project.read('site.css')).toBe(css());

  const changed = await cli(labelled);
  expect([changed.code, JSON.parse(changed.stdout).checks]).toMatchObject([1, [{ regions: [{ kind: 'colour' }] }]]);
  expect((await cli(['captures'])).stdout).toContain('home: 2 kept');
  expect((await cli(['captures', 'forget'])).code).toBe(2);
  expect((await cli(['captures', 'forget', 'home'])).stdout).toContain('forgotten: 2');
});

test("the bridge reads check's report where the config is in another folder", async ({ makeProject, serve, connect }) => {
  const project = makeProject({
    'web/index.html': PAGE,
    'web/site.css': css({ colour: '#3b82f6' }),
    'web/designs/home.png': await design(),
  });
  const { url } = await serve(project.path('web'));
  project.write({ 'web/playwright.config.ts': configFile({ use: { baseURL: url } }) });
  const config = ['--config', 'web/playwright.config.ts'];
  expect((await cliOf(project)(['check', '/', 'home.png', ...config], { DESIGN_MATCH_URL: '' })).code).toBe(1);
  const { call } = await connect(project, config);
  expect((await call('read_report')).data.edits).toMatchObject([{ file: 'web/site.css', line: 8 }]);
});

test("check with no arguments signs in as the Playwright project does, and tells no other site's server", async ({
  makeProject,
  serve,
}) => {
  const seenElsewhere = [];
  const elsewhere = await serve({ 'a.js': (request, response) => (seenElsewhere.push(request.headers), response.end()) });
  const seen = [];
  const page = (request, response) => {
    if (request.headers.authorization !== `Basic ${btoa('ada:pw')}`)
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    seen.push(request.headers);
    const head = `<meta name="viewport" content="width=device-width"><script src="${elsewhere.url}/a.js"></script>`;
    response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE.replace('<title>', `${head}<title>`));
  };
  const { url } = await serve({ 'index.html': page, 'site.css': css() });
  const cookies = [{ name: 'sid', value: '1', domain: '127.0.0.1', path: '/' }];
  const use = {
    baseURL: url,
    viewport,
    storageState: 'state.json',
    httpCredentials: { username: 'ada', password: 'pw' },
    extraHTTPHeaders: { 'x-config': 'c' },
  };
  const project = makeProject({
    'playwright.config.ts': configFile({ projects: [{ name: 'setup' }, { name: 'app', dependencies: ['setup'], use }] }),
    'state.json': JSON.stringify({ cookies, origins: [] }),
    'profile.json': `\uFEFF${JSON.stringify({ origins: [url], token: 'env:KEY', placements: ['header:x-profile'] })}\r\n`,
    'designs/gone.png': await design(),
    'designs/home.png': await design(),
    'designs/home-mobile.png': await design(),
  });
  const cli = cliOf(project);
  const env = { KEY: 'from-env' };
  expect((await cli(['auth', 'login', 'staging', '--from', 'profile.json'], env)).code).toBe(0);
  expect((await cli(['auth'])).stdout).toContain('staging');

  const { code, stdout, stderr } = await cli(['check', '--json', '--profile', 'staging', '--header', 'x-flag: f'], env);
  expect(JSON.parse(stdout).checks.map(({ test, status, error }) => [test.title, status, error])).toEqual([
    ['gone', 'error', expect.stringContaining('HTTP 404')],
    ['home-mobile', 'match', undefined],
    ['home', 'match', undefined],
  ]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('[3/3]')]);
  const signedIn = { cookie: 'sid=1', 'x-config': 'c', 'x-flag': 'f', 'x-profile': 'from-env' };
  expect(seen).toMatchObject([{ ...signedIn, 'user-agent': expect.stringContaining('Mobile') }, signedIn]);
  expect(seenElsewhere.map((headers) => Object.keys(headers).filter((name) => /^(x-|authorization)/.test(name)))).toEqual([
    [],
    [],
  ]);

  expect((await cli(['auth', 'logout', 'staging'])).code).toBe(0);
  expect(JSON.parse((await cli(['auth', 'list', '--json'])).stdout)).toEqual([]);
});
