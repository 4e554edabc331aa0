import net from 'node:net';
import { applyTo, configFile, css, design, expect, PAGE, test, viewport } from './site.js';

const SPEC = `import { test, expect } from 'playwright-design-match';
test('home', async ({ page }) => {
  await page.goto('/');
  await expect(page).toMatchDesign('home.png', { repoRoot: 'web' });
});`;

test('an agent runs a failing spec, applies the edits and sees it pass', async ({ makeProject, serve, connect }) => {
  const project = makeProject({
    'web/index.html': PAGE,
    'web/site.css': css({ colour: '#3b82f6' }),
    'designs/home.png': await design(),
    'tests/[id]/home.spec.ts': SPEC,
    'tests/myhome.spec.ts': `import { test, expect } from '@playwright/test'; test('sums', () => expect(1 + 1).toBe(3));`,
  });
  const { url } = await serve(project.path('web'));
  project.write({
    'playwright.config.ts': configFile({ reporter: 'line', projects: [{ name: 'wide' }], use: { baseURL: url, viewport } }),
  });
  const { call, refusal, tools } = await connect(project);

  const definitions = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  expect(definitions).toHaveLength(7);
  expect(JSON.stringify(definitions).length / 4).toBeLessThanOrEqual(2000);

  expect((await call('list_specs')).data).toEqual({
    tests: 2,
    projects: ['wide'],
    specs: [
      { file: 'tests/[id]/home.spec.ts', tests: ['home'] },
      { file: 'tests/myhome.spec.ts', tests: ['sums'] },
    ],
  });
  expect(await refusal('list_specs', { grepp: 'a' })).toContain('Did you mean "grep"?');
  expect(await refusal('read_report', {})).toContain('no report yet');
  expect(await refusal('run_specs', { specs: ['--update-snapshots'] })).toContain('is a flag');
  expect(await refusal('run_specs', { specs: ['hone.spec.ts'] })).toContain('Did you mean "home.spec.ts"');

  const notices = [];
  const failing = await call('run_specs', { specs: ['home.spec.ts'] }, { onprogress: (notice) => notices.push(notice) });
  expect(failing.data).toMatchObject({ status: 'diff', regions: 1, passed: 0, failed: 1 });
  expect(failing.text).toContain('web/site.css:8:15 "#3b82f6" → "#2563eb"');
  expect(failing.text.length + JSON.stringify(failing.data).length).toBeLessThanOrEqual(1200);
  expect(failing.images).toHaveLength(1);
  expect(notices).toContainEqual({ progress: 1, total: 1, message: 'home' });

  expect((await call('read_report', { report: 'design-report', filter: 'HOME' })).data.edits).toEqual(failing.data.edits);
  expect(await refusal('read_report', { filter: 'cart' })).toContain('None of the 1 checks');
  expect(await refusal('read_report', { report: '..' })).toContain('outside the project root');
  const region = await call('get_region', { region: 1 });
  expect(region.data).toMatchObject({ box: { x: 40, y: 84, width: 160, height: 100 }, edits: failing.data.edits });
  expect(region.images).toHaveLength(1);
  expect((await call('get_region', { box: { x: 390, y: 290, width: 50, height: 50 } })).images).toHaveLength(1);
  expect(await refusal('get_region', { region: 9 })).toContain('It has: 1.');

  applyTo(project, failing.data.edits);
  const after = await call('run_specs', { specs: ['tests/[id]'], project: 'wide' });
  expect(after.data).toEqual({ status: 'match', passed: 1, failed: 0, fixed: 1, new: 0 });

  const other = await call('run_specs', { specs: ['tests'], grep: 'sums' });
  expect(other.data).toMatchObject({ status: 'error', passed: 0, failed: 1 });
  expect(other.text).toMatch(/"sums" failed: .*Expected: 3 Received: 2/);
});

test('a run that is cancelled, times out or loses its client leaves no server behind @smoke', async ({
  makeProject,
  connect,
}) => {
  const port = await new Promise<number>((resolve) => {
    const probe = net.createServer().listen(0, '127.0.0.1', () => {
      const { port } = probe.address();
      probe.close(() => resolve(port));
    });
  });
  const url = `http://127.0.0.1:${port}`;
  const project = makeProject({
    'playwright.config.ts': `import fs from 'node:fs';
      if (!process.env.TEST_WORKER_INDEX) process.on('exit', () => fs.writeFileSync('running', 'ended'));
      ${configFile({ timeout: 0, webServer: { command: 'node server.js', url }, use: { baseURL: url } })}`,
    'server.js': `import http from 'node:http';
      http.createServer((_, response) => response.setHeader('content-type', 'text/html').end('<title>Started</title>')).listen(${port}, '127.0.0.1');`,
    'slow.spec.ts': `import fs from 'node:fs'; import { test } from '@playwright/test';
      test('hangs', () => new Promise(() => fs.writeFileSync('running', 'yes')));`,
  });
  const isUp = () =>
    fetch(url).then(
      () => true,
      () => false,
    );
  const { call, refusal, client } = await connect(project);
  const startRun = async (options?) => {
    project.write({ running: 'no' });
    call('run_specs', { specs: ['.'] }, options).catch(() => {});
    await expect.poll(() => project.read('running'), { timeout: 30_000, intervals: [100] }).toBe('yes');
    expect(await isUp()).toBe(true);
  };

  const cancel = new AbortController();
  await startRun({ signal: cancel.signal });
  cancel.abort();
  // This waits its turn, and could not start the server again if the port were still taken.
  expect((await call('browse', { steps: [{ do: 'navigate', url: '/' }] })).data.pageData).toContain('title: Started');
  expect(await isUp()).toBe(false);

  expect((await call('run_specs', { specs: ['.'], timeoutSeconds: 1 })).text).toContain('stopped after 1 s');
  expect(await refusal('run_specs', { specs: ['.'], project: 'nope' })).toContain('nope');
  expect(await isUp()).toBe(false);

  await startRun();
  process.kill(client.transport.pid, 'SIGKILL');
  await expect.poll(() => project.read('running'), { timeout: 30_000, intervals: [100] }).toBe('ended');
  expect(await isUp()).toBe(false);
});
