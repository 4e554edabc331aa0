import { expect, test } from '@playwright/test';
import * as fc from 'fast-check';
import { limitsFor } from '../../../src/look/limits.js';
import { chainCost, stepsOf } from '../../../src/look/steps.js';
import type { Landmark, Pair } from '../../../src/look/types.js';

const SEEDED = { seed: 20270102, numRuns: 200 };
const pair = { page: { width: 100, height: 2000 } } as Pair;
const limits = limitsFor(pair, [], false);

const chainOf = (offsets: number[]): Landmark[] =>
  offsets.map((offset, node) => ({
    gauge: { axis: 'y', kind: 'box', node, side: 'start' },
    node,
    rect: { x: 0, y: node * 20, width: 100, height: 0 },
    position: node * 20,
    offset,
    snaps: true,
  }));

const mistakes = fc.uniqueArray(fc.record({ at: fc.nat(39), by: fc.integer({ min: 4, max: 60 }) }), {
  selector: ({ at }) => at,
  minLength: 1,
  maxLength: 5,
});
const pushed = (list: { at: number; by: number }[]) =>
  Array.from({ length: 40 }, (_, index) => list.reduce((sum, { at, by }) => sum + (index >= at ? by : 0), 0));

test('each mistake is one step, however much it pushes along and with a little noise on everything', async () => {
  await fc.assert(
    fc.property(
      mistakes,
      fc.array(fc.double({ min: -0.6, max: 0.6, noNaN: true }), { minLength: 40, maxLength: 40 }),
      (list, noise) => {
        const steps = stepsOf(pair, 'y', chainOf(pushed(list).map((offset, at) => offset + noise[at])), limits);
        expect(steps.map((step) => step.node)).toEqual(list.map(({ at }) => at).sort((a, b) => a - b));
      },
    ),
    SEEDED,
  );
});

test('mending any one mistake lowers the cost, also where another had been making up for it', async () => {
  await fc.assert(
    fc.property(mistakes, fc.array(fc.boolean(), { minLength: 5, maxLength: 5 }), (sizes, signs) => {
      const list = sizes.map(({ at, by }, index) => ({ at, by: signs[index] ? by : -by }));
      const cost = (left: typeof list) => chainCost(chainOf(pushed(left)), pushed(left), limits);
      expect(cost(list.slice(1))).toBeLessThan(cost(list));
    }),
    SEEDED,
  );
});
