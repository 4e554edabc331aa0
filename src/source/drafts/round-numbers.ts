import { formatNumber } from '../css/numbers.js';

/** A number that an author might write. The lower its cost, the likelier. */
export interface Rounded {
  amount: number;
  cost: number;
  /** The part of the cost that is due to how unusual the number is. */
  oddness: number;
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
const HABIT_BONUS = 0.4;

/** Sixteenths are for small lengths, such as 0.9375rem. Larger ones, such as 1.4375rem, are whole pixels divided by a tool. */
const LARGE_SIXTEENTH = { from: 1.125, oddness: 1.25 };
/** Numbers more unusual than this are written only where no rounder one is close. */
const MAX_ROUND_ODDNESS = 1;
/** A length that misses by this little is drawn the same to the eye. */
const CLOSE_PX = 0.15;

/** A number this much less likely than the best is not worth a trial. */
export const MAX_EXTRA_COST = 1.2;

/** Layout works in 1/64 px, so no evidence is finer than this. */
export const FINEST_PX = 0.02;

/** What it costs to lie at a distance from the measured value; Infinity beyond the slack. */
export function distanceCost(distance: number, slack: number): number {
  return Math.abs(distance) <= slack + 1e-9 ? 2 * (distance / slack || 0) ** 2 : Infinity;
}

/**
 * The numbers within `slack` of a target, likeliest first, for a unit of which one is `perUnit` px. `usual` are those that the
 * project writes already, which are as good as round.
 */
export function roundNumbers(
  target: number,
  slack: number,
  perUnit: number,
  scale: 'whole' | 'fraction' | 'weight',
  usual: readonly number[] = [],
): Rounded[] {
  const steps = { whole: WHOLE_STEPS, fraction: FRACTION_STEPS, weight: WEIGHT_STEPS }[scale];
  const found = new Map<number, Rounded>();
  const consider = (amount: number, oddness: number): void => {
    const cost = oddness + distanceCost((amount - target) * perUnit, slack);
    if (cost < (found.get(amount)?.cost ?? Infinity)) found.set(amount, { amount, cost, oddness });
  };
  for (const [step, oddness] of steps) {
    for (const count of [-1, 0, 1].map((offset) => Math.round(target / step) + offset)) {
      const isLarge = step === 0.0625 && Math.abs(count * step) > LARGE_SIXTEENTH.from;
      consider(Number(formatNumber(count * step)), isLarge ? LARGE_SIXTEENTH.oddness : oddness);
    }
  }
  for (const amount of usual) consider(amount, Math.min(found.get(amount)?.oddness ?? Infinity, HABIT_BONUS) - HABIT_BONUS);
  const exact = Number(formatNumber(target, Math.abs(perUnit) > 2 ? 4 : 2));
  if (!found.has(exact)) found.set(exact, { amount: exact, cost: UNROUNDED_COST, oddness: UNROUNDED_COST });
  return [...found.values()].sort((a, b) => a.cost - b.cost);
}

/** Leaves out each odd number that a rounder one makes needless by lying as good as on the target. */
export function withoutNeedless<T extends Rounded>(numbers: T[], missOf: (one: T) => number, slack: number): T[] {
  const close = numbers.filter((one) => missOf(one) <= Math.min(slack, CLOSE_PX) + 1e-9);
  const limit = Math.max(MAX_ROUND_ODDNESS, Math.min(...close.map(({ oddness }) => oddness)));
  return numbers.filter(({ oddness }) => oddness <= limit);
}
