import { paintsBox } from '../../look/pieces.js';
import type { Finding, Look } from '../../look/types.js';
import { contains, grow } from '../../model/geometry.js';
import { RADII, type PageNode } from '../../model/snapshot.js';
import { restyle, type Wish } from '../restyle.js';
import type { FixKind } from '../types.js';

/** The box on whose round corner a few stray pixels lie. Without two painted sides, no radius can be read there. */
function roundAt({ pair }: Look, { type, rect }: Finding): { node: PageNode; corner: number } | undefined {
  for (const node of type === 'shape' || type === 'extra' ? pair.snapshot.nodes.toReversed() : []) {
    const { x, y, width, height } = node.rect;
    const corner = (paintsBox(node) ? (node.radii ?? []) : []).findIndex((radius, at) => {
      const square = { x: at % 3 ? x + width - radius : x, y: at > 1 ? y + height - radius : y, width: radius, height: radius };
      return radius > 0 && contains(grow(square, 3), rect);
    });
    if (corner >= 0) return { node, corner };
  }
  return undefined;
}

export const squareCorner: FixKind = {
  async *propose({ look, finding, lab }) {
    const round = roundAt(look, finding);
    if (!round) return;
    const property = RADII[round.corner];
    const [from] = await lab.styles([[round.node.id, property]]);
    const peers: Wish['peers'] = look.findings
      .slice(0, 40)
      .flatMap((one) => roundAt(look, one) ?? [])
      .map(({ node }) => [node.id, property, 1]);
    yield restyle(lab, {
      kind: 'shape',
      node: round.node.id,
      property,
      label: 'corner radius',
      from,
      to: '0px',
      slack: 0,
      peers,
      guessed: true,
    });
  },
};
