// `npm run demo`: checks the example shop, applies the fixes to a scratch copy, and checks it again.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { styleText } from 'node:util';
import { fail, run, setUp } from './setup.mjs';

await setUp();
const { copyExample } = await import('./example.mjs');
const { folder, server } = await copyExample();
const heading = (text) => console.log(`\n${styleText('bold', text)}`);

/** Asynchronous, since this process serves the site. */
async function playwrightTest(...args) {
  const env = { ...process.env, BASE_URL: server.url, GITHUB_ACTIONS: '' };
  const child = spawn(process.execPath, ['node_modules/@playwright/test/cli.js', 'test', ...args], {
    cwd: folder,
    env,
    stdio: 'inherit',
  });
  const [code] = await once(child, 'exit');
  return code === 0;
}

heading('1. Check a copy of examples/shop against its design. The shop has four mistakes, so this fails.');
if (await playwrightTest()) fail('The check passed, though the shop has mistakes.');

heading('2. Apply the tested fixes: git apply design-report/fixes.patch\n');
console.log(fs.readFileSync(path.join(folder, 'design-report/fixes.patch'), 'utf8'));
if (run('git', ['apply', 'design-report/fixes.patch'], { cwd: folder })) fail('git could not apply the patch.');

heading('3. Check again.');
// Without our reporter, so that the first report stays.
if (!(await playwrightTest('--reporter=list'))) fail('The page still differs from its design.');
await server.close();

heading('The page now matches its design. The report of the first check:');
console.log(pathToFileURL(path.join(folder, 'design-report/index.html')).href);
