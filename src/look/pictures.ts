import { area, bottom, grow, intersect, overlaps, right, snap, union, whole, type Rect } from '../model/geometry.js';
import { identicalAt, indexAt, type Raster } from '../pixels/raster.js';
import type { Limits } from './limits.js';
import type { Finding, Pair, Piece } from './types.js';

const BLOCK = 12;

/** The mean of each channel of a block, then the range of its green. */
function summary(raster: Raster, left: number, top: number): number[] {
  const { data } = raster;
  let [r, g, b, low, high] = [0, 0, 0, 255, 0];
  for (let y = top; y < top + BLOCK; y++) {
    for (let x = left + (y & 1); x < left + BLOCK; x += 2) {
      const at = indexAt(raster, x, y);
      r += data[at];
      g += data[at + 1];
      b += data[at + 2];
      if (data[at + 1] < low) low = data[at + 1];
      if (data[at + 1] > high) high = data[at + 1];
    }
  }
  const count = (BLOCK * BLOCK) / 2;
  return [r / count, g / count, b / count, high - low];
}

/** Compares a picture by the mean colours of its blocks, which resampling and compression leave alone. */
export function judgePicture(
  { page, design, ignored }: Pair,
  piece: Pick<Piece, 'node' | 'offset'>,
  limits: Limits,
  covering: Rect[],
): Finding[] {
  const { node, offset } = piece;
  const rect = intersect(snap(grow(node.visible, -2 - Math.max(...(node.borders ?? [0])))), whole(page));
  if (identicalAt(page, design, rect, offset)) return [];
  const passed = [...ignored, ...covering].filter((other) => overlaps(other, rect));
  const wrong: Rect[] = [];
  for (let y = rect.y; y + BLOCK <= bottom(rect); y += BLOCK) {
    for (let x = rect.x; x + BLOCK <= right(rect); x += BLOCK) {
      const block = { x, y, width: BLOCK, height: BLOCK };
      const [here, there] = [summary(page, x, y), summary(design, x + offset.x, y + offset.y)];
      const slack = limits.pixels.levels + 6 + 0.15 * Math.max(here[3], there[3]);
      if ([0, 1, 2].some((c) => Math.abs(here[c] - there[c]) > slack) && !passed.some((other) => overlaps(other, block)))
        wrong.push(block);
    }
  }
  if (wrong.length < 2) return [];
  const box = union(wrong);
  return [
    {
      type: 'image',
      node: node.id,
      rect: area(box) > area(rect) / 2 ? snap(node.visible) : box,
      offset,
      weight: 50 + Math.sqrt(wrong.length) * BLOCK * 4,
    },
  ];
}
