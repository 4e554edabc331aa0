import { isPlaced } from '../../look/locate.js';
import type { FindingOf, Look, Piece } from '../../look/types.js';
import { gap, grow, overlaps } from '../../model/geometry.js';
import type { Knob } from '../../model/live.js';
import { LayoutModel } from '../layout/model.js';
import { MIN_GAIN, SHORTLIST, solve, type Scored } from '../layout/solve.js';
import { gutterQuestions, insetQuestions, questionsFor, type Reach } from '../layout/suspects.js';
import { guessSize, restyle } from '../restyle.js';
import type { Evidence, FixKind, Lab, Proposal } from '../types.js';

/** About two clear steps. */
const LESSER_BY = 200;
/** An edit that closes some six steps, or three that are half of all, is no accident, whatever it leaves. */
const PLAIN_GAIN = 600;

const keyOf = ({ site, properties }: Knob): string => site + properties.join();

function proposalOf(lab: Lab, look: Look, model: LayoutModel, scored: Scored[]): Proposal {
  const sorted = scored.toSorted((a, b) => a.cost + a.doubt - b.cost - b.doubt);
  const candidates = sorted.filter((one, at) => sorted.findIndex((other) => other.knob === one.knob) === at).slice(0, SHORTLIST);
  return {
    candidates: candidates.map((one) => ({ ...one, lesser: one.cost > candidates[0].cost + LESSER_BY })),
    claim: candidates[0],
    noise: { exact: 2, export: 20, lossy: 60 }[look.limits.level],
    rate: async () => model.resting - MIN_GAIN - model.cost(model.distances(await lab.movement())),
  };
}

/** Text that was not found may have any size in the design, so a step across or beside it is not the spacing's to make up for. */
function spansLostText({ pieces, limits }: Look, { axis, before, after }: FindingOf<'step'>): boolean {
  const between = ({ rect }: Piece): boolean =>
    rect.y >= (before?.position ?? 0) - 2 && rect.y < after.position && gap(rect, after.rect) < 200;
  const beside = ({ rect }: Piece): boolean =>
    [before, after].some((mark) => mark?.gauge.kind === 'word' && overlaps(grow(rect, 200, -rect.height / 3), mark.rect));
  const lost = pieces.filter((piece) => piece.kind === 'text' && !isPlaced(piece));
  return limits.level !== 'lossy' && lost.some(axis === 'y' ? between : beside);
}

/** Margins, paddings, gaps, sizes, border widths, line heights and alignment: whatever shows as content out of place. */
export const layout: FixKind = {
  async *propose(evidence) {
    const { look, finding, lab, quick } = evidence;
    if ('pushes' in finding && finding.pushes?.type === 'step') {
      // What seems to be missing may be faint content that has moved and was not found, and an extra line a thicker border.
      for await (const proposal of solutions({ ...evidence, quick: false }, finding.pushes, ['near', 'missing']))
        yield { ...proposal, claim: undefined };
    }
    if (finding.type !== 'step' || spansLostText(look, finding)) return;
    yield* solutions(evidence, finding, quick ? ['near'] : ['near', 'missing', 'wide']);
    if (!quick) yield* ownSize(lab, finding);
  },
};

/** The sides of round boxes are easily found in the wrong place, and then speak against the right size. A trial can tell. */
async function* ownSize(lab: Lab, { axis, after: { gauge, node }, step }: FindingOf<'step'>): AsyncIterable<Proposal> {
  if (gauge.kind !== 'box' || gauge.side !== 'end' || Math.abs(step) < 2) return;
  const property = axis === 'x' ? 'width' : 'height';
  const [from] = await lab.styles([[node, property]]);
  const wish = guessSize(node, property, from, parseFloat(from) + step, 0.6);
  yield restyle(lab, { ...wish, accepts: (knob) => knob.properties.length === 1 });
}

async function* solutions(evidence: Evidence, finding: FindingOf<'step'>, reaches: Reach[]): AsyncIterable<Proposal> {
  const { look, lab, quick } = evidence;
  const model = new LayoutModel(look, finding);
  await lab.setGauges(model.marks.map((mark) => mark.gauge));
  const rewrapped = look.pieces.some((piece) => piece.words && [finding.node, finding.before?.node].includes(piece.node.id));
  const seen = new Set<string>();
  let scored: Scored[] = [];
  /** The best of each earlier reach. One that cannot be edited still shows that a later, far worse one would only cover it up. */
  const rivals: Scored[] = [];
  for (const reach of reaches) {
    const asked = await lab.knobs(questionsFor(look, finding, reach), reach === 'missing');
    if (quick) asked.push(...(await lab.knobs(insetQuestions(look, finding), true)));
    if (reach === 'missing') {
      const gutters = await lab.knobs(gutterQuestions(look, finding), true);
      asked.push(...gutters.filter((knob) => knob.properties.length > 1 && !asked.some((one) => keyOf(one) === keyOf(knob))));
    }
    const knobs = asked.filter((knob) => !seen.has(keyOf(knob)));
    for (const knob of knobs) seen.add(keyOf(knob));
    scored.push(
      ...(await solve(lab, look, model, finding, knobs, rewrapped && (reach !== 'missing' || look.limits.level !== 'lossy'))),
    );
    // Where the best edit leaves something askew, a better one may be among the declarations not tried yet.
    const [best] = scored.toSorted((a, b) => a.cost - b.cost);
    const plain = Math.min(PLAIN_GAIN, Math.max(PLAIN_GAIN / 2, model.resting / 2));
    // Space where there was none is as good as added, so it must first stand against the other places where it could be.
    const isPlain = quick && best?.cost < model.resting - plain && (best.knob.missing || best.from !== '0px');
    if (!best || !(best.closes || reach === 'wide' || isPlain)) continue;
    yield proposalOf(lab, look, model, [...scored, ...rivals]);
    // A step that is only guessed to lie behind another finding gets one trial for each reach, which a rival would take.
    if (finding === evidence.finding) rivals.push(best);
    scored = [];
  }
}
