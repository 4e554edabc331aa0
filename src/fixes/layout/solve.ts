import type { FindingOf, Look } from '../../look/types.js';
import type { Knob, Turn } from '../../model/live.js';
import type { Candidate, Lab } from '../types.js';
import { candidateOf, dialOf, doubtOf, kindOf, usualLineHeights, type Dial } from './dials.js';
import type { LayoutModel } from './model.js';
import { isPlausible, type Try } from './plausible.js';
import { ALIGNMENTS } from './suspects.js';

/** The least that an edit must take off the mismatch: a third of one clear step. */
export const MIN_GAIN = 30;
export const SHORTLIST = 8;

export interface Scored extends Candidate {
  cost: number;
  narrows: boolean;
  closes: boolean;
}

/** Nudges each declaration, reads how the landmarks move, and solves for the value that carries them to the design's places. */
export async function solve(
  lab: Lab,
  look: Look,
  model: LayoutModel,
  step: FindingOf<'step'>,
  knobs: Knob[],
  scan: boolean,
): Promise<Scored[]> {
  const probe = async (turns: Turn[]): Promise<Float32Array[]> =>
    (
      await lab.probe(
        turns.map((turn) => [turn]),
        model.span,
      )
    ).map((movement) => model.distances(movement));
  const effectOf = (distances: Float32Array): Pick<Scored, 'cost' | 'narrows' | 'closes'> => ({
    cost: model.cost(distances),
    narrows: model.narrows(distances),
    closes: model.closes(distances),
  });
  // A margin turns negative only where the author meant it to.
  const legal = (dial: Dial, value: number): number =>
    dial.px < 0 || /^(top|bottom|left|right)/.test(dial.knob.asked) ? value : Math.max(0, value);
  const dials = knobs.flatMap((knob) => (knob.asked in ALIGNMENTS ? [] : (dialOf(knob, look, knobs) ?? [])));
  const nudge = Math.min(16, Math.max(2, Math.abs(step.step)));
  // A line height answers unevenly, so it is measured on the side where its value most likely lies.
  const byOf = ({ knob, px }: Dial): number => (knob.asked === 'line-height' && step.step < 0 && px > 2 * nudge ? -nudge : nudge);
  const nudged = await probe(dials.map((dial) => [dial.knob.id, dial.at(dial.px + byOf(dial))]));
  const responses = dials.map((dial, at) => ({ dial, by: byOf(dial), distances: nudged[at] }));
  // A limit that does not bind, or a margin that collapses, may answer only to a larger move or to one the other way.
  const silent = responses.filter(
    ({ dial, distances }) => !distances.some(Boolean) && /^(min-|max-|margin-(top|bottom))/.test(dial.knob.asked),
  );
  for (const one of silent) {
    const size = look.nodes.get(one.dial.knob.node)?.rect[one.dial.knob.asked.includes('width') ? 'width' : 'height'] ?? 0;
    one.by = one.dial.knob.asked.startsWith('margin')
      ? 48
      : size - one.dial.px + (one.dial.knob.asked.startsWith('max') ? -nudge : nudge);
  }
  (await probe(silent.map(({ dial, by }) => [dial.knob.id, dial.at(dial.px + by)]))).forEach(
    (distances, at) => (silent[at].distances = distances),
  );

  const estimates = responses
    .filter(({ distances }) => distances.some(Boolean))
    .map(({ dial, by, distances }) => {
      const { times, cost, leverage, direct = times } = model.bestMultiple(distances);
      const slack = Math.max(dial.knob.asked === 'font-size' ? 0.25 : 0.02, Math.min(2, (1.05 * Math.abs(by)) / leverage));
      return { dial, cost, slack, value: legal(dial, dial.px + by * times), direct: legal(dial, dial.px + by * direct) };
    });
  const ranked = (one: (typeof estimates)[number]): number =>
    one.cost + doubtOf(one.dial, one.value, one.slack, look.limits.level);
  const tries: Try[] = estimates
    .filter(({ cost }) => cost < model.resting - MIN_GAIN / 2)
    .sort((a, b) => ranked(a) - ranked(b))
    .slice(0, SHORTLIST);
  // A nudge that moves a line break spoils the forecast, so the value that closes the step itself is tried too.
  for (const one of estimates.filter(({ value, direct }) => Math.abs(direct - value) > 1).slice(0, SHORTLIST))
    tries.push({ ...one, value: one.direct });
  // Line breaks are not linear, so where they differ a range of values is tried outright.
  for (const dial of scan ? worthScanning(dials) : []) {
    const moves =
      dial.px > 120
        ? [-0.3, -0.2, -0.12, -0.06, -0.03, 0.03, 0.06, 0.12, 0.2, 0.3].map((share) => Math.round((dial.px * share) / 4) * 4)
        : [-32, -16, -8, -4, 4, 8, 16, 24, 32, 48, 64, 100];
    for (const value of new Set(moves.map((move) => legal(dial, dial.px + move))))
      if (value !== dial.px) tries.push({ dial, value, slack: 1 });
  }
  // A line's place is rounded, so a line height can move text by a pixel either way, and a near one looks right.
  for (const dial of dials) {
    const estimate = tries.find((one) => one.dial === dial)?.value;
    const isNear = (value: number): boolean =>
      Math.abs(step.step) <= 1 && look.limits.level === 'exact' ? value !== dial.px : Math.abs(value - (estimate ?? 0)) <= 1.2;
    for (const value of usualLineHeights(dial).filter(isNear)) tries.push({ dial, value, slack: 0.02 });
  }

  const moved = await probe(tries.map(({ dial, value }) => [dial.knob.id, dial.at(value)]));
  // A second, finer step from where the first landed.
  const finer = tries.flatMap((one, at) => {
    if (one.cost === undefined) return [];
    const { times, cost } = model.refine(moved[at]);
    const value = legal(one.dial, one.dial.px + (one.value - one.dial.px) * times);
    return cost < Math.min(model.resting, model.cost(moved[at])) - 5 ? { ...one, value } : [];
  });
  moved.push(...(await probe(finer.map(({ dial, value }) => [dial.knob.id, dial.at(value)]))));
  const lengths = [...tries, ...finer].flatMap((one, at): Scored[] =>
    isPlausible({ look, model, step, scan }, one, moved[at])
      ? [{ ...candidateOf(one.dial, one.value, one.slack, look.limits.level), ...effectOf(moved[at]) }]
      : [],
  );

  const words = knobs.flatMap((knob) =>
    (ALIGNMENTS[knob.asked] ?? [])
      .filter((to) => to !== knob.computed && (!knob.missing || Math.abs(step.step) > 3))
      .map((to) => ({ knob, to })),
  );
  const aligned = await probe(words.map(({ knob, to }) => [knob.id, to]));
  const keywords = words.map(({ knob, to }, at): Scored => ({
    knob,
    kind: kindOf(knob),
    label: knob.asked,
    from: knob.computed,
    to,
    slack: 0,
    doubt: knob.missing ? 10 : -2,
    ...effectOf(aligned[at]),
  }));
  // Lines that break elsewhere start elsewhere, which some other alignment always brings nearer.
  const aligning = keywords.filter(({ knob, closes }) => closes || !knob.missing || look.limits.level !== 'lossy');
  return [...lengths, ...aligning].filter(({ cost, narrows }) => narrows && cost < model.resting - MIN_GAIN);
}

/** The lengths that set how wide a line may be. Of the places where one could be added, the likeliest stands for all. */
function worthScanning(dials: Dial[]): Dial[] {
  const widths = dials.filter(({ knob: { asked } }) =>
    /^(padding|margin)-(left|right)|^(min-|max-)?width$|column-gap/.test(asked),
  );
  const isFirstPlace = ({ knob }: Dial): boolean =>
    knob.properties.length > 1 &&
    knob.asked.startsWith('padding') &&
    widths.find((one) => one.knob.missing && one.knob.node === knob.node && one.knob.asked === knob.asked)?.knob === knob;
  const [written, added] = [
    widths.filter(({ knob }) => !knob.missing),
    widths.filter((dial) => dial.knob.missing && isFirstPlace(dial)),
  ];
  return [...written.slice(0, 14), ...added.slice(0, 8)];
}
