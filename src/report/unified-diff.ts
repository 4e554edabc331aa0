import { formatPatch, structuredPatch, type StructuredPatchHunk } from 'diff';
import type { Edit } from '../model/report.js';
import { applyEdits } from '../source/apply-edits.js';
import type { ExcerptLine } from './schema.js';
import { holdsSecret, redactSource } from './source-secrets.js';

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
  return structuredPatch('', '', before, after, '', '', { context: 3 }).hunks.flatMap((hunk) =>
    splitAtSecrets({ ...hunk, oldStart: hunk.oldStart + skipped, newStart: hunk.newStart + skipped }),
  );
}

/**
 * Context cannot be redacted, so a hunk is split around the lines that hold a URL's secret. The line after a change has to stay:
 * git applies a hunk that ends without context only at the end of the file.
 */
function splitAtSecrets({ oldStart, newStart, lines }: Hunk): Hunk[] {
  const pieces: Hunk[] = [{ oldStart, newStart, oldLines: 0, newLines: 0, lines: [] }];
  for (const [index, line] of lines.entries()) {
    const piece = pieces[pieces.length - 1];
    if (line[0] === ' ' && !isChange(lines[index - 1] ?? '') && holdsSecret(line)) {
      const next = { oldStart: piece.oldStart + piece.oldLines + 1, newStart: piece.newStart + piece.newLines + 1 };
      pieces.push({ ...next, oldLines: 0, newLines: 0, lines: [] });
      continue;
    }
    piece.lines.push(line);
    if (line[0] === ' ' || line[0] === '-') piece.oldLines++;
    if (line[0] === ' ' || line[0] === '+') piece.newLines++;
  }
  return pieces.filter((piece) => piece.lines.some(isChange));
}

function isChange(line: string): boolean {
  return line[0] === '-' || line[0] === '+';
}

/** With git's own header, `git apply` reads the path from the repository's root in whichever folder it runs. */
export function gitDiff(path: string, hunks: Hunk[]): string {
  if (!hunks.length) return '';
  return formatPatch({ isGit: true, oldFileName: `a/${path}`, newFileName: `b/${path}`, oldHeader: '', newHeader: '', hunks });
}

/** The hunks as lines to show, without secrets. A long line is cut to the part around `focus`. */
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
  // Redacted before the cut, which could part a secret from the start of its URL.
  const safe = redactSource(line);
  if (safe.length <= EXCERPT_WIDTH) return safe;
  const start = Math.max(0, redactSource(line.slice(0, column)).length - EXCERPT_WIDTH / 2);
  const end = start + EXCERPT_WIDTH;
  return `${start ? '…' : ''}${safe.slice(start, end)}${end < safe.length ? '…' : ''}`;
}
