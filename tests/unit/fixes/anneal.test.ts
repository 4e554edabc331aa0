import { expect, test } from '@playwright/test';
import * as fc from 'fast-check';
import { anneal, type Puzzle } from '../../../src/fixes/layout/anneal.js';
import { missOf, type Equation } from '../../../src/fixes/layout/sparse-fit.js';

const equation = (target: number, ...terms: Equation['terms']): Equation => ({ target, terms, weight: 1 });

/** Each equation that is missed costs 100, however narrowly, and each unknown that is used costs 40. */
const puzzleOf = (equations: Equation[], allows = (_values: number[]) => true): Puzzle => ({
  equations,
  round: (values) => values.map((value) => Math.round(value) || 0),
  cost: (values) =>
    allows(values) ? 100 * equations.filter((one) => missOf(one, values)).length + 40 * values.filter(Boolean).length : Infinity,
});

test('unknowns that help only together are changed together', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 3, max: 90 }), (by) => {
      // Alone, each upsets as many equations as it meets.
      const equations = [equation(by, [0, 1]), equation(0, [0, 1], [1, 1]), equation(0, [1, 1], [2, 1]), equation(by, [2, 1])];
      expect(anneal(puzzleOf(equations), [[0, 0, 0]], 200)).toEqual([by, -by, by]);
    }),
    { seed: 7, numRuns: 30 },
  );
});

test('the result is never ruled out, nor dearer than a start, and is the same on every run', async () => {
  const term = fc.tuple(fc.nat(4), fc.constantFrom(-1, 0.5, 1, 2));
  const any = fc.record({
    target: fc.integer({ min: -30, max: 30 }),
    terms: fc.array(term, { minLength: 1, maxLength: 3 }),
    weight: fc.constant(1),
  });
  await fc.assert(
    fc.property(fc.array(any, { maxLength: 8 }), fc.array(fc.nat(20), { minLength: 5, maxLength: 5 }), (equations, start) => {
      const puzzle = puzzleOf(equations, (values) => values.every((value) => value >= 0));
      const found = anneal(puzzle, [start], 100);
      expect(puzzle.cost(found)).toBeLessThanOrEqual(puzzle.cost(start));
      expect(anneal(puzzle, [start], 100)).toEqual(found);
    }),
    { seed: 7, numRuns: 60 },
  );
});
