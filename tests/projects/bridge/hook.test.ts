import fs from 'node:fs';
import path from 'node:path';
import { configFile, css, design, envOf, expect, PAGE, test } from './site.js';

/** Runs the hook as the Claude Code plugin does. */
function afterEdit(project, file, env = {}, root = project.dir) {
  const input = JSON.stringify({ hook_event_name: 'PostToolUse', tool_name: 'Edit', cwd: root, tool_input: { file_path: file } });
  const launcher = project.path('node_modules/playwright-design-match/plugin/run.mjs');
  return project.run(process.execPath, [launcher, 'hook'], {
    input,
    env: { ...envOf(project), CLAUDE_PROJECT_DIR: root, ...env },
  });
}

const silent = { code: 0, output: '' };

test('the hook is silent where nothing applies', async ({ makeProject, makeFolder }) => {
  const project = makeProject();
  fs.rmSync(project.path('playwright.config.ts'));
  expect(await afterEdit(project, 'README.md')).toMatchObject(silent);
  expect(await afterEdit(project, 'no-server.css')).toMatchObject(silent);
  expect(await afterEdit(project, 'not-installed.css', {}, makeFolder())).toMatchObject(silent);
  expect(await project.cli(['hook'], { input: '{ cut off', env: envOf(project) })).toMatchObject(silent);
});

test("the hook checks a Next.js route against its design, or against the last edit's look", async ({ makeProject, serve }) => {
  const project = makeProject({
    'next.config.js': '',
    'app/(shop)/cart/page.tsx': '',
    'app/blog/[slug]/page.tsx': '',
    'cart.css': css({ colour: '#3b82f6' }),
    'designs/cart.png': await design(),
  });
  fs.rmSync(project.path('playwright.config.ts'));
  const routes = {
    cart: PAGE.replace('site.css', 'cart.css'),
    'cart.css': project.read('cart.css'),
    'index.html': PAGE,
    'site.css': css(),
  };
  const env = { DESIGN_MATCH_PORTS: new URL((await serve(routes)).url).port };
  const contextOf = async (file) =>
    JSON.parse((await afterEdit(project, project.path(file), env)).stdout).hookSpecificOutput.additionalContext;

  expect(await contextOf('app/(shop)/cart/parts/total.tsx')).toMatch(
    /\/cart against designs\/cart.png[^]*cart.css:8:15 "#3b82f6" → "#2563eb"/,
  );
  expect(await contextOf('app/blog/[slug]/page.tsx')).toContain('the route is dynamic');

  expect((await afterEdit(project, 'site.css', env)).code).toBe(0);
  routes['site.css'] = css({ gap: 40 });
  const input = JSON.stringify({
    hook_event_name: 'afterFileEdit',
    workspace_roots: [project.dir],
    file_path: project.path('site.css'),
  });
  const cursor = () => project.cli(['hook'], { input, env: { ...envOf(project), ...env } });
  expect(JSON.parse((await cursor()).stdout).additional_context).toContain('moved from 40,84 to 40,100');
  expect(await cursor()).toMatchObject(silent);
});

test('the hook audits only a first capture, follows a linked root, and names a broken routes.json', async ({
  makeProject,
  makeFolder,
  serve,
}) => {
  const project = makeProject({ 'index.html': PAGE.replace(' lang="en"', ''), 'site.css': css() });
  const { url } = await serve(project.dir);
  project.write({ 'playwright.config.ts': configFile({ use: { baseURL: url } }) });
  const root = path.join(makeFolder(), 'link');
  fs.symlinkSync(project.dir, root, 'junction');
  const afterWriting = async (files) => {
    project.write(files);
    return JSON.parse((await afterEdit(project, 'site.css', {}, root)).stdout).hookSpecificOutput.additionalContext;
  };

  expect(await afterWriting({})).toContain('html-has-lang');
  expect(await afterWriting({ 'site.css': css({ gap: 40 }) })).toMatch(/^(?![^]*health)[^]*moved from/);
  const designed = await afterWriting({ 'designs/home.png': await design() });
  expect(designed).toMatch(/^(?![^]*health).* against designs\/home.png[^]*\nsite.css:7:15 /);
  expect(await afterWriting({ 'designs/routes.json': '{ "rotes": {} }' })).toContain('Did you mean "routes"?');
});
