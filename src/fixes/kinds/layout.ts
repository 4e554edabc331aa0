import type { FindingOf, Look, Piece } from '../../look/types.js';
import { gap } from '../../model/geometry.js';
import type { Knob, Turn } from '../../model/live.js';
import type { Level, RegionKind } from '../../model/report.js';
import { LayoutModel } from '../layout-model.js';
import { px } from '../restyle.js';
import { ALIGNMENTS, questionsFor } from '../suspects.js';
import type { Candidate, FixKind, Lab, Proposal } from '../types.js';

/** The least that an edit must take off the mismatch: a third of one clear step. */
const MIN_GAIN = 30;
const SHORTLIST = 8;

interface Scored extends Candidate {
  cost: number;
  narrows: boolean;
  closes: boolean;
}

/** A length that can be turned. */
interface Dial {
  knob: Knob;
  px: number;
  /** The value in the author's own unit, so that an `em` keeps its meaning for each element that shares the rule. */
  at(px: number): string;
}

function dialOf(knob: Knob, look: Look): Dial | undefined {
  const [, amount, unit] =
    /^(-?[\d.]+)([a-z%]*)$/.exec(knob.properties[0].startsWith('--') ? knob.computed.trim() : knob.declared) ?? [];
  const rect = look.nodes.get(knob.node)?.rect;
  const resolved = /^-?[\d.]+px$/.test(knob.computed) ? parseFloat(knob.computed) : undefined;
  const fallback =
    unit === 'rem'
      ? Number(amount) * 16
      : unit === '%'
        ? rect?.[knob.asked.includes('width') || knob.asked === 'flex-basis' ? 'width' : 'height']
        : undefined;
  const lineHeight = look.pair.snapshot.lines.find((line) => line.node === knob.node)?.words[0].rect.height;
  const length =
    resolved ?? fallback ?? (knob.computed === 'normal' ? (knob.asked === 'line-height' ? lineHeight : 0) : undefined);
  // What the layout works out by itself is not the author's to correct, and a size of 100% is a decision, not a measure.
  if (
    length === undefined ||
    /auto|none|content/.test(knob.declared) ||
    /^100(%|[dsl]?v[hw])$/.test(knob.declared) ||
    (knob.asked.startsWith('border') && !length)
  )
    return undefined;
  const scales = amount && Number(amount) && length && (unit || knob.asked === 'line-height');
  return { knob, px: length, at: (value) => (scales ? `${(Number(amount) * value) / length}${unit}` : `${value}px`) };
}

function kindOf({ asked }: Knob): RegionKind {
  if (asked === 'line-height' || asked === 'text-align') return 'typography';
  return asked.startsWith('border') ? 'shape' : /width|height|size|basis/.test(asked) ? 'size' : 'spacing';
}

/** How unlike a value that a person would choose this is, from 0. */
function oddness(value: number, slack: number): number {
  const step = [8, 4, 2, 1].findIndex((size) => Math.abs(value - Math.round(value / size) * size) <= Math.min(slack, 0.3));
  return step < 0 ? 5 : step;
}

function doubtOf({ knob, px: from }: Dial, to: number, slack: number, level: Level): number {
  const rare =
    /^(top|bottom|left|right|font-size|line-height|min-|max-height|flex-basis)/.test(knob.asked) ||
    knob.properties[0].startsWith('--') ||
    knob.declared.endsWith('%');
  // Space on one side alone moves a centred box too, but is seldom how a design does it.
  const lopsided =
    level !== 'exact' && !from && knob.properties.length === 1 && /^(margin|padding)-(left|right)/.test(knob.asked);
  const zero = (Math.abs(from) < 0.01 && !knob.missing ? 3 : 0) + (Math.abs(to) < 0.3 ? 2 : 0);
  return (
    (knob.missing ? (knob.kind === 'inline' ? 20 : 14) : 0) +
    (rare ? 4 : 0) +
    (lopsided ? 120 : 0) +
    zero +
    oddness(to, slack) -
    oddness(from, 0.01) / 2 +
    Math.log2(Math.max(1, knob.elements)) / 2
  );
}

/** Nudges each declaration, reads how the landmarks move, and solves for the value that carries them to the design's places. */
async function solve(
  lab: Lab,
  look: Look,
  model: LayoutModel,
  step: FindingOf<'step'>,
  knobs: Knob[],
  scan: boolean,
): Promise<Scored[]> {
  const probe = async (turns: Turn[]): Promise<Float32Array[]> =>
    (await lab.probe(turns)).map((movement) => model.distances(movement));
  const effectOf = (distances: Float32Array): Pick<Scored, 'cost' | 'narrows' | 'closes'> => ({
    cost: model.cost(distances),
    narrows: model.narrows(distances),
    closes: model.closes(distances),
  });
  // A margin turns negative only where the author meant it to.
  const legal = (dial: Dial, value: number): number =>
    dial.px < 0 || /^(top|bottom|left|right)/.test(dial.knob.asked) ? value : Math.max(0, value);
  const dials = knobs.flatMap((knob) => (knob.asked in ALIGNMENTS ? [] : (dialOf(knob, look) ?? [])));
  const nudge = Math.min(16, Math.max(2, Math.abs(step.step)));
  const ups = await probe(dials.map((dial) => [dial.knob.id, dial.at(dial.px + nudge)]));
  const responses = dials.map((dial, at) => ({ dial, by: nudge, distances: ups[at] }));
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
  const tries: { dial: Dial; value: number; slack: number; cost: number }[] = estimates
    .filter(({ cost }) => cost < model.resting - MIN_GAIN / 2)
    .sort((a, b) => ranked(a) - ranked(b))
    .slice(0, SHORTLIST);
  // A nudge that moves a line break spoils the forecast, so the value that closes the step itself is tried too.
  for (const one of estimates.filter(({ value, direct }) => Math.abs(direct - value) > 1).slice(0, SHORTLIST))
    tries.push({ ...one, value: one.direct });
  // Line breaks are not linear, so where they differ a range of values is tried outright.
  const widths = scan
    ? dials
        .filter(
          ({ knob }) => /^(padding|margin)-(left|right)|width$|column-gap/.test(knob.asked) && !knob.asked.startsWith('border'),
        )
        .slice(0, 14)
    : [];
  for (const dial of widths) {
    const moves =
      dial.px > 120
        ? [-0.3, -0.2, -0.12, -0.06, -0.03, 0.03, 0.06, 0.12, 0.2, 0.3].map((share) => Math.round((dial.px * share) / 4) * 4)
        : [-32, -16, -8, -4, 4, 8, 16, 24, 40, 64, 100];
    for (const value of new Set(moves.map((move) => legal(dial, dial.px + move))))
      if (value !== dial.px) tries.push({ dial, value, slack: 1, cost: 0 });
  }

  const moved = await probe(tries.map(({ dial, value }) => [dial.knob.id, dial.at(value)]));
  // A second, finer step from where the first landed.
  const finer = tries.flatMap((one, at) => {
    const { times, cost } = model.bestMultiple(moved[at]);
    const value = legal(one.dial, one.dial.px + (one.value - one.dial.px) * times);
    return cost < Math.min(model.resting, model.cost(moved[at])) - 5 && one.cost ? { ...one, value } : [];
  });
  moved.push(...(await probe(finer.map(({ dial, value }) => [dial.knob.id, dial.at(value)]))));
  const lengths = [...tries, ...finer].map(({ dial, value, slack }, at): Scored => {
    const doubt = doubtOf(dial, value, slack, look.limits.level);
    return {
      knob: dial.knob,
      kind: kindOf(dial.knob),
      label: shorthandOf(dial.knob),
      from: px(dial.px),
      to: px(value),
      slack,
      doubt,
      ...effectOf(moved[at]),
    };
  });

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
  // Nobody leaves out a pixel or two, or sets one side apart by so little: that would only paper over something else.
  const least = look.limits.level === 'exact' ? 1.6 : 3.4;
  const isNew = ({ knob, from }: Scored): boolean =>
    knob.missing ||
    !parseFloat(from) ||
    knobs.some(
      (other) => other.site === knob.site && other.asked === knob.asked && other.properties.length > knob.properties.length,
    );
  const meant = lengths.filter(
    (one) => !isNew(one) || one.knob.asked === 'line-height' || Math.abs(parseFloat(one.to) - parseFloat(one.from)) > least,
  );
  return [
    ...meant.filter(
      (one) =>
        look.limits.level !== 'lossy' || Math.abs(parseFloat(one.to) - parseFloat(one.from)) > Math.max(one.slack, 0.6) * 1.4,
    ),
    ...keywords,
  ].filter(({ cost, narrows }) => narrows && cost < model.resting - MIN_GAIN);
}

function proposalOf(lab: Lab, look: Look, model: LayoutModel, scored: Scored[]): Proposal {
  const sorted = scored.toSorted((a, b) => a.cost + a.doubt - b.cost - b.doubt);
  const candidates = sorted.filter((one, at) => sorted.findIndex((other) => other.knob === one.knob) === at).slice(0, SHORTLIST);
  return {
    candidates,
    claim: candidates[0],
    noise: { exact: 2, export: 20, lossy: 60 }[look.limits.level],
    rate: async () => model.resting - MIN_GAIN - model.cost(model.distances(await lab.movement())),
  };
}

function shorthandOf({ asked, properties }: Knob): string {
  if (properties.length === 1) return asked;
  if (/^(width|height)$/.test(asked)) return 'size';
  const name = asked.replace(/-(top|bottom|left|right)|^(row|column)-/, '');
  return properties.length > 2 || name === 'gap' ? name : `${/top|bottom/.test(asked) ? 'vertical' : 'horizontal'} ${name}`;
}

/** Text that was not found may have any height in the design, so a step across it is not the spacing's to make up for. */
function spansLostText({ pieces, limits }: Look, { axis, before, after }: FindingOf<'step'>): boolean {
  const between = ({ rect }: Piece): boolean =>
    rect.y >= (before?.position ?? 0) - 2 && rect.y < after.position && gap(rect, after.rect) < 200;
  return (
    axis === 'y' &&
    limits.level !== 'lossy' &&
    pieces.some((piece) => piece.kind === 'text' && piece.found === 'no' && !piece.words && between(piece))
  );
}

/** Margins, paddings, gaps, sizes, border widths, line heights and alignment: whatever shows as content out of place. */
export const layout: FixKind = {
  async *propose({ look, finding, lab }) {
    if (finding.type !== 'step' || spansLostText(look, finding)) return;
    const model = new LayoutModel(look, finding);
    await lab.setGauges(model.marks.map((mark) => mark.gauge));
    const rewrapped = look.pieces.some((piece) => piece.words && [finding.node, finding.before?.node].includes(piece.node.id));
    const seen = new Set<string>();
    let scored: Scored[] = [];
    for (const reach of ['near', 'missing', 'wide'] as const) {
      const knobs = (await lab.knobs(questionsFor(look, finding, reach), reach === 'missing')).filter(
        (knob) => !seen.has(knob.site + knob.properties.join()),
      );
      for (const knob of knobs) seen.add(knob.site + knob.properties.join());
      scored.push(
        ...(await solve(lab, look, model, finding, knobs, rewrapped && (reach !== 'missing' || look.limits.level !== 'lossy'))),
      );
      // Where the best edit leaves something askew, a better one may be among the declarations not tried yet.
      const [best] = scored.toSorted((a, b) => a.cost - b.cost);
      if (!best || (reach !== 'wide' && !best.closes)) continue;
      yield proposalOf(lab, look, model, scored);
      scored = [];
    }
  },
};
