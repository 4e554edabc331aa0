import { DesignMatchError } from '../model/errors.js';
import type { Edit } from '../model/report.js';
import { LineIndex, type Position } from './text-position.js';

/**
 * Applies one file's edits, whose positions all refer to the unpatched text. An edit that is listed twice is made once.
 * Insertions at one position keep the order of the list, and come before a replacement that starts there.
 */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const lines = new LineIndex(text);
  const placed = [...new Map(edits.map((edit) => [keyOf(edit), edit])).values()]
    .map((edit) => ({ edit, start: startOf(text, lines, edit) }))
    .sort((a, b) => a.start - b.start || a.edit.oldText.length - b.edit.oldText.length);
  const parts: string[] = [];
  let done = 0;
  for (const [index, { edit, start }] of placed.entries()) {
    if (start < done) {
      throw new DesignMatchError(
        `The edits at ${placeOf(placed[index - 1].edit)} and ${placeOf(edit)} overlap. Apply one of them, then check again.`,
      );
    }
    parts.push(text.slice(done, start), edit.newText);
    done = start + edit.oldText.length;
  }
  return parts.join('') + text.slice(done);
}

/** Whether `applyEdits` would refuse the pair. Equal edits, and edits that only touch, do not overlap. */
export function editsOverlap(a: Edit, b: Edit): boolean {
  return a.file === b.file && keyOf(a) !== keyOf(b) && isBefore(a, endOf(b)) && isBefore(b, endOf(a));
}

function startOf(text: string, lines: LineIndex, edit: Edit): number {
  const start = lines.offsetOf(edit);
  if (start !== undefined && text.startsWith(edit.oldText, start)) return start;
  throw new DesignMatchError(
    `${placeOf(edit)} does not hold ${JSON.stringify(edit.oldText)}: the file changed after the check. Run the check again.`,
  );
}

function endOf({ line, column, oldText }: Edit): Position {
  const lines = oldText.split('\n');
  return { line: line + lines.length - 1, column: (lines.length > 1 ? 1 : column) + lines[lines.length - 1].length };
}

function isBefore(a: Position, b: Position): boolean {
  return a.line < b.line || (a.line === b.line && a.column < b.column);
}

function keyOf({ line, column, oldText, newText }: Edit): string {
  return JSON.stringify([line, column, oldText, newText]);
}

function placeOf({ file, line, column }: Edit): string {
  return `${file}:${line}:${column}`;
}
