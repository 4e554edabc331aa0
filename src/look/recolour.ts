import { area, grow, intersect, shift, whole, type Point } from '../model/geometry.js';
import { fitShapes } from '../pixels/glyphs.js';
import { inkAlone } from '../pixels/ink.js';
import { emOf, inkAt } from './measure-ink.js';
import type { Pair, Piece } from './types.js';

/** The worst window at which two shapes are plainly the same. */
const SAME_SHAPE = 0.15;
const MARGIN_PX = 4;

/**
 * Shapes are found by brightness, which loses ink that differs from its background mostly in hue, such as a blue link on navy.
 * This lays each image's own ink over the other's at the likeliest places, and settles the piece where they agree.
 */
export function settleByInk(pair: Pair, piece: Piece, priors: Point[]): void {
  const rect = intersect(grow(piece.rect, MARGIN_PX), whole(pair.page));
  const local = shift(piece.rect, { x: -rect.x, y: -rect.y });
  const page = inkAlone(pair.page, rect, piece.rect);
  for (const offset of page ? priors : []) {
    const there = shift(rect, offset);
    const design =
      area(intersect(there, whole(pair.design))) === area(there) && inkAlone(pair.design, there, shift(piece.rect, offset));
    const shape = page && design && fitShapes(page, design, local, { x: 0, y: 0 }, emOf(pair, piece));
    if (!shape || shape.worst > SAME_SHAPE || Math.abs(shape.drift) > 1) continue;
    piece.found = 'closely';
    piece.offset = offset;
    piece.ink = inkAt(pair, piece, piece.rect, offset);
    piece.shape = {
      ...shape,
      worstRect: shift(shape.worstRect, rect),
      offset: { x: offset.x + shape.offset.x, y: offset.y + shape.offset.y },
    };
    return;
  }
}
