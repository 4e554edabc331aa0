import { formatNumber } from '../css/numbers.js';

/** A number that an author might write. The lower its cost, the likelier. */
export interface Rounded {
  amount: number;
  cost: number;
}

/** Steps that authors count in, each with how unusual its multiples are. */
const WHOLE_STEPS = [
  [10, 0],
  [4, 0],
  [5, 0.2],
  [2, 0.3],
  [1, 0.5],
  [0.5, 1.5],
  [0.1, 2.5],
];
const FRACTION_STEPS = [
  [0.25, 0],
  [0.125, 0.4],
  [0.1, 0.4],
  [0.0625, 0.6],
  [0.05, 0.6],
  [0.025, 1.3],
  [0.01, 1.6],
  [0.005, 2.2],
];
const WEIGHT_STEPS = [
  [100, 0],
  [50, 1.5],
];
const UNROUNDED_COST = 3;

/** A number this much less likely than the best is not worth a trial. */
export const MAX_EXTRA_COST = 1.2;

/** Layout works in 1/64 px, so no evidence is finer than this. */
export const FINEST_PX = 0.02;

/** What it costs to lie at a distance from the measured value; Infinity beyond the slack. */
export function distanceCost(distance: number, slack: number): number {
  return Math.abs(distance) <= slack + 1e-9 ? 2 * (distance / slack || 0) ** 2 : Infinity;
}

/** The numbers within `slack` of a target, for a unit of which one is `perUnit` px. */
export function roundNumbers(target: number, slack: number, perUnit: number, scale: 'whole' | 'fraction' | 'weight'): Rounded[] {
  const steps = { whole: WHOLE_STEPS, fraction: FRACTION_STEPS, weight: WEIGHT_STEPS }[scale];
  const costs = new Map<number, number>();
  for (const [step, oddness] of steps) {
    for (const count of [-1, 0, 1].map((offset) => Math.round(target / step) + offset)) {
      const amount = Number(formatNumber(count * step));
      const cost = oddness + distanceCost((amount - target) * perUnit, slack);
      if (cost < (costs.get(amount) ?? Infinity)) costs.set(amount, cost);
    }
  }
  const exact = Number(formatNumber(target, Math.abs(perUnit) > 2 ? 4 : 2));
  if (!costs.has(exact)) costs.set(exact, UNROUNDED_COST);
  return [...costs].map(([amount, cost]) => ({ amount, cost })).sort((a, b) => a.cost - b.cost);
}
