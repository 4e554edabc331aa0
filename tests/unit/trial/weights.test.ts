import { expect, test } from '@playwright/test';
import type { Look } from '../../../src/look/types.js';
import { grown } from '../../../src/trial/weights.js';

/** One line that differs from the design's, with this much ink. */
function lookAt(cover: number, worst?: number) {
  const piece = { node: { id: 1 }, line: {}, found: worst ? 'roughly' : 'no', ink: { cover }, shape: worst && { worst } };
  const findings = [{ type: 'glyphs', node: 1, weight: 2 * cover, piece }];
  return { pieces: [piece], findings, limits: { worstWindow: 0.23 } } as unknown as Look;
}

test("more ink is excused only where a lost line has gained the design's letters", () => {
  expect(grown(lookAt(100), lookAt(200, 0.13))).toBe(200);
  expect(grown(lookAt(100), lookAt(200, 0.4))).toBe(0);
  expect(grown(lookAt(100), lookAt(200))).toBe(0);
  expect(grown(lookAt(100, 0.4), lookAt(200, 0.13))).toBe(0);
});
