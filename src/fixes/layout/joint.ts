import type { FindingOf, Look } from '../../look/types.js';
import type { Knob } from '../../model/live.js';
import type { Level } from '../../model/report.js';
import type { Lab, Proposal, Question } from '../types.js';
import { cheaper } from './anneal.js';
import { Board, NUDGE_PX, priceOf } from './board.js';
import { candidateOf, dialOf, doubtOf, isLopsided, plainLeading, type Dial } from './dials.js';
import { LayoutModel } from './model.js';
import { questionsFor } from './suspects.js';

/** The work of a fit grows with the cube of this. */
const MAX_DIALS = 90;
const MAX_STEPS = 30;
const MAX_ROUNDS = 3;
const MAX_SWEEPS = 8;
/** The search ends this long before the time is up, so that what it has found can still be written and tried. */
const DRAFTING_MS = 1500;

/**
 * Solves for many lengths at once. In a first attempt at a design they make up for each other: a card is too narrow and its
 * padding too small, so that neither is worth mending alone. The proposals hold only as a set, in this order.
 */
export async function solveJointly(lab: Lab, look: Look, until: number): Promise<Proposal[]> {
  const steps = look.findings.filter((one) => one.type === 'step');
  const model = new LayoutModel(look, steps[0]);
  await lab.setGauges(model.marks.map((mark) => mark.gauge));
  const board = new Board(lab, model, await dialsFor(lab, look, model, steps), look.limits.level);
  if (!board.dials.length) return [];

  let [best] = await board.try([board.dials.map(() => 0)]);
  const hasTime = (): boolean => performance.now() < until - DRAFTING_MS;
  // With space free to be added anywhere, a wrong width and the margins that undo it fit as well as the right one.
  let from = best;
  for (const mayAdd of look.limits.level === 'exact' ? [true] : [false, true]) {
    // Margins collapse and lines break, so the layout is only linear near where it was measured.
    for (let round = 0; round < MAX_ROUNDS && hasTime(); round++) {
      const next = await board.fitFrom(from, mayAdd);
      [best, from] = [cheaper(best, next), next];
      if (next.asForecast) break;
    }
  }
  // The browser rounds each box's place, which no forecast follows to the pixel.
  for (let sweep = 0, before = Infinity; sweep < MAX_SWEEPS && best.cost < before && hasTime(); sweep++) {
    const { moves, cost } = best;
    const nearby = moves.flatMap((move, at) => (move ? [0, move - 1, move + 1] : []).map((to) => moves.with(at, to)));
    [before, best] = [cost, (await board.try(nearby)).reduce(cheaper, best)];
  }

  return proposalsFor(lab, board, model, best.moves, look.limits.level);
}

/** One proposal for each dial that is turned, to be written and applied in this order. */
async function proposalsFor(lab: Lab, board: Board, model: LayoutModel, moves: number[], level: Level): Promise<Proposal[]> {
  const turned = [...moves.keys()].filter((at) => moves[at]);
  const stages = await board.try([-1, ...turned].map((last) => moves.map((move, at) => (at <= last ? move : 0))));
  const written = new Set<number>();
  /** Where a mark should be after a proposal, given which of the earlier ones could be written. */
  const expected = (index: number, mark: number): number =>
    [...new Set([...written, index])].reduce((sum, at) => sum + stages[at + 1].distances[mark] - stages[at].distances[mark], 0);
  return turned.map((at, index): Proposal => {
    const candidate = candidateOf(board.dials[at], board.valueOf(moves, at), 0.15, level);
    // A draft must move the page as its dial did: to within 3px on average, and 10px anywhere.
    const rate = async (): Promise<number> => {
      const apart = model.distances(await lab.movement()).map((distance, mark) => Math.abs(distance - expected(index, mark)));
      const rating = Math.max(...apart) > 10 ? 0 : 30 - (10 * apart.reduce((sum, one) => sum + one, 0)) / apart.length;
      if (rating > 0) written.add(index);
      return rating;
    };
    return { claim: candidate, candidates: [candidate], noise: 5, rate };
  });
}

/** The lengths around the steps that move anything, those for several sides before those for one. */
async function dialsFor(lab: Lab, look: Look, model: LayoutModel, steps: FindingOf<'step'>[]): Promise<Dial[]> {
  const ask = (reach: 'near' | 'missing', skips: (question: Question) => boolean): Promise<Knob[]> => {
    const questions = steps.slice(0, MAX_STEPS).flatMap((step) => questionsFor(look, step, reach));
    const distinct = new Map(questions.filter((one) => one[1] !== 'font-size' && !skips(one)).map((one) => [one.join(), one]));
    return lab.knobs([...distinct.values()], reach === 'missing');
  };
  const written = await ask('near', () => false);
  const nameOf = (id: number): string | undefined => look.nodes.get(id)?.name;
  // A line height that is added for an element with its own would only reach others.
  const leaded = new Set(written.filter(({ asked }) => asked === 'line-height').map(({ node }) => nameOf(node)));
  const texts = new Set(look.pair.snapshot.lines.map((line) => line.node));
  const homes = new Map<string, Knob>();
  for (const knob of await ask('missing', ([id, property]) => property === 'line-height' && leaded.has(nameOf(id)))) {
    const key = `${knob.node} ${knob.properties.join()}`;
    const fits = knob.kind !== 'inline' && !/:(first|last|nth|not)/.test(knob.selector);
    if (fits && (knob.asked !== 'line-height' || texts.has(knob.node)) && !homes.has(key)) homes.set(key, knob);
  }
  // A share of the container that comes to whole pixels would be no round number.
  const knobs = [...written.filter((knob) => !knob.declared.endsWith('%')), ...homes.values()];
  const dials = knobs
    .flatMap((knob) => dialOf(knob, look, knobs) ?? [])
    .filter((dial) => look.limits.level === 'exact' || !isLopsided(dial))
    // A lossy design blurs a border's width too much for it to be told from the padding beside it.
    .filter(({ knob }) => look.limits.level !== 'lossy' || !knob.asked.startsWith('border'));
  const moved = await lab.probe(dials.map((dial) => [[dial.knob.id, dial.at(dial.px + NUDGE_PX)]]));
  // Of the dials that do the same, only the likeliest is needed.
  const byEffect = new Map<string, Dial>();
  const rank = (dial: Dial): number => priceOf(dial) * 100 + doubtOf(dial, dial.px, 0, look.limits.level);
  dials.forEach((dial, at) => {
    const effect = `${dial.px > 0} ${JSON.stringify(moved[at])}`;
    const rival = byEffect.get(effect);
    const distances = model.distances(moved[at]);
    const usable =
      dial.knob.asked === 'line-height' ? asLeading(look, dial, texts.has(dial.knob.node), model.spreadsLines(distances)) : dial;
    if (usable && distances.some(Boolean) && (!rival || rank(dial) < rank(rival)))
      byEffect.set(effect, { ...usable, addsUp: distances.some((one) => Math.abs(one) >= 4 * NUDGE_PX) });
  });
  return [...byEffect.values()]
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_DIALS)
    .sort((a, b) => b.knob.properties.length - a.knob.properties.length);
}

/** Among so many lengths, a line height would stand in for a margin, or be set on a wrapper and set back on its text. */
function asLeading(look: Look, dial: Dial, hasText: boolean, spreadsLines: boolean): Dial | undefined {
  const { level } = look.limits;
  if (level === 'exact' || (hasText && spreadsLines)) return dial;
  return level === 'export' && hasText && !dial.knob.missing ? { ...dial, rangePx: plainLeading(look, dial) } : undefined;
}
