import { grow, overlaps } from '../../model/geometry.js';
import type { PageNode } from '../../model/snapshot.js';
import { px, restyle } from '../restyle.js';
import type { FixKind } from '../types.js';

const MAX_SIDE_PX = 48;

function isOval({ rect: { width, height }, radii, approximate }: PageNode): boolean {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  return !approximate && long <= MAX_SIDE_PX && long - short >= 2 && Math.min(...(radii ?? [0])) >= short / 2;
}

/** A small dot has no straight side to be measured by. Where one is oval and something differs there, a circle is tried. */
export const oval: FixKind = {
  async *propose({ look, finding, lab }) {
    if (finding.type === 'step' || finding.type === 'glyphs' || Math.max(finding.rect.width, finding.rect.height) > MAX_SIDE_PX)
      return;
    const node = look.pair.snapshot.nodes.findLast((one) => isOval(one) && overlaps(grow(one.rect, 2), finding.rect));
    if (!node) return;
    const sides = node.rect.width > node.rect.height ? ['width', 'height'] : ['height', 'width'];
    const sizes = await lab.styles(sides.map((property) => [node.id, property]));
    for (const [at, property] of sides.entries())
      yield restyle(lab, {
        kind: 'size',
        node: node.id,
        property,
        label: property,
        from: sizes[at],
        to: px(parseFloat(sizes[1 - at])),
        slack: 0,
        peers: [],
        guessed: true,
      });
  },
};
