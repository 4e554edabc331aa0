import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import { readReport, type Report } from '../../src/report/index.js';
import { configFile, expect, test } from '../support/index.js';
import { SHEET } from '../support/outcomes.js';
import { checkout } from '../support/packed.js';

const REPORTER = 'playwright-design-match/reporter';
const from = (file: string) => JSON.stringify(path.join(checkout, file));

/** A spec that attaches ready-made outcomes, so that the runner and the reporter are real but no browser starts. */
const spec = (body: string) => `
  import { test, expect } from '@playwright/test';
  import { attachOutcome } from ${from('matchers/attach.ts')};
  import { diffOutcome, editOf, matchOutcome, patchOf } from ${from('tests/support/outcomes.ts')};
  const wants = (from, to) => diffOutcome([patchOf(editOf(from, to))]);
  async function check(outcome, negated = false) {
    await attachOutcome(test.info(), outcome, { negated });
    expect.soft(outcome.result.status).toBe(negated ? 'diff' : 'match');
  }
  ${body}`;

const suite = {
  'app.css': SHEET,
  'tests/a.spec.ts': spec(`
    test.describe('home', () => test('twice', async () => { await check(wants('red', 'blue')); await check(wants('8px', '9px')); }));
    test('passes', () => check(matchOutcome()));
    test('negated', () => check(wants('4px', '0'), true));`),
  'tests/b.spec.ts': spec(`
    test('same edit', () => check(wants('red', 'blue')));
    test('flaky', () => check(test.info().retry ? matchOutcome() : wants('4px', '5px')));
    test('broken', () => { throw new Error('GET https://ann:hunter2@example.test/?key=hunter2\\n  - cookie: id=hunter2'); });`),
};

const timeless = (report: Report) => ({ ...report, startedAt: '' });

test('one run and merged shards give the same report', { tag: '@smoke' }, async ({ makeProject }) => {
  const config = { testDir: 'tests', retries: 1, reporter: [['json'], [REPORTER], [REPORTER]] };
  const project = makeProject({ ...suite, 'playwright.config.ts': configFile(config) });
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: project.path('step.md') };
  const run = await project.playwright(['test'], { env });
  const report = await readReport(project.path('design-report'));

  await test.step('keeps the last attempt of each test', () => {
    expect(report.checks.map(({ test, status, failed, flaky }) => [test.title, status, failed, flaky])).toEqual([
      ['twice', 'diff', true, false],
      ['twice', 'diff', true, false],
      ['passes', 'match', false, false],
      ['negated', 'diff', false, false],
      ['same edit', 'diff', true, false],
      ['flaky', 'match', false, true],
    ]);
    expect(report.checks[0].test).toMatchObject({ describes: ['home'], file: 'tests/a.spec.ts' });
    expect(report.failedTests).toMatchObject([{ test: { title: 'broken', file: 'tests/b.spec.ts' }, status: 'failed' }]);
    expect(report.partial).toBe(false);
  });

  await test.step('follows the shipped schema and holds no secret', () => {
    const validate = new Ajv().compile(project.json('node_modules/playwright-design-match/dist/report.schema.json'));
    expect(validate(project.json('design-report/report.json'))).toBe(true);
    expect(validate({ ...report, checks: [{}] })).toBe(false);
    for (const file of ['report.json', 'index.html', 'summary.md'])
      expect(project.read(`design-report/${file}`)).not.toContain('hunter2');
  });

  await test.step("names the images for Playwright's slider, and leaves stdout to its JSON", () => {
    const [{ attachments }] = JSON.parse(run.stdout).suites[0].suites[0].specs[0].tests[0].results;
    const shown = attachments.map(({ name }: { name: string }) => name).filter((name: string) => /^[^_].*png$/.test(name));
    expect(shown).toEqual(
      ['home', 'home-2'].flatMap((name) => ['expected', 'actual', 'diff'].map((kind) => `${name}-${kind}.png`)),
    );
  });

  await test.step('speaks once, though it is listed twice', () => {
    expect(run.stderr.match(/3 of 6 design checks failed/g)).toHaveLength(1);
    expect(run.stderr).toContain('git apply design-report/fixes.patch');
    expect(run.stderr.match(/^::error file=app.css,line=\d+/gm)).toEqual([
      '::error file=app.css,line=2',
      '::error file=app.css,line=7',
    ]);
    expect(project.read('step.md').trim()).toBe(project.read('design-report/summary.md').trim());
  });

  await test.step('merges on a machine with neither sources nor test output', async () => {
    const elsewhere = makeProject();
    fs.rmSync(elsewhere.path('playwright.config.ts'));
    for (const shard of [2, 1]) {
      const env = { PLAYWRIGHT_BLOB_OUTPUT_FILE: elsewhere.path(`blobs/${shard}.zip`) };
      await project.playwright(['test', `--shard=${shard}/2`, '--reporter=blob'], { env });
    }
    const patch = project.read('design-report/fixes.patch');
    fs.rmSync(project.dir, { recursive: true });
    await elsewhere.playwright(['merge-reports', `--reporter=${REPORTER}`, 'blobs']);
    expect(timeless(await readReport(elsewhere.path('design-report')))).toEqual(timeless(report));
    expect(elsewhere.read('design-report/fixes.patch')).toBe(patch);
    expect(elsewhere.exists(`design-report/${report.checks[0].artifacts.patched}`)).toBe(true);
  });
});

test('a merge names the shards that it lacks, and not one that had no check or no test', async ({ makeProject }) => {
  const project = makeProject({
    'a.spec.ts': spec(`test('passes', () => check(matchOutcome()));`),
    'b.spec.ts': spec(`test('has no check', () => expect(1).toBe(1));`),
    'c.spec.ts': spec(`test('fails', () => check(wants('red', 'blue')));`),
  });
  for (const shard of [1, 2, 4]) {
    const env = { PLAYWRIGHT_BLOB_OUTPUT_FILE: project.path(`blobs/${shard}.zip`) };
    await project.playwright(['test', `--shard=${shard}/4`, '--reporter=blob'], { env });
  }
  const { stdout } = await project.playwright(['merge-reports', `--reporter=${REPORTER}`, 'blobs']);
  expect(project.json('design-report/report.json')).toMatchObject({ partial: true, missingShards: [{ current: 3, total: 4 }] });
  for (const text of [stdout, project.read('design-report/summary.md')]) expect(text).toContain('The merge lacks shard 3/4');
});

test('an interrupted run leaves a partial report, which --list leaves alone', async ({ makeProject }) => {
  const project = makeProject({
    'playwright.config.ts': configFile({ preserveOutput: 'never' }),
    'a.spec.ts': spec(`
      test('made good', async () => { await attachOutcome(test.info(), wants('red', 'blue')); await check(matchOutcome()); });
      test('made bad', async () => { await check(matchOutcome()); await check(diffOutcome()); });
      test('hangs', async () => { console.log('now hanging'); await new Promise(() => {}); });`),
  });
  const env = { DESIGN_MATCH_REPORT_DIR: 'out' };
  const run = project.playwright(['test'], { env });
  run.child.stdout.on('data', (text: string) => text.includes('now hanging') && run.child.kill('SIGINT'));
  expect((await run).stdout).toContain('this report is partial');
  const report = await readReport(project.path('out'));
  expect(report).toMatchObject({
    partial: true,
    fixes: [],
    checks: [{ failed: false, flaky: false }, { flaky: true }, { flaky: false }, { failed: true }],
  });
  expect(project.exists(`out/${report.checks[0].artifacts.actual}`)).toBe(true);

  expect(await project.playwright(['test', '--list'], { env })).toMatchObject({ code: 0, stderr: '' });
  expect(await readReport(project.path('out'))).toEqual(report);
});

test('a run that stops at its first failure is partial', async ({ makeProject }) => {
  const project = makeProject({ 'a.spec.ts': spec(`for (const title of 'ab') test(title, () => check(wants('red', 'blue')));`) });
  await project.playwright(['test', '--max-failures=1']);
  expect(project.json('design-report/report.json')).toMatchObject({ partial: true, checks: [{ failed: true }] });
});

test('a spec that does not load is in the report', async ({ makeProject }) => {
  const project = makeProject({ 'a.spec.ts': 'throw new Error("no such fixture");' });
  await project.playwright();
  expect(project.json('design-report/report.json').errors[0]).toContain('no such fixture');
});

test('an output folder that cannot be written fails the run with one sentence', async ({ makeProject }) => {
  const project = makeProject({
    'playwright.config.ts': configFile({ reporter: [[REPORTER, { outputFolder: 'package.json/report' }]] }),
    'a.spec.ts': spec(`test('passes', () => check(matchOutcome()));`),
  });
  const { code, stderr } = await project.playwright();
  expect(code).toBe(1);
  expect(stderr.trim()).toMatch(/^Cannot write the design report to .*package.json\/report \(ENOTDIR.*Set outputFolder.*$/);
});

test('a misspelt option is named', async ({ makeProject }) => {
  const project = makeProject({ 'playwright.config.ts': configFile({ reporter: [[REPORTER, { outputFoldr: 'x' }]] }) });
  expect((await project.playwright()).output).toContain('Did you mean "outputFolder"?');
});
