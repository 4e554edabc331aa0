import { cornerOf, readerAt } from '../../look/corners.js';
import { paintsBox } from '../../look/pieces.js';
import type { Finding, Look } from '../../look/types.js';
import { contains, grow, overlaps, snap } from '../../model/geometry.js';
import { RADII, type PageNode } from '../../model/snapshot.js';
import { bestRadius } from '../../pixels/corner.js';
import { px, restyle, type Wish } from '../restyle.js';
import type { FixKind } from '../types.js';

/** The box on whose corner a few stray pixels lie. */
function cornerAt({ pair }: Look, { type, rect: stray }: Finding): { node: PageNode; corner: number } | undefined {
  if (!['shape', 'extra', 'missing'].includes(type) || Math.max(stray.width, stray.height) > 48) return undefined;
  const boxes = pair.snapshot.nodes.filter((node) => paintsBox(node) && overlaps(grow(node.rect, 3), stray)).reverse();
  for (const node of [...boxes.filter(({ radii }) => radii), ...boxes]) {
    // At the end of a low box, the pixels of two corners run together.
    const rect = node.radii && Math.abs(stray.height - node.rect.height) <= 1 ? { ...stray, height: stray.height >> 1 } : stray;
    const size = Math.max(rect.width, rect.height);
    const corner = [0, 1, 2, 3].find((at) =>
      contains(grow(cornerOf(snap(node.rect), at, Math.max(size, node.radii?.[at] ?? 0)), 3), rect),
    );
    if (corner !== undefined && Math.min(node.rect.width, node.rect.height) >= 2 * size) return { node, corner };
  }
  return undefined;
}

/** A radius that could not be read for sure, as where a side is not painted: its best reading is tried, and then none. */
export const strayCorner: FixKind = {
  async *propose({ look, finding, lab }) {
    const found = cornerAt(look, finding);
    if (!found) return;
    const { node, corner } = found;
    const property = RADII[corner];
    const [from] = await lab.styles([[node.id, property]]);
    const wrong = new Set(look.findings.slice(0, 40).map((one) => cornerAt(look, one)?.node.id));
    const peers: Wish['peers'] = [...look.boxes.keys()].map((id) => [id, property, wrong.has(id) ? 1 : -0.3]);
    const read = readerAt(look.pair.design, snap(node.rect), corner, finding.offset);
    const reach = Math.floor(Math.min(node.rect.width, node.rect.height) / 2);
    const { radius } = bestRadius(read, node.borders?.[corner < 2 ? 0 : 2] ?? 0, reach, 0);
    // A shadow blurs the reading by a pixel, and designs are mostly drawn in multiples of four.
    const readings = radius > 2 ? [radius, Math.round(radius / 4) * 4, radius - 1] : [];
    for (const to of [...new Set([...readings, 0])].map(px).filter((value) => value !== from))
      yield restyle(lab, {
        kind: 'shape',
        node: node.id,
        property,
        label: 'corner radius',
        from,
        to,
        slack: to === px(radius) ? 1.2 : 0.2,
        peers,
        guessed: true,
      });
  },
};
