import { chainCost, isPitch, stepWeight } from '../../look/steps.js';
import type { FindingOf, Landmark, Look } from '../../look/types.js';
import type { Movement } from '../../model/live.js';
import type { Equation } from './sparse-fit.js';

/** Reading more landmarks than this for every probe costs more than it tells. */
const MAX_PER_AXIS = 500;
/** All content being 2px out of place is as bad as four clear steps. */
const ASTRAY_WEIGHT = 400;

/** The landmarks around a step, and what any movement of them would do to the mismatch. */
export class LayoutModel {
  readonly marks: Landmark[];
  readonly resting: number;
  readonly restingAstray: number;
  private readonly chains: Landmark[][];
  private readonly split: number;

  constructor(
    private readonly look: Look,
    private readonly step: FindingOf<'step'>,
  ) {
    const near = (chain: Landmark[]): Landmark[] => {
      if (chain.length <= MAX_PER_AXIS) return chain;
      const own = chain.indexOf(step.after);
      const centre = own >= 0 ? own : chain.findIndex((mark) => mark.rect.y >= step.rect.y);
      const stride = Math.ceil((chain.length * 2) / MAX_PER_AXIS);
      return chain.filter((_, at) => Math.abs(at - centre) < MAX_PER_AXIS / 4 || at % stride === 0 || at === chain.length - 1);
    };
    const [xs, ys] = [near(look.chains.x), near(look.chains.y)];
    this.marks = [...xs, ...ys];
    this.chains = [xs, ys];
    this.split = xs.length;
    const still = new Float32Array(this.marks.length);
    [this.resting, this.restingAstray] = [this.cost(still), this.astray(still)];
  }

  /** The places among the marks of the step's two sides. */
  get span(): number[] {
    const at = this.marks.indexOf(this.step.after);
    return this.step.before ? [at - 1, at] : [at];
  }

  distances(movement: Movement): Float32Array {
    const distances = new Float32Array(this.marks.length);
    movement.forEach(([start, distance], run) => distances.fill(distance, start, movement[run + 1]?.[0]));
    return distances;
  }

  private offsets(distances: Float32Array, times: number): Float32Array {
    const offsets = new Float32Array(distances.length);
    for (let at = 0; at < offsets.length; at++) {
      const { offset, position, snaps } = this.marks[at];
      const distance = distances[at] * times;
      offsets[at] = offset - (snaps && distance ? Math.round(position + distance) - Math.round(position) : distance);
    }
    return offsets;
  }

  cost(distances: Float32Array, times = 1): number {
    const offsets = this.offsets(distances, times);
    return this.chains.reduce(
      (sum, chain, at) =>
        sum + chainCost(chain, at ? offsets.subarray(this.split) : offsets.subarray(0, this.split), this.look.limits),
      0,
    );
  }

  /** What it costs that content is still out of place after this movement, however smoothly it got there. */
  astray(distances: Float32Array): number {
    const offsets = this.offsets(distances, 1);
    let sum = 0;
    for (const offset of offsets) if (offset) sum += Math.log2(1 + Math.abs(offset) / 2);
    return (ASTRAY_WEIGHT * sum) / offsets.length;
  }

  /**
   * What it takes to close every step and to bring every landmark to its place. The `slopes` are each unknown's movement per
   * unit, measured where the unknowns had the `values` and had moved the landmarks by `distances`.
   */
  equations(distances: Float32Array, slopes: Float32Array[], values: number[]): Equation[] {
    const offsets = this.offsets(distances, 1);
    const equation = (read: (list: Float32Array) => number, weight: number): Equation => {
      const terms = slopes.flatMap((slope, at): Equation['terms'] => (Math.abs(read(slope)) > 0.02 ? [[at, read(slope)]] : []));
      return { terms, weight, target: terms.reduce((sum, [at, factor]) => sum + factor * values[at], read(offsets)) };
    };
    const stride = Math.ceil(this.marks.length / 60);
    return this.marks
      .flatMap((mark, at) => {
        const before = at === 0 || at === this.split ? undefined : this.marks[at - 1];
        return [
          equation((list) => list[at] - (before ? list[at - 1] : 0), stepWeight(before, mark)),
          ...(at % stride ? [] : [equation((list) => list[at], (2 * stride) / this.marks.length)]),
        ];
      })
      .filter(({ terms }) => terms.length);
  }

  /** Whether this movement only takes content from its right place. That closes a step too, by following the neighbours astray. */
  movesOnlyPlaced(distances: Float32Array): boolean {
    const { position } = this.look.limits;
    const moved = this.marks.filter((_, at) => distances[at]);
    return (
      moved.every(({ offset }) => Math.abs(offset) <= Math.min(position, 0.5)) &&
      distances.some((one) => Math.abs(one) > position + 1)
    );
  }

  /** Along how many axes this movement moves anything. */
  axesOf(distances?: Float32Array): number {
    return [distances?.subarray(0, this.split), distances?.subarray(this.split)].filter((axis) => axis?.some(Boolean)).length;
  }

  /** Whether this movement changes the distance between two lines of one text. */
  spreadsLines(distances: Float32Array): boolean {
    return this.marks.some((mark, at) => at > 0 && isPitch(this.marks[at - 1], mark) && distances[at] !== distances[at - 1]);
  }

  /** Whether this movement takes the lines of some text further from the design's distance, by a pixel each or more. */
  spoilsLines(distances: Float32Array): boolean {
    const harms = new Map<number, number>();
    this.marks.forEach((mark, at) => {
      if (at === 0 || !isPitch(this.marks[at - 1], mark)) return;
      const wanted = mark.offset - this.marks[at - 1].offset;
      const harm = Math.abs(wanted - distances[at] + distances[at - 1]) - Math.abs(wanted);
      harms.set(mark.node, (harms.get(mark.node) ?? 0) + harm - 0.9);
    });
    return [...harms.values()].some((harm) => harm > 0);
  }

  /** Whether this movement takes about half off the step, or more. */
  narrows(distances: Float32Array): boolean {
    const [offsets, at] = [this.offsets(distances, 1), this.marks.indexOf(this.step.after)];
    const level = this.step.after.offset - this.step.step;
    const moved = this.step.before ? this.step.before.offset - offsets[at - 1] : 0;
    return Math.abs(offsets[at] - (level - moved)) <= Math.abs(this.step.step) * 0.6;
  }

  /** Whether the step is gone after this movement, and no new one has opened. */
  closes(distances: Float32Array): boolean {
    const [offsets, at] = [this.offsets(distances, 1), this.marks.indexOf(this.step.after)];
    const limit = Math.max(0.5, this.look.limits.position);
    const jump = (list: ArrayLike<number>, to: number): boolean =>
      Math.abs(list[to] - (to === 0 || to === this.split ? 0 : list[to - 1])) > limit;
    const before = this.marks.map((mark) => mark.offset);
    return (
      !jump(offsets, at) &&
      !before.some((_, to) => jump(offsets, to) && (!jump(before, to) || distances[to] !== distances[to - 1]))
    );
  }

  /**
   * The best multiple of a movement that is nearly right. Where a small error recurs, each step rounds to a whole pixel and only their
   * sum measures it, so the multiples around are scanned for the middle of the best stretch.
   */
  refine(distances: Float32Array): { times: number; cost: number } {
    const voted = this.bestMultiple(distances);
    const stride = Math.max(0.01, 0.15 / (voted.leverage || 1));
    const scanned = Array.from({ length: 81 }, (_, at) => 1 + (at - 40) * stride)
      .filter((times) => times > 0.3 && times < 1.7)
      .map((times) => ({ times, cost: this.cost(distances, times) }));
    const least = Math.min(...scanned.map(({ cost }) => cost));
    const best = scanned.filter(({ cost }) => cost <= least + 2);
    return least < voted.cost - 5 ? best[best.length >> 1] : voted;
  }

  /** The multiple of a movement that leaves the least mismatch, how closely the landmarks fix it, and the multiple
   * that closes the step itself. */
  bestMultiple(distances: Float32Array): { times: number; cost: number; leverage: number; direct?: number } {
    const votes = new Map<number, number>();
    let leverage = 0;
    let direct: number | undefined;
    this.marks.forEach((mark, at) => {
      const first = at === 0 || at === this.split;
      const [moved, wanted] = [
        distances[at] - (first ? 0 : distances[at - 1]),
        mark.offset - (first ? 0 : this.marks[at - 1].offset),
      ];
      leverage = Math.max(leverage, Math.abs(distances[at]));
      if (Math.abs(moved) < 0.05 || Math.abs(wanted) < 0.2) return;
      const times = Math.round((wanted / moved) * 200) / 200;
      // A move by whole pixels changes no rounding further down, which one that is a hair less can.
      if (mark === this.step.after) votes.set(Math.round(wanted) / moved, 50);
      if (mark === this.step.after) direct = times;
      votes.set(times, (votes.get(times) ?? 0) + (mark === this.step.after ? 100 : 1));
    });
    const likely = [...votes]
      .sort((a, b) => b[1] - a[1])
      .slice(0, 5)
      .map(([times]) => times);
    // Where many small steps add up, the landmark that moves furthest measures best.
    const furthest = distances.findLastIndex((distance) => Math.abs(distance) === leverage);
    if (leverage > 0.05) likely.push(this.marks[furthest].offset / distances[furthest]);
    return likely
      .map((times) => ({ times, leverage, direct, cost: this.cost(distances, times) }))
      .reduce((a, b) => (b.cost < a.cost ? b : a), { times: 0, leverage, direct, cost: this.resting });
  }
}
