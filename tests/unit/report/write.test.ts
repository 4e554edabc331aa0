import fs from 'node:fs';
import path from 'node:path';
import { filesIn } from '../../support/files-in.js';
import type { Outcome } from '../../../src/model/outcome.js';
import { annotationsOf } from '../../../src/report/annotations.js';
import { closingSummary, readReport, writeOutcomes } from '../../../src/report/index.js';
import { expect, test } from '../../support/index.js';
import { diffOutcome, editOf, matchOutcome, patchOf, regionOf, SHEET } from '../../support/outcomes.js';

const write = (folder: string, outcomes: Outcome[], title = 'home') =>
  writeOutcomes(
    folder,
    outcomes.map((outcome) => ({ test: { title }, outcome })),
  );
const read = (folder: string, name: string) => fs.readFileSync(path.join(folder, name), 'utf8');
const fixable = () => diffOutcome([patchOf(editOf('red', 'blue'))]);

test("a second report removes the first one's images and patch, and nothing of the user's", async ({ makeFolder }) => {
  const folder = makeFolder({ 'package.json': '{}', 'images/logo.png': 'mine' });
  const { checks } = await write(folder, [fixable(), fixable()]);
  expect(filesIn(path.join(folder, 'images'))).toHaveLength(6);
  expect(checks[1].artifacts).toEqual(checks[0].artifacts);
  expect(checks[1].id).not.toBe(checks[0].id);

  await write(folder, [matchOutcome()]);
  expect(filesIn(folder)).toEqual(['fixes.patch', 'images/logo.png', 'index.html', 'package.json', 'report.json', 'summary.md']);
  expect(read(folder, 'fixes.patch')).toBe('');
});

for (const name of ['index.html', 'report.json', 'summary.md', 'fixes.patch']) {
  test(`the user's own ${name} is not replaced`, async ({ makeFolder }) => {
    const folder = makeFolder({ [name]: 'mine' });
    await expect(write(folder, [fixable()])).rejects.toThrow(`would replace ${path.join(folder, name)}, which it did not write`);
    expect(filesIn(folder)).toEqual([name]);
    expect(read(folder, name)).toBe('mine');
  });
}

test('a reader that has a file open keeps the whole earlier version', async ({ makeFolder }) => {
  const folder = makeFolder();
  await write(folder, [fixable()]);
  const before = read(folder, 'report.json');
  const reader = fs.openSync(path.join(folder, 'report.json'), 'r');
  await write(folder, []);
  expect(fs.readFileSync(reader, 'utf8')).toBe(before);
  fs.closeSync(reader);
});

test('a report saved with a BOM and CRLF is still read, and still ours', async ({ makeFolder }) => {
  const folder = makeFolder();
  const report = await write(folder, [fixable()]);
  for (const name of ['report.json', 'summary.md']) {
    fs.writeFileSync(path.join(folder, name), `\uFEFF${read(folder, name).replaceAll('\n', '\r\n')}`);
  }
  expect(await readReport(folder)).toEqual(report);
  expect((await write(folder, [])).checks).toEqual([]);
});

test('a missing, cut or foreign report.json is named', async ({ makeFolder }) => {
  await expect(readReport(makeFolder())).rejects.toThrow(/There is no design report at .*report.json/);
  await expect(readReport(makeFolder({ 'report.json': '{"gen' }))).rejects.toThrow(/Cannot read .*report.json/);
  const newer = '{"generator":"playwright-design-match","schemaVersion":2}';
  await expect(readReport(makeFolder({ 'report.json': newer }))).rejects.toThrow('schemaVersion');
});

test('an image that does not decode costs only its thumbnail', async ({ makeFolder }) => {
  const broken = Buffer.from('not a PNG');
  const outcome = diffOutcome([], {}, { images: { expected: broken, actual: broken, diff: broken } });
  const [{ trace }] = (await write(makeFolder(), [outcome])).checks;
  expect(trace.warnings).toEqual([expect.stringContaining('The thumbnail image is not in the report')]);
});

test('no credential, query value or header reaches any file', async ({ makeFolder }) => {
  const url = 'https://ann:hunter2@example.test/a?token=hunter2#access_token=hunter2';
  const outcome = diffOutcome([], {
    design: url,
    error: 'Call log:\n - Authorization: Basic hunter2\n - set-cookie: id=hunter2\n - sent Bearer hunter2',
    regions: [regionOf({ summary: '<img src="/a.png?sig=hunter2"> is missing', notes: [url] })],
    health: [{ kind: 'console', message: '{"cookie":"id=hunter2"}', count: 1, url }],
  });
  const folder = makeFolder();
  const { checks } = await write(folder, [outcome], 'opens /login?code=hunter2');
  for (const name of filesIn(folder)) expect(read(folder, name), name).not.toContain('hunter2');
  expect(checks[0].design).toContain('example.test/a?token=');
});

test('a secret in the source reaches no file and no annotation, and its edit is listed for the user to make', async ({
  makeFolder,
}) => {
  const source = 'a { background: url(//ann:hunter2@example.test/a.png) red }\nb { mask: url(a.svg?key=hunter2) 1px }\n';
  const edits = [editOf('red', 'blue', source), editOf('url(a.svg?key=hunter2) 1px', 'url(a.svg?key=hunter2) 2px', source)];
  const folder = makeFolder();
  const patches = edits.map((edit) => patchOf(edit));
  const report = await write(folder, [diffOutcome(patches, {}, { sources: { 'app.css': source } })]);
  for (const name of filesIn(folder)) expect(read(folder, name), name).not.toContain('hunter2');
  expect(annotationsOf(report).join()).not.toContain('hunter2');
  expect(report.checks[0].patches.map((patch) => patch.edits)).toEqual([[edits[0]], []]);
  expect(read(folder, 'fixes.patch')).toBe('');
  expect(read(folder, 'summary.md')).toMatch(/app.css:2:11.*\?key=…\) 2px.*\n.*Left out.*Make this edit by hand/);
});

test('titles and page text stay text in Markdown and annotations', async ({ makeFolder }) => {
  const folder = makeFolder();
  const file = 'a,b:c%.css';
  const outcome = diffOutcome(
    [patchOf(editOf('red', 'blue', SHEET, file))],
    { regions: [regionOf({ summary: '`<img src=x>` @everyone\n\n# heading\n::stop-commands::x 100%' })] },
    { sources: { [file]: SHEET }, repoRoot: folder },
  );
  const report = await write(folder, [outcome], '[a](b)');
  expect(read(folder, 'summary.md')).toContain(
    '- `[a](b) (80×60)` against `designs/home.png`: 1 difference, 1 with a tested fix\n' +
      '  - `` `<img src=x>` @everyone # heading ::stop-commands::x 100% ``\n',
  );
  expect(annotationsOf(report)).toEqual([
    '::error file=a%2Cb%3Ac%25.css,line=2,col=10,title=Design fix::color: red → blue%0A' +
      '[a](b) (80×60): `<img src=x>` @everyone%0A%0A# heading%0A::stop-commands::x 100%25',
  ]);
});

test('the summary of a large run fits a pull-request comment, and says what it leaves out', async ({ makeFolder }) => {
  const folder = makeFolder();
  const regions = Array.from({ length: 8 }, (_, id) => regionOf({ id, summary: '語'.repeat(500) }));
  await write(folder, Array(300).fill(matchOutcome({ status: 'diff', regions })));
  const summary = read(folder, 'summary.md');
  expect(Buffer.byteLength(summary)).toBeLessThan(65_536);
  expect(summary).toContain('## 300 of 300 design checks failed');
  expect(summary).toMatch(/- and 3 more\n- and 29\d more, in `index.html`/);
});

test('the closing summary gives commands that a shell takes', async ({ makeFolder }) => {
  const report = await write(makeFolder(), [fixable(), matchOutcome()]);
  expect(closingSummary(report, 'design-report').split('\n')).toEqual([
    '1 of 2 design checks failed.',
    '  Apply 1 tested fix: git apply design-report/fixes.patch',
    '  Open the report: npx design-match show-report',
  ]);
  expect(closingSummary(report, "it's $here")).toContain(String.raw`show-report 'it'\''s $here'`);
});
