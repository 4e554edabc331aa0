import { expect, test } from '@playwright/test';
import * as fc from 'fast-check';
import { measureInk } from '../../../src/look/measure-ink.js';
import type { Pair, Piece } from '../../../src/look/types.js';
import { blank, paste } from '../../../src/pixels/raster.js';

const SIZE = { width: 80, height: 60 };
const PATCH = { width: 12, height: 8 };
const shades = fc.uint8Array({ minLength: 96, maxLength: 96 });
const place = fc.record({ x: fc.integer({ min: 0, max: 68 }), y: fc.integer({ min: 0, max: 52 }) });

function drawn(levels: Uint8Array, at: { x: number; y: number }) {
  const patch = blank(PATCH);
  levels.forEach((level, k) => patch.data.fill(level, k * 4, k * 4 + 3));
  return paste(blank(SIZE), patch, at);
}

test('a patch measures the same from memory as afresh, wherever it has moved and whatever came before', async () => {
  await fc.assert(
    fc.property(shades, shades, place, place, (first, second, from, to) => {
      const design = drawn(first, { x: 30, y: 20 });
      const measured = (levels: Uint8Array, at: typeof from, memory?: Pair['memory']) => {
        const offset = { x: 30 - at.x, y: 20 - at.y };
        const piece = { kind: 'icon', node: {}, found: 'closely', rect: { ...at, ...PATCH }, offset } as Piece;
        measureInk({ page: drawn(levels, at), design, memory } as Pair, piece);
        return JSON.stringify(piece, (_, value) => (typeof value === 'number' ? Number(value.toFixed(6)) : value));
      };
      const memory = new Map();
      measured(first, from, memory);

      expect(measured(first, to, memory)).toBe(measured(first, to));
      expect(measured(second, to, memory)).toBe(measured(second, to));
    }),
    { seed: 20270104, numRuns: 100 },
  );
});
