// Runs one Playwright test per job in a scratch project, timing only the assertion.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { launchOptions } from './browser.mjs';
import { HOME, put } from './site.mjs';

export const PROJECT = path.join(HOME, 'project');

export async function runJobs(jobs, { packages, from, config = {}, before = '', assertion }) {
  fs.rmSync(PROJECT, { recursive: true, force: true });
  for (const [name, folder] of Object.entries(packages)) {
    fs.mkdirSync(path.dirname(path.join(PROJECT, 'node_modules', name)), { recursive: true });
    fs.symlinkSync(folder, path.join(PROJECT, 'node_modules', name));
  }
  const use = { launchOptions, locale: 'en-US', timezoneId: 'UTC', contextOptions: { reducedMotion: 'reduce' } };
  put(path.join(PROJECT, 'package.json'), '{ "type": "module" }');
  put(
    path.join(PROJECT, 'playwright.config.js'),
    `export default ${JSON.stringify({ workers: 1, timeout: 120_000, reporter: [['null']], use, ...config })};`,
  );
  put(path.join(PROJECT, 'timings.jsonl'), '');
  put(
    path.join(PROJECT, 'cases.spec.js'),
    `
import fs from 'node:fs';
import { test, expect } from '${from}';
for (const job of ${JSON.stringify(jobs)}) test.describe(() => {
  test.use({ viewport: job.viewport });
  test(job.name, async ({ page }, testInfo) => {
    await page.goto(job.url);
    ${before}
    const started = performance.now();
    const failure = await ${assertion}.then(() => undefined, (error) => error.message);
    fs.appendFileSync('timings.jsonl', JSON.stringify([job.name, { ms: performance.now() - started, failure }]) + '\\n');
  });
});`,
  );
  const cli = path.join(PROJECT, 'node_modules/@playwright/test/cli.js');
  await once(spawn(process.execPath, [cli, 'test'], { cwd: PROJECT, stdio: ['ignore', 'ignore', 'inherit'] }), 'exit');
  return Object.fromEntries(
    fs
      .readFileSync(path.join(PROJECT, 'timings.jsonl'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  );
}
