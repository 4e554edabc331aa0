// The built checkout in the current folder, with its default options.
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT, runJobs } from '../lib/playwright-run.mjs';

export default async function product(jobs) {
  const checkout = process.cwd();
  const runs = await runJobs(jobs, {
    packages: { 'playwright-design-match': checkout, '@playwright/test': path.join(checkout, 'node_modules/@playwright/test') },
    from: 'playwright-design-match',
    config: { reporter: [['playwright-design-match/reporter']] },
    assertion: 'expect(page).toMatchDesign(job.design, { repoRoot: job.root })',
  });
  const { checks } = JSON.parse(fs.readFileSync(path.join(PROJECT, 'design-report/report.json'), 'utf8'));
  return Object.fromEntries(
    checks.map((check) => {
      const { ms, failure } = runs[check.test.title] ?? {};
      const agrees = (check.status === 'match') === !failure;
      return [
        check.test.title,
        {
          status: agrees ? check.status : 'error',
          note: agrees ? check.error : 'the report and the assertion disagree',
          ms,
          regions: check.regions.length,
          edits: check.patches.flatMap((patch) => patch.edits),
        },
      ];
    }),
  );
}
