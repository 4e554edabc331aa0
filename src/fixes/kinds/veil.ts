import { lineage } from '../../look/lineage.js';
import { resizedCells } from '../../look/resized-photos.js';
import type { Finding, Look } from '../../look/types.js';
import { area, contains, grow, overlaps } from '../../model/geometry.js';
import type { PageNode } from '../../model/snapshot.js';
import { hex, parseColour } from '../../pixels/colour.js';
import { plus, type Rgb } from '../../pixels/raster.js';
import { fitTint, tintBetween } from '../../pixels/tint.js';
import { restyle } from '../restyle.js';
import type { FixKind } from '../types.js';

/** The positioned box that covers a picture, and no more than that. */
function layerOver(look: Look, { node, rect }: Finding): PageNode | undefined {
  const holders = lineage(look, node);
  return look.pair.snapshot.nodes.findLast(
    (one) =>
      (one.floats ?? one.name.includes('::')) &&
      !one.approximate &&
      !one.content &&
      !one.backgroundImage &&
      (!holders.includes(one) || !!one.fill) &&
      contains(grow(one.rect, 2), rect) &&
      area(one.rect) < area(rect) * 2,
  );
}

/** A photo that the design shows darker, paler or tinted all over lies under a translucent layer of another colour. */
export const veil: FixKind = {
  async *propose({ look, finding, lab }) {
    const { type, rect, offset } = finding;
    const layer = ['image', 'shape'].includes(type) && Math.min(rect.width, rect.height) >= 48 && layerOver(look, finding);
    if (!layer) return;
    const text = look.pair.snapshot.lines.map((line) => line.rect).filter((one) => overlaps(one, rect));
    const cells = resizedCells(look, finding.node);
    const tint = cells ? tintBetween(...cells) : fitTint(look.pair.page, look.pair.design, grow(rect, -4), offset, text);
    if (!tint) return;
    // What the photo loses under both layers, it would lose under one.
    const own = parseColour(layer.fill) ?? { rgb: [0, 0, 0], alpha: 0 };
    const alpha = Math.round((1 - tint.kept * (1 - own.alpha)) * 50) / 50;
    if (alpha < 0.04 || alpha > 0.96) return;
    const rgb = plus(tint.added, own.rgb, tint.kept * own.alpha).map((level) => Math.max(0, Math.min(255, level / alpha))) as Rgb;
    const alike = look.pair.snapshot.nodes.filter((one) => one.name === layer.name);
    yield restyle(lab, {
      kind: 'colour',
      node: layer.id,
      property: 'background-color',
      label: 'background',
      from: hex(own.rgb, own.alpha),
      to: hex(rgb, alpha),
      slack: 2 / alpha,
      peers: alike.map(({ id }) => [id, 'background-color', 1]),
    });
  },
};
