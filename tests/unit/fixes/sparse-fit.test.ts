import { expect, test } from '@playwright/test';
import * as fc from 'fast-check';
import { sparseFit, type Equation } from '../../../src/fixes/layout/sparse-fit.js';

const equation = (target: number, ...terms: Equation['terms']): Equation => ({ target, terms, weight: 1 });
const whole = (values: number[]) => values.map((value) => Math.round(value) || 0);

test('the unknowns that were changed are found, and all others stay zero', async () => {
  const change = fc.oneof(fc.constant(0), fc.integer({ min: 3, max: 60 }), fc.integer({ min: -60, max: -3 }));
  await fc.assert(
    fc.property(fc.array(change, { minLength: 2, maxLength: 12 }), (changes) => {
      const sums = changes.map((_, last) => changes.slice(0, last + 1));
      const equations = [
        ...changes.map((value, at) => equation(value, [at, 1])),
        ...sums.map((list) =>
          equation(
            list.reduce((a, b) => a + b),
            ...list.map((_, at): [number, number] => [at, 1]),
          ),
        ),
      ];
      const prices = changes.map(() => 0.2);
      expect(whole(sparseFit(equations, prices))).toEqual(changes);
    }),
    { seed: 7, numRuns: 60 },
  );
});

test('one unknown that explains three equations is preferred to three that explain one each', () => {
  const equations = [1, 2, 3].map((own) => equation(8, [0, 1], [own, 1]));
  expect(whole(sparseFit(equations, [0.2, 0.2, 0.2, 0.2]))).toEqual([8, 0, 0, 0]);
  expect(whole(sparseFit(equations, [Infinity, 0.2, 0.2, 0.2]))).toEqual([0, 8, 8, 8]);
});

test('an equation that contradicts the others is given up, not averaged in', () => {
  const equations = [4, 4, 4, 90].map((target) => equation(target, [0, 1]));
  expect(whole(sparseFit(equations, [0.2]))).toEqual([4]);
});
