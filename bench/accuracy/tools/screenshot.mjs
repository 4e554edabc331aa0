// Playwright's own toHaveScreenshot with its default options. It reads PNG at CSS scale only.
import path from 'node:path';
import { runJobs } from '../lib/playwright-run.mjs';
import { HOME } from '../lib/site.mjs';

export default async function screenshot(jobs) {
  const runs = await runJobs(jobs, {
    packages: { '@playwright/test': path.join(HOME, 'node_modules/@playwright/test') },
    from: '@playwright/test',
    config: { snapshotPathTemplate: 'designs/{arg}{ext}', expect: { timeout: 60_000 } },
    before: "const file = job.name.replace('.', '-') + '.png'; fs.cpSync(job.design, 'designs/' + file);",
    assertion: 'expect(page).toHaveScreenshot(file, { fullPage: true })',
  });
  return Object.fromEntries(
    Object.entries(runs).map(([name, { ms, failure }]) => [name, { status: failure ? 'diff' : 'match', ms, edits: [] }]),
  );
}
