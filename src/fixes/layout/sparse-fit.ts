import { CholeskyDecomposition, Matrix } from 'ml-matrix';

/** One thing that should come out at `target`: the sum of each unknown that it names, times its factor. */
export interface Equation {
  terms: [unknown: number, factor: number][];
  target: number;
  weight: number;
}

/** Misses and unknowns well below this count as zero. */
const SOFTNESS = 0.5;

/**
 * The values that meet most equations with few unknowns that are not zero, by iteratively reweighted least squares. `prices` says
 * what each unknown costs per unit, against an equation's miss; one at Infinity stays zero. The first rounds minimise absolute
 * values, which has no local minimum. The later ones minimise logarithms, which gives up on equations that cannot be met and
 * stops holding large unknowns back (Candès, Wakin and Boyd, "Enhancing sparsity by reweighted l1 minimization", 2008).
 */
export function sparseFit(equations: Equation[], prices: number[]): number[] {
  let values = prices.map(() => 0);
  for (let round = 0; round < 24; round++) {
    const weightOf = (size: number): number => 1 / Math.hypot(size, SOFTNESS) / (round < 14 ? 1 : 1 + Math.abs(size) / 2);
    const [normal, sums] = [Matrix.zeros(prices.length, prices.length), Matrix.zeros(prices.length, 1)];
    for (const { terms, target, weight } of equations) {
      const miss = terms.reduce((left, [at, factor]) => left - values[at] * factor, target);
      const scale = weight * (round ? weightOf(miss) : 1);
      for (const [a, first] of terms) {
        sums.set(a, 0, sums.get(a, 0) + scale * first * target);
        for (const [b, second] of terms) normal.set(a, b, normal.get(a, b) + scale * (first * second));
      }
    }
    // An unknown that has all but gone is pressed harder, so that it goes.
    const press = (value: number): number =>
      round < 14 ? weightOf(value) : 1 / (Math.abs(value) + 0.02) / (1 + Math.abs(value) / 2);
    prices.forEach((price, at) =>
      normal.set(at, at, normal.get(at, at) + Math.min(1e9, price * (round ? press(values[at]) : 1))),
    );
    values = new CholeskyDecomposition(normal).solve(sums).getColumn(0);
  }
  return values;
}
