import { lineage } from '../../look/lineage.js';
import { isSure } from '../../look/locate.js';
import type { Finding, Look, Piece } from '../../look/types.js';
import { area, grow, shift } from '../../model/geometry.js';
import { inkBounds } from '../../pixels/ink.js';
import { scaleIn } from '../../pixels/scale.js';
import { px, restyle } from '../restyle.js';
import type { FixKind, Question } from '../types.js';

/** A larger patch would take long to look for in every size. */
const MAX_SEARCHED_AREA = 42_000;

interface Growth {
  factor: number;
  /** How far the factor may be off, as a share of it. */
  error: number;
}

/** How much larger the design draws an icon, by the bounds of its ink. */
function byInk({ pair }: Look, { rect, offset, ink, found, shape }: Piece): Growth | undefined {
  const seed = shift(rect, offset);
  const here = inkBounds(pair.page, rect, rect);
  const there = inkBounds(pair.design, seed, grow(seed, Math.max(20, seed.width, seed.height)), ink?.background);
  if (!here || !there) return undefined;
  const [across, down] = [there.width / here.width, there.height / here.height];
  // Where the two are close enough to be laid over each other, the drift along the icon is the finer measure.
  const drift = found === 'closely' && Math.abs(shape?.drift ?? 0) > 0.4 ? (shape?.drift ?? 0) : 0;
  // As wide and as heavy as the design's, it only seems larger where a neighbour touches it.
  if (found === 'closely' && !drift && Math.abs(ink?.mass ?? 0) < 0.06) return undefined;
  const factor = drift ? 1 + drift / rect.width : here.width > here.height ? across : down;
  const noise = 0.05 + 1.5 / Math.min(here.width, here.height);
  if (Math.abs(across / down - 1) > noise || Math.abs(factor - 1) < (drift ? 0.005 : 0.03)) return undefined;
  return { factor, error: drift ? 1.2 / there.width : 1.5 / Math.max(here.width, here.height) };
}

/** What was not found is looked for in every size. That also works on a photo, where an icon's ink has no bounds. */
function bySearch({ pair }: Look, piece: Piece): Growth | undefined {
  const { rect, offset } = piece;
  const factor = isSure(piece) || area(rect) > MAX_SEARCHED_AREA ? undefined : scaleIn(pair.page, rect, pair.design, offset);
  return factor && Math.abs(factor - 1) > 0.05 ? { factor, error: 0.01 + 1.5 / Math.max(rect.width, rect.height) } : undefined;
}

/** A picture in a box of another size gets no finding of its own, only the steps beside it. */
function suspectOf({ pieces }: Look, finding: Finding): Piece | undefined {
  if (finding.type === 'image') return pieces.find(({ kind, node }) => kind === 'icon' && node.id === finding.node);
  if (finding.type !== 'step' || Math.abs(finding.step) < 3) return undefined;
  return pieces.find(({ kind, node }) => kind === 'picture' && [finding.before?.node, finding.node].includes(node.id));
}

/** An icon or a picture with the same proportions at another size. */
export const iconSize: FixKind = {
  async *propose({ look, finding, lab }) {
    const piece = suspectOf(look, finding);
    if (!piece || piece.node.content === 'field') return;
    const { node } = piece;
    const growth = bySearch(look, piece) ?? (piece.kind === 'icon' && byInk(look, piece));
    if (!growth) return;
    // An image often takes its size from a wrapper.
    const sized = lineage(look, node.id)
      .slice(0, 2)
      .filter((one) => Math.abs(one.rect.width - node.rect.width) < 1);
    const questions = node.name.includes('::')
      ? [[node.id, 'font-size'] as Question]
      : sized.flatMap(({ id }): Question[] => [
          [id, 'width'],
          [id, 'height'],
        ]);
    for (const [id, property] of questions) {
      const [from] = await lab.styles([[id, property]]);
      const to = parseFloat(from) * growth.factor;
      yield restyle(lab, {
        kind: 'size',
        node: id,
        property,
        label: property,
        from,
        to: px(to),
        slack: to * growth.error,
        peers: [],
        isCurrent: () => true,
        guessed: piece.kind === 'picture',
      });
    }
  },
};
