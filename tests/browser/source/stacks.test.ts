import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { APPS } from '../../stacks/apps.js';
import { expect, test } from '../../support/index.js';
import { designOf, expectRepair } from './round-trip.js';

const STACKS = path.resolve(import.meta.dirname, '../../stacks');
const MODULES = path.join(STACKS, 'node_modules');
const VITE = path.join(STACKS, 'vite.mjs');
const run = promisify(execFile);

// In order and in one worker, which installs once.
test.describe.configure({ mode: 'default', timeout: 240_000 });
test.use({ viewport: { width: 800, height: 600 } });

test.beforeAll(async () => {
  test.setTimeout(300_000);
  const installed = fs.existsSync(path.join(MODULES, '.package-lock.json'));
  if (!installed) await run('npm', ['ci', '--ignore-scripts'], { cwd: STACKS, shell: process.platform === 'win32' });
});

let devServer: ChildProcess | undefined;
test.afterEach(() => void devServer?.kill());

for (const [name, { files, aliases = {} }] of Object.entries(APPS)) {
  test(`${name}, under Vite's dev server and in its production build`, async ({ page, makeFolder, serve }) => {
    const root = path.join(makeFolder(), 'app');
    fs.mkdirSync(path.join(root, 'node_modules'), { recursive: true });
    fs.symlinkSync(MODULES, path.join(root, '../node_modules'), 'junction');
    for (const [alias, real] of Object.entries(aliases))
      fs.symlinkSync(path.join(MODULES, real), path.join(root, 'node_modules', alias), 'junction');
    const built = await serve(path.join(root, 'dist'));

    const open = async (url: string) => {
      await page.goto(url);
      await page.locator('h1').waitFor();
    };
    const production = async () => {
      await run(process.execPath, [VITE], { cwd: root });
      await open(built.url);
    };
    const development = async (...args: string[]) => {
      devServer?.kill();
      devServer = spawn(process.execPath, [VITE, 'dev', ...args], { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
      await open(String((await once(devServer.stdout!, 'data'))[0]).trim());
    };

    const developmentWithMaps = () => development('maps');

    const design = await designOf(page, root, files, production);
    // The production build stays in dist/, which no .gitignore names, as a leftover for the dev server's check.
    for (const show of [production, development, developmentWithMaps]) {
      await test.step(show.name, async () => {
        const { trace, regions } = await expectRepair(page, root, files, design, show);
        expect(trace.warnings).toEqual([]);
        expect(regions.flatMap(({ source }) => source.rules.map((rule) => rule.source?.file))).toEqual(
          regions.map(() => expect.stringMatching(/^src\//)),
        );
      });
    }
  });
}
