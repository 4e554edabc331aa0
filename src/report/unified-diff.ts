import { formatPatch, structuredPatch, type StructuredPatchHunk } from 'diff';
import type { Edit } from '../model/report.js';
import { applyEdits } from '../source/apply-edits.js';
import { redactText } from './redact.js';
import type { ExcerptLine } from './schema.js';

const EXCERPT_WIDTH = 200;

export type Hunk = StructuredPatchHunk;

/** Each line keeps its ending. */
export function splitLines(text: string): string[] {
  return text.split(/(?<=\n)/);
}

/** The hunks of one file's edits. Only `margin` lines around them are compared, so a small edit to a large file is cheap. */
export function hunksOf(lines: string[], edits: Edit[], margin = Infinity): Hunk[] {
  const first = edits.reduce((line, edit) => Math.min(line, edit.line), Infinity);
  const last = edits.reduce((line, edit) => Math.max(line, edit.line + edit.oldText.split('\n').length), 0);
  const skipped = Math.max(0, first - 1 - margin);
  const before = lines.slice(skipped, last + margin).join('');
  const after = applyEdits(
    before,
    edits.map((edit) => ({ ...edit, line: edit.line - skipped })),
  );
  // Context cannot be redacted, so it shrinks to spare a neighbouring URL's secrets. git apply needs one line of it.
  for (let context = 3; ; context--) {
    const { hunks } = structuredPatch('', '', before, after, '', '', { context });
    if (context > 1 && hunks.some((hunk) => hunk.lines.some((line) => line[0] === ' ' && redactText(line) !== line))) continue;
    return hunks.map((hunk) => ({ ...hunk, oldStart: hunk.oldStart + skipped, newStart: hunk.newStart + skipped }));
  }
}

/** With git's own header, `git apply` reads the path from the repository's root in whichever folder it runs. */
export function gitDiff(path: string, hunks: Hunk[]): string {
  if (!hunks.length) return '';
  return formatPatch({ isGit: true, oldFileName: `a/${path}`, newFileName: `b/${path}`, oldHeader: '', newHeader: '', hunks });
}

/** The hunks as lines to show. A long line is cut to the part around `focus`. */
export function excerptOf(hunks: Hunk[], focus: { column: number }): ExcerptLine[] {
  return hunks.flatMap(({ oldStart, newStart, lines }) => {
    let [oldLine, newLine] = [oldStart - 1, newStart - 1];
    return lines
      .filter((line) => line[0] !== '\\')
      .map((line): ExcerptLine => {
        const change = line[0] === '-' ? 'removed' : line[0] === '+' ? 'added' : 'none';
        if (change !== 'added') oldLine++;
        if (change !== 'removed') newLine++;
        const text = around(line.slice(1).trimEnd(), change === 'none' ? 0 : focus.column);
        return { change, line: change === 'added' ? newLine : oldLine, text };
      });
  });
}

function around(line: string, column: number): string {
  if (line.length <= EXCERPT_WIDTH) return line;
  // Redacted before the cut, which could part a secret from the start of its URL.
  const safe = redactText(line);
  const start = Math.max(0, redactText(line.slice(0, column)).length - EXCERPT_WIDTH / 2);
  const end = start + EXCERPT_WIDTH;
  return `${start ? '…' : ''}${safe.slice(start, end)}${end < safe.length ? '…' : ''}`;
}
