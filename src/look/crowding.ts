import { bottom, fromEdges, overlaps, right, shift, type Rect } from '../model/geometry.js';
import { measureInk } from './measure-ink.js';
import type { Pair, Piece } from './types.js';

/** The worst window from which a line's shapes are in doubt. */
const DOUBTFUL = 0.14;

/**
 * Where the design sets two lines closer together than the page does, the tails of one reach into the other's patch and make it
 * look like other text. Such a line is measured again without the rows that its neighbour has come to share.
 */
export function partCrowdedLines(pair: Pair, pieces: Piece[]): void {
  const lines = pieces.filter((piece) => piece.kind === 'text' && piece.found !== 'no');
  lines.forEach((piece, at) => {
    if ((piece.shape?.worst ?? 0) < DOUBTFUL) return;
    const rect = lines.slice(Math.max(0, at - 2), at + 3).reduce((part, other) => clearOf(part, piece, other), piece.rect);
    if (rect.height === piece.rect.height || rect.height < piece.rect.height / 2) return;
    const parted: Piece = { ...piece, rect, found: 'closely' };
    measureInk(pair, parted);
    if ((parted.shape?.worst ?? 1) < DOUBTFUL) Object.assign(piece, parted);
  });
}

function clearOf(rect: Rect, piece: Piece, other: Piece): Rect {
  const nearer = other.offset.y - piece.offset.y;
  const there = shift(other.rect, { x: other.offset.x - piece.offset.x, y: nearer });
  const above = other.rect.y < piece.rect.y;
  if ((above ? nearer <= 0 : nearer >= 0) || !overlaps(there, rect)) return rect;
  return fromEdges(rect.x, above ? bottom(there) : rect.y, right(rect), above ? bottom(rect) : there.y);
}
