import type { FindingOf, Look, Piece } from '../../look/types.js';
import { gap, grow, overlaps } from '../../model/geometry.js';
import { LayoutModel } from '../layout/model.js';
import { MIN_GAIN, SHORTLIST, solve, type Scored } from '../layout/solve.js';
import { insetQuestions, questionsFor } from '../layout/suspects.js';
import type { FixKind, Lab, Proposal } from '../types.js';

/** About two clear steps. */
const LESSER_BY = 200;
/** An edit that closes some six steps is no accident, whatever it leaves. */
const PLAIN_GAIN = 600;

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
  const lost = pieces.filter((piece) => piece.kind === 'text' && piece.found === 'no' && !piece.words);
  return limits.level !== 'lossy' && lost.some(axis === 'y' ? between : beside);
}

/** Margins, paddings, gaps, sizes, border widths, line heights and alignment: whatever shows as content out of place. */
export const layout: FixKind = {
  async *propose({ look, finding, lab, quick }) {
    if (finding.type !== 'step' || spansLostText(look, finding)) return;
    const model = new LayoutModel(look, finding);
    await lab.setGauges(model.marks.map((mark) => mark.gauge));
    const rewrapped = look.pieces.some((piece) => piece.words && [finding.node, finding.before?.node].includes(piece.node.id));
    const seen = new Set<string>();
    let scored: Scored[] = [];
    for (const reach of quick ? (['near'] as const) : (['near', 'missing', 'wide'] as const)) {
      const asked = await lab.knobs(questionsFor(look, finding, reach), reach === 'missing');
      if (quick) asked.push(...(await lab.knobs(insetQuestions(look, finding), true)));
      const knobs = asked.filter((knob) => !seen.has(knob.site + knob.properties.join()));
      for (const knob of knobs) seen.add(knob.site + knob.properties.join());
      scored.push(
        ...(await solve(lab, look, model, finding, knobs, rewrapped && (reach !== 'missing' || look.limits.level !== 'lossy'))),
      );
      // Where the best edit leaves something askew, a better one may be among the declarations not tried yet.
      const [best] = scored.toSorted((a, b) => a.cost - b.cost);
      if (!best || !(best.closes || reach === 'wide' || (quick && best.cost < model.resting - PLAIN_GAIN))) continue;
      yield proposalOf(lab, look, model, scored);
      scored = [];
    }
  },
};
