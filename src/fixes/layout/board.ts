import type { Knob, Turn } from '../../model/live.js';
import type { Level } from '../../model/report.js';
import type { Lab } from '../types.js';
import { anneal } from './anneal.js';
import { doubtOf, isMeant, type Dial } from './dials.js';
import type { LayoutModel } from './model.js';
import { MIN_GAIN } from './solve.js';
import { sparseFit } from './sparse-fit.js';

export const NUDGE_PX = 2;
/** Each move of a search reads every landmark, so a page with many gets fewer. */
const MAX_MOVES = 2000;
const SEARCH_WORK = 200_000;
/** Rounding alone takes a landmark less far than this from its forecast. */
const FORECAST_PX = 1.5;

/** How far each dial is turned, in px. A dial for some sides turns on from one for all of them. */
type Moves = number[];

export interface Tried {
  moves: Moves;
  distances: Float32Array;
  cost: number;
}

/** Dials that are turned together. Those for several sides come before those for one. */
export class Board {
  /** For each dial, those that turn its sides, itself among them. */
  private readonly covering: number[][];
  /** Each dial's movement per px, for as long as the layout answers as they forecast. */
  private readonly slopes = new Map<number, Float32Array>();
  private readonly editCosts = new Map<string, number>();

  constructor(
    private readonly lab: Lab,
    private readonly model: LayoutModel,
    readonly dials: Dial[],
    private readonly level: Level,
  ) {
    this.covering = dials.map(({ knob }) => [...dials.keys()].filter((other) => covers(dials[other].knob, knob)));
  }

  valueOf(moves: Moves, at: number): number {
    return this.covering[at].reduce((sum, other) => sum + moves[other], this.dials[at].px);
  }

  /** Turns each set of moves in the page, and rates the layout that results against the edits that it takes. */
  async try(sets: Moves[]): Promise<Tried[]> {
    const turnsOf = (moves: Moves): Turn[] =>
      this.dials.flatMap((dial, at): Turn[] => (moves[at] ? [[dial.knob.id, dial.at(this.valueOf(moves, at))]] : []));
    return (await this.lab.probe(sets.map(turnsOf))).map((movement, index) => {
      const [moves, distances] = [sets[index], this.model.distances(movement)];
      return { moves, distances, cost: this.layoutCost(distances) + this.editsCost(moves) };
    });
  }

  /** Tries the moves, to whole pixels, that would be best if the layout went on answering as it does at `from`. */
  async fitFrom(from: Tried, mayAdd: boolean): Promise<Tried & { asForecast: boolean }> {
    const { dials, model } = this;
    const { moves, distances } = from;
    const free = [...dials.keys()].filter((at) => mayAdd || !isAdded(dials[at]));
    await this.measure(
      from,
      free.filter((at) => !this.slopes.has(at)),
    );
    const slopes = dials.map((_, at) => this.slopes.get(at) ?? new Float32Array(distances.length));
    const equations = model.equations(distances, slopes, moves);
    const forecast = (wanted: Moves): Float32Array => {
      const sum = distances.slice();
      wanted.forEach((move, at) => {
        const [by, slope] = [move - moves[at], slopes[at]];
        if (by) for (let mark = 0; mark < sum.length; mark++) sum[mark] += slope[mark] * by;
      });
      return sum;
    };
    const cost = (wanted: Moves): number => {
      const edits = this.editsCost(wanted);
      return edits === Infinity ? edits : edits + this.layoutCost(forecast(wanted));
    };
    const fit = sparseFit(
      equations,
      dials.map((dial, at) => (free.includes(at) ? priceOf(dial) : Infinity)),
    );
    const round = (wanted: Moves): Moves => this.rounded(wanted);
    const found = anneal({ equations, round, cost }, [moves, fit], Math.min(MAX_MOVES, SEARCH_WORK / model.marks.length));
    const [tried] = await this.try([found]);
    const asForecast = forecast(found).every((distance, mark) => Math.abs(distance - tried.distances[mark]) < FORECAST_PX);
    if (!asForecast) this.slopes.clear();
    return { ...tried, asForecast };
  }

  private async measure({ moves, distances }: Tried, dials: number[]): Promise<void> {
    const nudge = async (list: number[], by: number): Promise<void> => {
      const tried = await this.try(list.map((at) => moves.with(at, moves[at] + by)));
      list.forEach((at, index) => {
        const slope = tried[index].distances.map((to, mark) => (to - distances[mark]) / by);
        // Where the two directions disagree, one of them has moved a line break, and that one moves more.
        if (!this.slopes.has(at) || sizeOf(slope) < sizeOf(this.slopes.get(at))) this.slopes.set(at, slope);
      });
    };
    await nudge(dials, NUDGE_PX);
    // A margin that has collapsed moves nothing, and a line that breaks elsewhere moves words along both axes.
    const unsure = dials.filter((at) => this.valueOf(moves, at) >= NUDGE_PX && this.model.axesOf(this.slopes.get(at)) !== 1);
    await nudge(unsure, -NUDGE_PX);
  }

  private rounded(moves: Moves): Moves {
    const rounded = moves.map(() => 0);
    moves.forEach((move, at) => {
      if (Math.abs(move) < 0.5) return;
      rounded[at] = Math.round(this.valueOf(moves, at)) - this.valueOf(rounded, at);
      if (this.editCost(rounded, at) === Infinity) rounded[at] = 0;
    });
    return rounded;
  }

  private layoutCost(distances: Float32Array): number {
    return this.model.cost(distances) + this.model.astray(distances);
  }

  private editsCost(moves: Moves): number {
    return moves.reduce((sum, move, at) => sum + (move ? this.editCost(moves, at) : 0), 0);
  }

  private editCost(moves: Moves, at: number): number {
    const to = this.valueOf(moves, at);
    return this.editCosts.getOrInsertComputed(`${at} ${to} ${moves[at]}`, () =>
      editCost(this.dials[at], to, moves[at], this.level),
    );
  }
}

/** What it must take off the mismatch that a dial is turned by `move`, and then stands at `to`. */
function editCost(dial: Dial, to: number, move: number, level: Level): number {
  // A single pixel shows only where it adds up, or where the author's value was a guess between two.
  const addsUp = dial.knob.asked === 'line-height' || dial.addsUp;
  const shows = Math.abs(move) > (dial.px % 1 !== 0 || addsUp ? 0.55 : 1.4);
  // Sides that end where they began need no dial for all of them.
  const returns = Math.abs(to - dial.px) < 0.5;
  if (!shows || returns || (to < -0.5 && dial.px >= 0) || !isMeant({ ...dial, px: dial.px && to - move }, to, level))
    return Infinity;
  // A design's lengths are mostly even, so an odd one must be worth more than the pixel that it gains.
  const odd = Math.round(to) % 2 && dial.knob.asked !== 'line-height' ? 45 : 0;
  // Where measures are rough, space can nearly always be added somewhere to close one step.
  const added = isAdded(dial) && level !== 'exact' ? 60 : 0;
  // Content mostly stands in the middle of its box, also where it was not found.
  const uneven =
    dial.partial && /^padding/.test(dial.knob.asked) && dial.knob.properties.length === 1 && level !== 'exact' ? 50 : 0;
  // The further a dial is turned, the less the forecast holds.
  const far = level === 'exact' ? 0 : 15 * Math.log2(1 + Math.abs(move) / 16);
  return MIN_GAIN + odd + far + added + uneven + priceOf(dial) * 60 + 2 * doubtOf(dial, to, 0.1, level);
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

/** How much a slope moves. One that moves nothing tells least. */
function sizeOf(slope?: Float32Array): number {
  return slope?.reduce((sum, one) => sum + Math.abs(one), 0) || Infinity;
}
