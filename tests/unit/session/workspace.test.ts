import fs from 'node:fs';
import path from 'node:path';
import { capturesOf, forgetCaptures, listCaptures, storeCapture } from '../../../src/session/captures.js';
import { planContext } from '../../../src/session/context-options.js';
import { findDevServer } from '../../../src/session/dev-server.js';
import { Workspace } from '../../../src/session/workspace.js';
import { expect, test } from '../../support/index.js';

test("an agent's paths stay inside the root, links resolved", ({ makeFolder }) => {
  const outer = makeFolder({ 'app/designs/a.png': '', 'app/b.png': '', 'app/..c.png': '', 'app-other/secret.png': '' });
  const root = path.join(outer, 'app');
  fs.symlinkSync('../app-other', path.join(root, 'out'));
  fs.symlinkSync('../app-other/new.png', path.join(root, 'dangling.png'));
  fs.symlinkSync('designs', path.join(root, 'in'));
  fs.symlinkSync('loop', path.join(root, 'loop'));
  const workspace = new Workspace({ root, confined: true });

  for (const name of ['..', '../app-other/secret.png', outer, 'out/secret.png', 'out/new/new.png', 'dangling.png', 'a\0']) {
    expect(() => workspace.path(name), name).toThrow('outside the project root');
  }
  expect(() => workspace.path('loop')).toThrow('ELOOP');
  for (const name of ['in/a.png', 'new/new.png', '..c.png']) expect(workspace.path(name)).toBe(path.join(root, name));
  const designs = ['a.png', 'designs/a.png', 'b.png', 'typo.png'].map((name) => workspace.relative(workspace.design(name)));
  expect(designs).toEqual(['designs/a.png', 'designs/a.png', 'b.png', 'designs/typo.png']);
});

test('a label keeps its last five captures, and can be forgotten', async ({ makeFolder }) => {
  const workspace = new Workspace({ root: makeFolder(), confined: true });
  const viewport = { width: 800, height: 600 };
  for (const text of '1234567') await storeCapture(workspace, 'home', Buffer.from(text), viewport);
  await storeCapture(workspace, 'cart', Buffer.from('x'), viewport);

  expect(capturesOf(workspace, 'home').map(({ file }) => fs.readFileSync(file, 'utf8'))).toEqual([...'76543']);
  expect(() => forgetCaptures(workspace, 'hone')).toThrow('Did you mean "home"?');
  expect(() => capturesOf(workspace, '../designs')).toThrow('Invalid label');
  expect(forgetCaptures(workspace, 'home')).toBe(5);
  expect(listCaptures(workspace)).toMatchObject([{ label: 'cart', captures: [{ viewport }] }]);
  expect(forgetCaptures(workspace, '*')).toBe(1);
});

test("the config's credentials are planned for the project's own origin alone", ({ makeFolder }) => {
  const root = makeFolder();
  const secrets = { extraHTTPHeaders: { 'x-key': 'k' }, httpCredentials: { username: 'u', password: 'p' } };
  const plan = (url, confined, baseURL?) => {
    const settings = { use: { ...secrets, baseURL }, hasWebServer: false };
    const { headers, origins, options } = planContext(url, new Workspace({ root, confined }), settings, {});
    return [headers['x-key'] && origins[0], options.httpCredentials?.origin];
  };
  const [own, other, local] = ['https://own.example', 'https://other.example', 'http://localhost:1'];
  expect(plan(other, true, own)).toEqual([own, own]);
  expect(plan(other, true)).toEqual([undefined, undefined]);
  expect(plan(local, true)).toEqual([local, local]);
  expect(plan(other, false, own)).toEqual([undefined, undefined]);
  expect(plan(other, false)).toEqual([other, other]);
});

test('finds the dev server by environment, config, Next.js lock and ports, in that order', async ({ serve, makeFolder }) => {
  const ports = (await Promise.all([1, 2, 3, 4, 5].map(() => serve({})))).map(({ url }) => Number(new URL(url).port));
  const [fromEnv, base, web, locked] = ports.map((port) => `http://localhost:${port}`);
  const next = makeFolder({ '.next/dev/lock': JSON.stringify({ pid: 1, port: ports[3] }) });
  const find = (folder, settings, env = {}) => findDevServer(folder, async () => ({ use: {}, ...settings }), [ports[4]], env);
  const configured = { use: { baseURL: base }, webServerUrl: `${web}/health` };

  expect(await find(next, configured, { DESIGN_MATCH_URL: fromEnv })).toBe(fromEnv);
  expect(await find(next, configured)).toBe(base);
  expect(await find(next, { webServerUrl: `${web}/health` })).toBe(web);
  expect(await find(next, {})).toBe(locked);
  expect(await find(makeFolder({ '.next/dev/lock': '' }), {})).toBe(`http://localhost:${ports[4]}`);
  expect(await find(makeFolder(), {}, { DESIGN_MATCH_PORTS: '' })).toBeUndefined();
});
