import { lineage } from '../../look/lineage.js';
import { grow, shift } from '../../model/geometry.js';
import { inkBounds } from '../../pixels/ink.js';
import { px, restyle } from '../restyle.js';
import type { FixKind, Question } from '../types.js';

/** An icon with the same proportions at another size. */
export const iconSize: FixKind = {
  async *propose({ look, finding, lab }) {
    const piece =
      finding.type === 'image' ? look.pieces.find((one) => one.kind === 'icon' && one.node.id === finding.node) : undefined;
    if (!piece || piece.node.content === 'field') return;
    const { node, rect } = piece;
    const seed = shift(rect, piece.offset);
    const here = inkBounds(look.pair.page, rect, rect);
    const there = inkBounds(look.pair.design, seed, grow(seed, Math.max(20, seed.width, seed.height)), piece.ink?.background);
    if (!here || !there) return;
    const [across, down] = [there.width / here.width, there.height / here.height];
    // Where the two are close enough to be laid over each other, the drift along the icon is the finer measure.
    const drift = piece.found === 'closely' && Math.abs(piece.shape?.drift ?? 0) > 0.4 ? (piece.shape?.drift ?? 0) : 0;
    const factor = drift ? 1 + drift / rect.width : here.width > here.height ? across : down;
    const noise = 0.05 + 1.5 / Math.min(here.width, here.height);
    if (Math.abs(across / down - 1) > noise || Math.abs(factor - 1) < (drift ? 0.005 : 0.03)) return;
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
      const to = parseFloat(from) * factor;
      const slack = to * (drift ? 1.2 / there.width : 1.5 / Math.max(here.width, here.height));
      yield restyle(lab, {
        kind: 'size',
        node: id,
        property,
        label: property,
        from,
        to: px(to),
        slack,
        peers: [],
        isCurrent: () => true,
      });
    }
  },
};
