import { missOf, type Equation } from './sparse-fit.js';

/** The most unknowns that one move changes. */
const MAX_LINKS = 4;
/** At first, a move that costs this much more is taken about one time in three. */
const START_HEAT = 60;
/** An equation that misses by less is met. */
const MET = 0.75;
/** What is added to the value that meets an equation, since a rounder one may lie beside it. */
const DETOURS = [0, 0, 0, 0, -1, 1, -2, 2];

export interface Puzzle {
  /** What the cost mostly comes from. They only guide the search. */
  equations: Equation[];
  /** The nearest values that may be chosen. */
  round(values: number[]): number[];
  /** Infinity for values that are ruled out. */
  cost(values: number[]): number;
}

interface State {
  values: number[];
  cost: number;
}

/**
 * The cheapest values that simulated annealing finds from the best of `starts`, the same on every run. Unknowns that make up for
 * each other only help when they change together, so a move is a chain: each link meets an equation that the last has upset.
 */
export function anneal(puzzle: Puzzle, starts: number[][], moves: number): number[] {
  const { equations } = puzzle;
  const uses = Map.groupBy(
    equations.flatMap((equation) => equation.terms.map(([unknown]) => ({ unknown, equation }))),
    ({ unknown }) => unknown,
  );
  const random = generator();
  const pick = <T>(list: T[]): T | undefined => list.at(Math.floor(random() * list.length));
  const stateOf = (wanted: number[]): State => {
    const values = puzzle.round(wanted);
    return { values, cost: puzzle.cost(values) };
  };
  const unmet = (among: Equation[], values: number[]): Equation[] => among.filter((one) => Math.abs(missOf(one, values)) > MET);

  /** The values with one more unknown changed, and that unknown. */
  const meet = (equation: Equation | undefined, values: number[], held: number[]): [number[], number] | undefined => {
    const free = equation?.terms.filter(([unknown]) => !held.includes(unknown)) ?? [];
    const inUse = free.filter(([unknown]) => values[unknown]);
    const term = pick(inUse.length && random() < 0.5 ? inUse : free);
    if (!equation || !term) return undefined;
    const [unknown, factor] = term;
    return [values.with(unknown, values[unknown] + missOf(equation, values) / factor + (pick(DETOURS) ?? 0)), unknown];
  };
  const drop = (values: number[]): [number[], number] | undefined => {
    const unknown = pick([...values.keys()].filter((at) => values[at]));
    return unknown === undefined ? undefined : [values.with(unknown, 0), unknown];
  };
  /** The best state along one chain. */
  const chainFrom = ({ values }: State, open: Equation[]): State | undefined => {
    const held: number[] = [];
    const states: State[] = [];
    let link = random() < 0.25 ? drop(values) : meet(pick(open), values, held);
    while (link && held.length < MAX_LINKS) {
      const state = stateOf(link[0]);
      if (state.cost === Infinity) break;
      states.push(state);
      held.push(link[1]);
      const touched = held.flatMap((unknown) => uses.get(unknown) ?? []).map(({ equation }) => equation);
      link = meet(pick(unmet(touched, state.values)), state.values, held);
    }
    return states.length ? states.reduce(cheaper) : undefined;
  };

  let current = starts.map(stateOf).reduce(cheaper);
  let [best, open] = [current, unmet(equations, current.values)];
  for (let move = 0; move < moves; move++) {
    const next = chainFrom(current, open);
    if (!next || next.cost >= current.cost - START_HEAT * (1 - move / moves) * Math.log(random())) continue;
    [current, best, open] = [next, cheaper(best, next), unmet(equations, next.values)];
  }
  return best.values;
}

export function cheaper<T extends { cost: number }>(a: T, b: T): T {
  return b.cost < a.cost ? b : a;
}

/** Park and Miller's numbers between 0 and 1. */
function generator(): () => number {
  let state = 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}
