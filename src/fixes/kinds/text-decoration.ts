import { bottom, overlaps, right, shift, type Rect } from '../../model/geometry.js';
import { backgroundOf } from '../../pixels/ink.js';
import { levels, minus, rgbAt, type Raster } from '../../pixels/raster.js';
import { restyle } from '../restyle.js';
import type { FixKind } from '../types.js';

/** The line that runs under or through some text: a row that is inked nearly all the way along. */
function ruling(raster: Raster, rect: Rect): string {
  const background = backgroundOf(raster, { ...rect, height: 1 });
  const inkedAt = (y: number): number => {
    let inked = 0;
    for (let x = rect.x; x < right(rect); x++) if (levels(minus(rgbAt(raster, x, y), background)) > 24) inked++;
    return inked / rect.width;
  };
  // The side of a box, or the next line of text, is as dense, and goes on.
  const clearPx = Math.max(3, Math.round(rect.height / 8));
  for (let y = bottom(rect); y > rect.y + rect.height * 0.4; y--) {
    const low = y > rect.y + rect.height * 0.78;
    if (inkedAt(y) > (low ? 0.78 : 0.94) && inkedAt(y - clearPx) < inkedAt(y) * 0.85 && inkedAt(y + clearPx) < inkedAt(y) * 0.85)
      return low ? 'underline' : 'line-through';
  }
  return 'none';
}

export const textDecoration: FixKind = {
  async *propose({ look, finding, lab }) {
    const thin = finding.rect.height <= 4 && (finding.type === 'missing' || finding.type === 'extra');
    const piece =
      finding.type === 'glyphs'
        ? finding.piece
        : thin
          ? look.pieces.find((one) => one.line && overlaps({ ...one.rect, height: one.rect.height + 6 }, finding.rect))
          : undefined;
    if (!piece?.line) return;
    const [shown, to] = [ruling(look.pair.page, piece.rect), ruling(look.pair.design, shift(piece.rect, piece.offset))];
    const from = look.pair.snapshot.fonts[piece.line.font].decoration;
    if (shown === to || from === to) return;
    yield restyle(lab, {
      kind: 'typography',
      node: piece.node.id,
      property: 'text-decoration-line',
      label: 'text-decoration',
      from,
      to,
      slack: 0,
      peers: [],
    });
  },
};
