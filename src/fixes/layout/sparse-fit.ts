import { CholeskyDecomposition, Matrix } from 'ml-matrix';

/** One thing that should come out at `target`: the sum of each unknown that it names, times its factor. */
export interface Equation {
  terms: [unknown: number, factor: number][];
  target: number;
  weight: number;
}

export function missOf({ terms, target }: Equation, values: number[]): number {
  return terms.reduce((left, [at, factor]) => left - values[at] * factor, target);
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
  const free = [...prices.keys()].filter((at) => prices[at] < Infinity);
  const places = new Map(free.map((unknown, place) => [unknown, place]));
  const reduced = equations.map((equation) => ({
    ...equation,
    terms: equation.terms.flatMap(([unknown, factor]): Equation['terms'] => {
      const place = places.get(unknown);
      return place === undefined ? [] : [[place, factor]];
    }),
  }));
  const values = free.length
    ? reweighted(
        reduced.filter(({ terms }) => terms.length),
        free.map((at) => prices[at]),
      )
    : [];
  return prices.map((_, unknown) => values[places.get(unknown) ?? -1] ?? 0);
}

function reweighted(equations: Equation[], prices: number[]): number[] {
  let values = prices.map(() => 0);
  for (let round = 0; round < 24; round++) {
    const weightOf = (size: number): number => 1 / Math.hypot(size, SOFTNESS) / (round < 14 ? 1 : 1 + Math.abs(size) / 2);
    const [normal, sums] = [prices.map(() => new Float64Array(prices.length)), prices.map(() => 0)];
    for (const equation of equations) {
      const { terms, target, weight } = equation;
      const scale = weight * (round ? weightOf(missOf(equation, values)) : 1);
      for (const [a, first] of terms) {
        sums[a] += scale * first * target;
        for (const term of terms) normal[a][term[0]] += scale * (first * term[1]);
      }
    }
    // An unknown that has all but gone is pressed harder, so that it goes.
    const press = (value: number): number =>
      round < 14 ? weightOf(value) : 1 / (Math.abs(value) + 0.02) / (1 + Math.abs(value) / 2);
    prices.forEach((price, at) => (normal[at][at] += price * (round ? press(values[at]) : 1)));
    values = new CholeskyDecomposition(new Matrix(normal)).solve(Matrix.columnVector(sums)).getColumn(0);
  }
  return values;
}
