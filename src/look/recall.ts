import { bottom, grow, intersect, right, shift, whole, type Point, type Rect } from '../model/geometry.js';
import { words, type Raster } from '../pixels/raster.js';
import type { Pair } from './types.js';

/** How far outside a patch its blur reads. */
const RIM_PX = 3;

/**
 * Works something out for a patch of the page and a place in the design, once per check. A trial leaves most of the page as it was,
 * or only moves it, so the same pixels meet the same place again. `moved` adapts a result to where the patch is now.
 */
export function recall<T>(
  { page, memory }: Pair,
  { rect, offset, question }: { rect: Rect; offset: Point; question: string },
  compute: () => T,
  moved: (result: T, by: Point) => T,
): T {
  if (!memory) return compute();
  const { x, y, width, height } = shift(rect, offset);
  const key = `${question} ${x} ${y} ${width} ${height} ${fingerprint(page, grow(rect, RIM_PX))}`;
  const { at, result } = memory.getOrInsertComputed(key, () => ({ at: rect, result: compute() }));
  return moved(result as T, { x: rect.x - at.x, y: rect.y - at.y });
}

/** Two independent 32-bit hashes. */
function fingerprint(raster: Raster, rect: Rect): string {
  const [pixels, part] = [words(raster), intersect(rect, whole(raster))];
  let [a, b] = [part.width, part.height];
  for (let y = part.y; y < bottom(part); y++) {
    for (let at = y * raster.width + part.x, end = y * raster.width + right(part); at < end; at++) {
      a = Math.imul(a ^ pixels[at], 0x9e3779b1) ^ (a >>> 15);
      b = (Math.imul(b, 0x85ebca6b) + pixels[at]) ^ (b >>> 13);
    }
  }
  return `${part.x - rect.x} ${part.y - rect.y} ${a} ${b}`;
}

/** The offset to the same place in the design, for a patch that has moved. */
export const offsetAfter = (offset: Point, by: Point): Point => ({ x: offset.x - by.x, y: offset.y - by.y });
