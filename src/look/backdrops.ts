import { grow, overlaps } from '../model/geometry.js';
import { distance } from '../pixels/colour.js';
import { levels, minus, plus, rgbAt } from '../pixels/raster.js';
import { lineage } from './lineage.js';
import { isSure } from './locate.js';
import type { Finding, Located, Piece } from './types.js';

/** How much room a box may leave around its text or icon and still be out of the pixel scan's sight. */
const TIGHT_PX = 6;

/** Compares the colour behind a line or an icon, for a badge or a highlight that shows nowhere else. */
export function judgeBackdrop(look: Located, piece: Piece, known: Finding[]): Finding[] {
  const { limits } = look;
  const { ink, rect, offset } = piece;
  if (!ink || !isSure(piece) || ink.texture > 1 || ink.noise > limits.pixels.levels) return [];
  const [page, design] = [ink.background, plus(ink.background, ink.backgroundDelta)];
  const apart = levels(ink.backgroundDelta);
  if (apart <= limits.pixels.levels * (limits.level === 'lossy' ? 3 : 1) || distance(page, design) <= limits.colour) return [];
  if (known.some((one) => overlaps(grow(one.rect, TIGHT_PX), rect))) return [];
  const above = rgbAt(look.pair.design, rect.x + offset.x, rect.y + offset.y - TIGHT_PX);
  // Where the design's colour ends with the line, a box that is much larger is not the one that lacks it.
  const room = levels(minus(above, design)) <= limits.pixels.levels ? Infinity : rect.height + 2 * TIGHT_PX;
  const { id: node } = lineage(look, piece.node.id).find((one) => one.fill && one.rect.height <= room) ?? piece.node;
  const weight = 10 + Math.sqrt((rect.width * rect.height * Math.min(64, apart)) / 64) * 8;
  return [
    { type: 'colour', part: 'fill', node, rect, offset, weight, page, design, slack: Math.max(1, limits.pixels.levels - 1) },
  ];
}
