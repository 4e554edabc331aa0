import { lineage } from '../../look/lineage.js';
import { right } from '../../model/geometry.js';
import { dot, levels, minus, plus, rgbAt } from '../../pixels/raster.js';
import { restyle } from '../restyle.js';
import type { FixKind } from '../types.js';

/** Where the design's colour lies on the line from the backdrop to the page's, an opacity that is already set may be wrong. */
export const opacity: FixKind = {
  async *propose({ look, finding, lab }) {
    if (finding.type !== 'colour') return;
    const chain = lineage(look, finding.node);
    const faded = chain.find((node, at) => (node.opacity ?? 1) !== (chain[at + 1]?.opacity ?? 1));
    // Where none is set, a whole group that is fainter than the page's speaks for one.
    const inside = (id: number): number =>
      look.findings.filter((one) => one.type === 'colour' && lineage(look, one.node).some((node) => node.id === id)).length;
    // So do elements of one kind that are each fainter than their own, different colours.
    const kin = look.findings.flatMap((one) =>
      one.type === 'colour' && look.nodes.get(one.node)?.name === chain[0].name ? one.page.join() : [],
    );
    const group =
      faded ??
      (new Set(kin).size > 1 && finding.piece ? chain[0] : undefined) ??
      chain
        .slice(0, 3)
        .find((node) => node.parent >= 0 && node.fill && inside(node.id) > 1 && levels(minus(finding.design, finding.page)) > 12);
    if (!group) return;
    const backdrop =
      group.fill || !finding.piece?.ink
        ? rgbAt(look.pair.page, Math.round(right(group.rect)) + 2, Math.round(finding.rect.y + finding.rect.height / 2))
        : finding.piece.ink.background;
    const [shown, wanted] = [minus(finding.page, backdrop), minus(finding.design, backdrop)];
    const factor = dot(wanted, shown) / (dot(shown, shown) || 1);
    const [from] = await lab.styles([[group.id, 'opacity']]);
    const to = Number(from) * factor;
    if (levels(plus(wanted, shown, -factor)) > finding.slack + 2 || to <= 0.02 || to > (faded ? 1.05 : 0.9)) return;
    const slack = Math.max(0.012, (finding.slack * Number(from)) / levels(shown));
    yield restyle(lab, {
      kind: 'colour',
      node: group.id,
      property: 'opacity',
      label: 'opacity',
      from,
      to: Math.min(1, to).toFixed(3),
      slack,
      peers: [],
    });
  },
};
