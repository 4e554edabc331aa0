import { shift, type Point, type Rect } from '../model/geometry.js';
import { blend, parseColour } from '../pixels/colour.js';
import { fitShapes } from '../pixels/glyphs.js';
import { fitInk, type InkFit } from '../pixels/ink.js';
import { offsetAfter, recall } from './recall.js';
import type { Pair, Piece } from './types.js';

export const emOf = ({ snapshot }: Pair, { line, rect }: Piece): number =>
  Math.max(10, line ? snapshot.fonts[line.font].sizePx : Math.min(rect.height, 24));

/** Measures the shapes and the ink of a line or an icon where it was placed. */
export function measureInk(pair: Pair, piece: Piece): void {
  if (piece.found === 'identical' || (piece.kind !== 'text' && piece.kind !== 'icon')) return;
  const { node, rect, offset } = piece;
  const windowPx = piece.found === 'no' ? undefined : emOf(pair, piece);
  const { ink, shape } = recall(
    pair,
    { rect, offset, question: `ink ${windowPx} ${node.content} ${node.ink} ${node.opacity}` },
    () => ({
      ink: inkAt(pair, piece, rect, offset),
      shape: windowPx === undefined ? undefined : fitShapes(pair.page, pair.design, rect, offset, windowPx),
    }),
    ({ ink, shape }, by) => ({
      ink,
      shape: shape && { ...shape, offset: offsetAfter(shape.offset, by), worstRect: shift(shape.worstRect, by) },
    }),
  );
  piece.ink = ink;
  if (shape) piece.shape = shape;
}

export function inkAt({ page, design }: Pair, { node }: Piece, rect: Rect, offset: Point): InkFit {
  // A field may be showing its placeholder, and transparent text is painted by its background.
  const colour = node.content === 'field' ? undefined : parseColour(node.ink);
  return fitInk(page, design, rect, offset, colour?.alpha ? (background) => blend(colour, background, node.opacity) : undefined);
}

/** How far the shapes of some pieces are from the design's on average, whatever their colour and place. */
export function misfitOf(pieces: Piece[]): number {
  const misfit = ({ found, shape }: Piece): number =>
    found === 'identical' ? 0 : shape ? Math.min(0.5, shape.residual + Math.abs(shape.drift) / 20) : 0.5;
  return pieces.reduce((sum, piece) => sum + misfit(piece), 0) / Math.max(1, pieces.length);
}
