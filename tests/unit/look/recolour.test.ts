import { expect, test } from '@playwright/test';
import { settleByInk } from '../../../src/look/recolour.js';
import type { Pair, Piece } from '../../../src/look/types.js';
import { blank, paste } from '../../../src/pixels/raster.js';

/** Upright strokes of several heights, that stand in for a word. */
const word = (top: number) =>
  [0, 1, 2, 3, 4, 5].reduce(
    (image, at) =>
      paste(image, blank({ width: 2, height: 5 + ((at * 3) % 5) }, [123, 143, 163]), { x: 24 + at * 5, y: top + (at % 2) }),
    blank({ width: 80, height: 60 }, [26, 35, 50]),
  );

test('a piece that is settled from beside its place gets that place, and its ink is read there', () => {
  const pair = { page: word(24), design: word(23), snapshot: { fonts: [] } } as unknown as Pair;
  const piece = { kind: 'icon', node: {}, rect: { x: 22, y: 22, width: 32, height: 14 }, found: 'no' } as Piece;
  settleByInk(pair, piece, [{ x: 0, y: 0 }]);

  expect(piece.offset.y).toBe(-1);
  expect(piece.ink?.mass).toBeCloseTo(0, 2);
});
