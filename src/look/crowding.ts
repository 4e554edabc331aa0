import { bottom, fromEdges, grow, overlaps, right, shift, type Rect } from '../model/geometry.js';
import { inkBounds } from '../pixels/ink.js';
import { measureInk } from './measure-ink.js';
import type { Pair, Piece } from './types.js';

/** The worst window from which a line's shapes are in doubt. */
const DOUBTFUL = 0.14;

/**
 * Where the design sets two lines closer together than the page does, the tails of one reach into the other's patch and make it
 * look like other text. Such a line is measured again, with its patch cut back to its own ink on that side.
 */
export function partCrowdedLines(pair: Pair, pieces: Piece[]): void {
  const lines = pieces.filter((piece) => piece.kind === 'text' && piece.found !== 'no');
  lines.forEach((piece, at) => {
    if ((piece.shape?.worst ?? 0) < DOUBTFUL) return;
    const crowding = lines.slice(Math.max(0, at - 2), at + 3).filter((other) => hasComeNearer(other, piece));
    const rect = crowding.length > 0 && cutBack(pair, piece.rect, crowding);
    if (!rect) return;
    // The tails may also have drawn the search a little aside.
    for (const aside of [0, -1, 1]) {
      const parted: Piece = { ...piece, rect, found: 'closely', offset: { ...piece.offset, y: piece.offset.y + aside } };
      measureInk(pair, parted);
      const { shape } = parted;
      if (shape && shape.worst < DOUBTFUL && Math.abs(shape.offset.y - parted.offset.y) < 0.6)
        return void Object.assign(piece, parted);
    }
  });
}

function hasComeNearer(other: Piece, piece: Piece): boolean {
  const towards = (other.offset.y - piece.offset.y) * Math.sign(piece.rect.y - other.rect.y);
  return towards > 0 && overlaps(grow(shift(other.rect, other.offset), 0, 3), shift(piece.rect, piece.offset));
}

/** The row next to the ink is left out too, as the blur of a comparison reaches that far. */
function cutBack({ page }: Pair, rect: Rect, crowding: Piece[]): Rect | undefined {
  const ink = inkBounds(page, rect, rect);
  if (!ink || ink.height < 6) return undefined;
  const top = crowding.some((other) => other.rect.y < rect.y) ? ink.y + 1 : rect.y;
  const foot = crowding.some((other) => other.rect.y > rect.y) ? bottom(ink) - 1 : bottom(rect);
  return fromEdges(rect.x, top, right(rect), foot);
}
