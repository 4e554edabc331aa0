import type { Knob, Turn } from '../../model/live.js';
import type { Level } from '../../model/report.js';
import type { Lab } from '../types.js';
import { doubtOf, isMeant, type Dial } from './dials.js';
import type { LayoutModel } from './model.js';
import { MIN_GAIN } from './solve.js';
import { sparseFit } from './sparse-fit.js';

export const NUDGE_PX = 2;

/** How far each dial is turned, in px. A dial for some sides turns on from one for all of them. */
type Moves = number[];

export interface Tried {
  moves: Moves;
  distances: Float32Array;
  cost: number;
}

/** Dials that are turned together. Those for several sides come before those for one. */
export class Board {
  private readonly prices: number[];

  constructor(
    private readonly lab: Lab,
    private readonly model: LayoutModel,
    readonly dials: Dial[],
    private readonly level: Level,
  ) {
    this.prices = dials.map(priceOf);
  }

  valueOf(moves: Moves, at: number): number {
    const { knob, px } = this.dials[at];
    return this.dials.reduce((sum, dial, other) => sum + (moves[other] && covers(dial.knob, knob) ? moves[other] : 0), px);
  }

  /** Turns each set of moves in the page, and rates the layout that results against the edits that it takes. */
  async try(sets: Moves[]): Promise<Tried[]> {
    const { dials, model } = this;
    const turnsOf = (moves: Moves): Turn[] =>
      dials.flatMap((dial, at): Turn[] => (moves[at] ? [[dial.knob.id, dial.at(this.valueOf(moves, at))]] : []));
    return (await this.lab.probe(sets.map(turnsOf))).map((movement, index) => {
      const [moves, distances] = [sets[index], model.distances(movement)];
      const edits = dials.reduce((sum, _, at) => sum + (moves[at] ? this.editCost(moves, at) : 0), 0);
      return { moves, distances, cost: model.cost(distances) + model.astray(distances) + edits };
    });
  }

  /** The moves, to whole pixels, that would be best if the layout went on answering as it does at `from`. */
  async fitFrom({ moves, distances }: Tried, mayAdd: boolean): Promise<Moves> {
    const { dials } = this;
    const prices = (): number[] => this.prices.map((price, at) => (mayAdd || !isAdded(dials[at]) ? price : Infinity));
    const nudged = (by: number): Promise<Tried[]> => this.try(dials.map((_, at) => moves.with(at, moves[at] + by)));
    const [ups, downs] = [await nudged(NUDGE_PX), await nudged(-NUDGE_PX)];
    const slopes = ups.map((up, at) =>
      slopeOf(distances, up.distances, this.valueOf(moves, at) >= NUDGE_PX ? downs[at].distances : undefined),
    );
    const equations = this.model.equations(distances, slopes, moves);
    let fit = sparseFit(equations, prices());
    // An edit that nobody would make is ruled out, and the others make up for it.
    for (let pass = 0; pass < 3; pass++) {
      const unlikely = [...dials.keys()].filter((at) => Math.abs(fit[at]) >= 0.5 && this.editCost(fit, at) === Infinity);
      if (!unlikely.length) break;
      for (const at of unlikely) this.prices[at] = Infinity;
      fit = sparseFit(equations, prices());
    }
    const rounded = dials.map(() => 0);
    for (const at of dials.keys()) {
      if (Math.abs(fit[at]) >= 0.5) rounded[at] = Math.round(this.valueOf(fit, at)) - this.valueOf(rounded, at);
      if (this.editCost(rounded, at) === Infinity) rounded[at] = 0;
    }
    return rounded;
  }

  private editCost(moves: Moves, at: number): number {
    const [dial, to] = [this.dials[at], this.valueOf(moves, at)];
    // A single pixel shows only where it adds up, or where the author's value was a guess between two.
    const addsUp = dial.knob.asked === 'line-height' || dial.addsUp;
    const shows = Math.abs(moves[at]) > (dial.px % 1 !== 0 || addsUp ? 0.55 : 1.4);
    if (!shows || (to < -0.5 && dial.px >= 0) || !isMeant({ ...dial, px: dial.px && to - moves[at] }, to, this.level))
      return Infinity;
    // A design's lengths are mostly even, so an odd one must be worth more than the pixel that it gains.
    const odd = Math.round(to) % 2 && dial.knob.asked !== 'line-height' ? 45 : 0;
    // Where measures are rough, space can nearly always be added somewhere to close one step.
    const added = isAdded(dial) && this.level !== 'exact' ? 60 : 0;
    // Content mostly stands in the middle of its box, also where it was not found.
    const uneven =
      dial.partial && /^padding/.test(dial.knob.asked) && dial.knob.properties.length === 1 && this.level !== 'exact' ? 50 : 0;
    return MIN_GAIN + odd + added + uneven + priceOf(dial) * 60 + 2 * doubtOf(dial, to, 0.1, this.level);
  }
}

/** Whether it would put space where the author has none. */
function isAdded({ knob }: Dial): boolean {
  return knob.missing && knob.asked !== 'line-height';
}

function covers(wider: Knob, knob: Knob): boolean {
  return wider.site === knob.site && knob.properties.every((property) => wider.properties.includes(property));
}

/** How unlikely an author is to have had this one wrong, per px. At 1 it would not be worth the step that it closes. */
export function priceOf({ knob, px, partial }: Dial): number {
  const added = knob.missing ? (knob.asked === 'line-height' ? 0.15 : 0.35) : px ? 0 : 0.25;
  return 0.15 + added + (partial ? 0.15 : 0) + (/^(top|bottom|left|right|border)/.test(knob.asked) ? 0.3 : 0);
}

/** The movement per px. Where the two directions disagree, one of them has moved a line break, and that one moves more. */
function slopeOf(resting: Float32Array, up: Float32Array, down?: Float32Array): Float32Array {
  const slopes = [
    up.map((to, at) => (to - resting[at]) / NUDGE_PX),
    ...(down ? [down.map((to, at) => (resting[at] - to) / NUDGE_PX)] : []),
  ];
  const size = (slope: Float32Array): number => slope.reduce((sum, one) => sum + Math.abs(one), 0) || Infinity;
  return slopes.reduce((a, b) => (size(b) < size(a) ? b : a));
}
