import fs from 'node:fs';
import path from 'node:path';
import { applyPatch } from 'diff';
import * as fc from 'fast-check';
import type { Footprint, Outcome } from '../../../src/model/outcome.js';
import type { Edit } from '../../../src/model/report.js';
import { mergeFixes } from '../../../src/report/fixes.js';
import { writeOutcomes } from '../../../src/report/index.js';
import { toRecord } from '../../../src/report/record.js';
import { LineIndex } from '../../../src/source/text-position.js';
import { expect, test } from '../../support/index.js';
import { diffOutcome, editOf, matchOutcome, patchOf, SHEET } from '../../support/outcomes.js';
import { runOrThrow } from '../../support/process.js';

const merge = (...outcomes: Outcome[]) =>
  mergeFixes(
    outcomes.map((outcome, index) => ({
      id: `c${index}`,
      failed: outcome.result.status !== 'match',
      record: { ...toRecord(outcome, '.'), gitPrefix: '' },
    })),
  );
const wants = (edit: Edit, fields: Partial<Outcome> = {}) => diffOutcome([patchOf(edit)], {}, { images: undefined, ...fields });
const blue = editOf('red', 'blue');

test('the same edit from several checks appears once', () => {
  const { fixes, diff } = merge(wants(blue), wants(blue));
  expect(fixes.map((fix) => fix.patches.map(({ check }) => check))).toEqual([['c0', 'c1']]);
  expect(applyPatch(SHEET, diff)).toBe(SHEET.replace('red', 'blue'));
});

test('edits that disagree are both left out, and the rest stay', () => {
  const { fixes, diff } = merge(wants(blue), wants(editOf('red', 'green')), wants(editOf('8px', '9px')));
  expect(fixes.map((fix) => fix.conflict?.checks)).toEqual([['c1'], ['c0'], undefined]);
  expect(fixes[0].conflict?.message).toContain('wants green');
  expect(applyPatch(SHEET, diff)).toBe(SHEET.replace('8px', '9px'));
});

test('insertions in one place disagree only about the same property', () => {
  const insert = (property: string, value: string) =>
    diffOutcome([patchOf({ ...editOf('}', `  ${property}: ${value};\n`), oldText: '' }, { property })]);
  const { fixes, diff } = merge(insert('gap', '1px'), insert('top', '0'), insert('gap', '2px'), insert('left', '0'));
  expect(fixes.map((fix) => fix.conflict?.reason)).toEqual(['disagreement', undefined, 'disagreement', undefined]);
  expect(applyPatch(SHEET, diff)).toBe(SHEET.replace('}', '  top: 0;\n  left: 0;\n}'));
});

test('an edit is left out where a passing check shows its elements under the same cascade', () => {
  const patch = wants(blue, { patchFootprints: [{ paths: [1, 2], minWidth: 768, maxWidth: 9999 }] });
  const against = (footprint: Footprint) => merge(matchOutcome({}, { footprint }), patch);
  const relied = against({ paths: [2, 3], minWidth: 1280, maxWidth: 1280 });
  expect(relied).toMatchObject({ diff: '', fixes: [{ conflict: { reason: 'passing-check', checks: ['c0'] } }] });
  expect(against({ paths: [2, 3], minWidth: 375, maxWidth: 375 }).diff).toContain('blue');
  expect(against({ paths: [3], minWidth: 1280, maxWidth: 1280 }).diff).toContain('blue');
});

test('a file that changed during the run is not patched', () => {
  const { fixes, diff } = merge(wants(blue), wants(editOf('8px', '9px'), { sources: { 'app.css': `${SHEET}.c {}` } }));
  expect(fixes.map((fix) => fix.conflict?.reason)).toEqual(['source-changed', 'source-changed']);
  expect(diff).toBe('');
});

test('the excerpt of a minified file is the part around the edit', () => {
  const source = `${'a{top:0}'.repeat(5000)}b{color:red}${'a{top:0}'.repeat(5000)}`;
  const { fixes, diff } = merge(wants(editOf('red', 'blue', source), { sources: { 'app.css': source } }));
  expect(fixes[0].excerpt.map(({ text }) => text)).toEqual(
    ['red', 'blue'].map((colour) => expect.stringMatching(`^….{80,110}${colour}.{80,110}…$`)),
  );
  expect(fixes[0].diff).toBeUndefined();
  expect(applyPatch(source, diff)).toBe(source.replace('red', 'blue'));
});

test("an edit is left out where the diff would have to quote a URL's secret, and its neighbours stay", () => {
  const url = 'url(/a.png?key=hunter2)';
  const lines = ['top: 1px', 'left: 2px', `mask: ${url}`, 'gap: 3px', 'color: red', `background: ${url} 4px`, 'right: 5px', '}'];
  const source = lines.join('\n');
  const sizes = ['1px', '2px', '3px', '4px', '5px'];
  const { fixes, diff } = merge(...sizes.map((size) => wants(editOf(size, '0', source), { sources: { 'app.css': source } })));
  expect(fixes.map((fix) => fix.conflict?.reason)).toEqual([undefined, 'url-secret', undefined, 'url-secret', undefined]);
  expect(fixes[3].excerpt).toContainEqual({ change: 'added', line: 6, text: 'background: url(/a.png?key=…) 0' });
  expect(JSON.stringify({ fixes, diff })).not.toContain('hunter2');
  expect(applyPatch(source, diff)).toBe(source.replace(/[135]px/g, '0'));
});

test('no set of edits brings a secret into a diff', async () => {
  const lines = fc.array(fc.constantFrom('a\n', 'a\n', 'b\n', '/?key=hunter2\n'), { minLength: 1, maxLength: 12 });
  const wishes = fc.array(fc.record({ at: fc.nat(), newText: fc.constantFrom('', 'a\n', 'b\na\n') }), { maxLength: 4 });
  const property = fc.property(lines, wishes, (source, wished) => {
    const sources = { 'app.css': source.join('') };
    const outcomes = wished.map(({ at, newText }) => {
      const index = at % source.length;
      return wants({ file: 'app.css', line: index + 1, column: 1, oldText: source[index], newText }, { sources });
    });
    const { fixes, diff } = merge(...outcomes);
    expect([diff, ...fixes.map((fix) => fix.diff)].join()).not.toContain('hunter2');
    expect(applyPatch(sources['app.css'], diff)).not.toBe(false);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('any edits merge into a diff that makes exactly those which nothing opposes', async () => {
  const sources = fc.array(fc.constantFrom('a', 'bc', ' ', '\n', '\n', '\r\n'), { minLength: 1, maxLength: 200, size: 'max' });
  const wishes = fc.array(fc.record({ at: fc.nat(), length: fc.nat(4), text: fc.constantFrom('X', 'Y\n', 'Z') }), {
    maxLength: 12,
  });
  const property = fc.property(sources, wishes, (parts, wished) => {
    const source = parts.join('');
    const spans = wished.map(({ at, length, text }) => {
      const start = at % source.length;
      return { start, end: Math.min(source.length, start + length), text };
    });
    type Span = (typeof spans)[number];
    const edit = ({ start, end, text }: Span) => ({
      file: 'app.css',
      ...new LineIndex(source).positionOf(start),
      oldText: source.slice(start, end),
      newText: text,
    });
    const distinct = [...new Map(spans.map((span) => [JSON.stringify(span), span])).values()];
    const oppose = (a: Span, b: Span) =>
      a !== b && ((a.start < b.end && b.start < a.end) || (a.start === b.start && a.end === b.end));
    const apply = (chosen: Span[]) =>
      chosen
        .toSorted((a, b) => b.start - a.start || b.end - a.end)
        .reduce((text, span) => text.slice(0, span.start) + span.text + text.slice(span.end), source);
    const patched = (diff = '') => applyPatch(source, diff, { autoConvertLineEndings: false });

    const outcomes = spans.map((span) => wants(edit(span), { sources: { 'app.css': source } }));
    const { fixes, diff } = merge(...outcomes);
    expect(patched(diff)).toBe(apply(distinct.filter((a) => !distinct.some((b) => oppose(a, b)))));
    expect(merge(...outcomes.toReversed()).diff).toBe(diff);
    expect(fixes.map((fix) => patched(fix.diff)).sort()).toEqual(distinct.map((span) => apply([span])).sort());
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

for (const cwd of ['.', 'apps/web']) {
  test(`git applies fixes.patch in a monorepo, from ${cwd}`, async ({ makeFolder }) => {
    const sources = {
      'crlf.css': SHEET.replaceAll('\n', '\r\n'),
      'bom.css': `\uFEFF${SHEET}`,
      'no end.css': 'a { color: red }',
      '[id]/é "x".css': SHEET,
      '../theme/url.css': `@import 'https://example.test/a.css?key=hunter2';\na { color: red }\nb { top: 0 }\nc { src: url(a?key=hunter2) }\n${SHEET}`,
    };
    const root = makeFolder(Object.fromEntries(Object.entries(sources).map(([file, text]) => [`apps/web/${file}`, text])));
    await runOrThrow('git', ['init', '-q'], { cwd: root });
    const repoRoot = path.join(root, 'apps/web');
    const patches = Object.entries(sources).map(([file, text]) => patchOf(editOf('red', 'blue', text, file)));
    const folder = path.join(repoRoot, 'design-report');
    await writeOutcomes(folder, [{ test: { title: 'home' }, outcome: diffOutcome(patches, {}, { repoRoot, sources }) }]);

    await runOrThrow('git', ['apply', path.join(folder, 'fixes.patch')], { cwd: path.join(root, cwd) });
    for (const [file, text] of Object.entries(sources)) {
      // git passes over files outside the folder in which it runs.
      const reached = cwd === '.' || !file.startsWith('..');
      expect(fs.readFileSync(path.join(repoRoot, file), 'utf8')).toBe(reached ? text.replace('red', 'blue') : text);
    }
    expect(fs.readFileSync(path.join(folder, 'fixes.patch'), 'utf8')).not.toContain('hunter2');
  });
}
