import { area, grow, intersect, rounded, shift, whole, type Point } from '../model/geometry.js';
import { lazy } from '../model/memo.js';
import { fitShapes, type ShapeFit } from '../pixels/glyphs.js';
import { inkAlone } from '../pixels/ink.js';
import { emOf, inkAt } from './measure-ink.js';
import { recall } from './recall.js';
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
  const ownInk = lazy(() => inkAlone(pair.page, rect, piece.rect));
  const em = emOf(pair, piece);
  const fitAt = (offset: Point): ShapeFit | undefined => {
    const [page, there] = [ownInk(), shift(rect, offset)];
    if (!page || area(intersect(there, whole(pair.design))) < area(there)) return undefined;
    const design = inkAlone(pair.design, there, shift(piece.rect, offset));
    return design && fitShapes(page, design, local, { x: 0, y: 0 }, em);
  };
  for (const offset of priors) {
    const shape = recall(
      pair,
      { rect, offset, question: `hue ${em}` },
      () => fitAt(offset),
      (fit) => fit,
    );
    if (!shape || shape.worst > SAME_SHAPE || Math.abs(shape.drift) > 1) continue;
    // The fit slides by a pixel or two, and ink that is read beside its place seems fainter.
    const exact = { x: offset.x + shape.offset.x, y: offset.y + shape.offset.y };
    piece.found = 'closely';
    piece.offset = rounded(exact);
    piece.ink = inkAt(pair, piece, piece.rect, piece.offset);
    piece.shape = { ...shape, worstRect: shift(shape.worstRect, rect), offset: exact };
    return;
  }
}
