import { expect, test } from '@playwright/test';
import * as fc from 'fast-check';
import { applyEdits, editsOverlap } from '../../../src/source/apply-edits.js';

const words = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n', '\t', 'é', '😀', '\uFEFF', '$&'), maxLength: 8 });

function editAt(text: string, start: number, end: number, newText: string) {
  const before = text.slice(0, start).split('\n');
  return { file: 'a.css', line: before.length, column: before.at(-1)!.length + 1, oldText: text.slice(start, end), newText };
}

test('edits change their own text and nothing else, in any order', async () => {
  const pieces = fc.array(fc.record({ kept: words.filter(Boolean), oldText: words, newText: words }), { maxLength: 6 });
  await fc.assert(
    fc.property(pieces, words, (parts, tail) => {
      const text = parts.map((part) => part.kept + part.oldText).join('') + tail;
      let end = 0;
      const edits = parts.map(({ kept, oldText, newText }) => {
        end += kept.length + oldText.length;
        return editAt(text, end - oldText.length, end, newText);
      });
      const expected = parts.map((part) => part.kept + part.newText).join('') + tail;
      expect(applyEdits(text, edits)).toBe(expected);
      expect(applyEdits(text, [...edits.toReversed(), ...edits])).toBe(expected);
    }),
    { seed: 1 },
  );
});

test('editsOverlap is true of exactly the pairs that applyEdits refuses', async () => {
  const text = 'ab\r\nc\n\nde';
  const edit = fc
    .tuple(fc.nat(text.length), fc.nat(4), fc.constantFrom('x', 'y'))
    .map(([start, length, newText]) => editAt(text, start, start + length, newText));
  await fc.assert(
    fc.property(edit, edit, (a, b) => {
      if (editsOverlap(a, b)) expect(() => applyEdits(text, [a, b])).toThrow(/overlap/);
      else expect(() => applyEdits(text, [a, b])).not.toThrow();
      expect(editsOverlap(a, { ...b, file: 'b.css' })).toBe(false);
    }),
    { seed: 2, numRuns: 300 },
  );
});

for (const [name, line, column, oldText] of [
  ['other text', 1, 1, 'b'],
  ['a line past the end', 9, 1, ''],
  ['a column past the end of its line', 1, 4, 'c'],
] as const) {
  test(`an edit is refused at ${name}`, () => {
    expect(() => applyEdits('ab\ncd', [{ file: 'a.css', line, column, oldText, newText: 'x' }])).toThrow(
      /a\.css:.* does not hold/,
    );
  });
}
