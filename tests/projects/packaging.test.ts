import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, type Project } from '../support/index.js';
import { checkout, companions, NPM_INSTALL } from '../support/packed.js';
import { runOrThrow } from '../support/process.js';

const files = {
  'tsconfig.json': JSON.stringify({
    compilerOptions: { module: 'nodenext', strict: true, noEmit: true, skipLibCheck: true, types: ['node'] },
    include: ['*.ts'],
  }),
  'a.spec.ts': `
    import { expect, test } from 'playwright-design-match';
    import type { ReporterOptions } from 'playwright-design-match/reporter';

    // @ts-expect-error: the reporter's options are typed.
    export const options: ReporterOptions = { open: 'sometimes' };

    test('box', async ({ page }) => {
      const box = (colour: string) => page.setContent(\`<div style="width: 60px; height: 60px; background: \${colour}"></div>\`);
      await box('navy');
      const design = await page.screenshot();
      await expect(page).toMatchDesign(design);
      await box('teal');
      await expect(page).not.toMatchDesign(design);
      // @ts-expect-error: so are the matcher's.
      void (() => expect(page).toMatchDesign(design, { fullPage: 'yes' }));
    });`,
};

async function expectToWork(project: Project, type: 'commonjs' | 'module') {
  project.write({ 'package.json': JSON.stringify({ type }) });
  const { code, output } = await project.playwright();
  expect(code, output).toBe(0);
  expect(project.json('design-report/report.json').checks).toMatchObject([
    { status: 'match' },
    { status: 'diff', failed: false },
  ]);
  expect(await project.run(process.execPath, [path.join(checkout, 'node_modules/typescript/bin/tsc')])).toMatchObject({
    code: 0,
    output: '',
  });
}

for (const type of ['commonjs', 'module'] as const) {
  const tag = type === 'commonjs' ? ['@smoke'] : [];
  test(`from npm pack, it works in a "${type}" project, with types`, { tag }, async ({ makeProject }) => {
    await expectToWork(makeProject(files), type);
  });
}

test('from a git URL, it builds itself and works', async ({ makeFolder, makeProject }) => {
  test.setTimeout(300_000);
  // A repository of the working tree, so that uncommitted changes are tested too.
  const repository = makeFolder();
  const git = (...args: string[]) =>
    runOrThrow('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.test', '-c', 'commit.gpgsign=false', ...args], {
      cwd: repository,
    });
  await git('init', '-q');
  await git(`--work-tree=${checkout}`, 'add', '--all');
  await git('commit', '-qm', 'All files');

  const project = makeProject(files);
  fs.unlinkSync(project.path('node_modules'));
  await runOrThrow('npm', [...NPM_INSTALL, `git+${pathToFileURL(repository).href}`, ...companions], { cwd: project.dir });
  await expectToWork(project, 'module');
  const { version } = project.json('node_modules/playwright-design-match/package.json');
  expect((await project.cli(['--version'])).stdout.trim()).toBe(version);
});
