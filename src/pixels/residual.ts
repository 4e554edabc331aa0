import type { Point, Rect } from '../model/geometry.js';
import { Cells, type Cluster } from './clusters.js';
import { indexAt, words, type Raster } from './raster.js';
import { softlyEqual } from './softly-equal.js';

export const TILE = 16;

export interface Leeway {
  /** Levels by which any pixel may differ. */
  levels: number;
  /** A further share of the contrast around it, for the ringing of compression and resampling. */
  ringing: number;
  /** Whether an edge may lie up to a pixel away, or be spread over two. */
  soft: boolean;
}

export interface Scan {
  /** Where a tile's content may lie in the other image, likeliest first; none to pass it over. */
  offsetsAt(tile: Rect): Point[];
  /** Pixels to pass over. */
  skip: Uint8Array;
  leeway: Leeway;
}

/** Once this many of a cell's pixels are unexplained, its other differing pixels are not given the benefit of the doubt. */
const CELL_VERDICT = 3;

/** The pixels of `image` that `other` does not hold at any of their tile's offsets. */
export function unexplained(image: Raster, other: Raster, scan: Scan): Cluster[] {
  const { width, height } = image;
  const { skip, leeway } = scan;
  const [mine, theirs] = [words(image), words(other)];
  const cells = new Cells(image);

  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const tile = { x: left, y: top, width: Math.min(TILE, width - left), height: Math.min(TILE, height - top) };
      const offsets = scan.offsetsAt(tile);
      if (!offsets.length) continue;
      const [first] = offsets;
      const inside =
        left + first.x >= 0 &&
        left + first.x + tile.width <= other.width &&
        top + first.y >= 0 &&
        top + first.y + tile.height <= other.height;
      if (inside && isClose(mine, theirs, tile, width, other.width, first, leeway.levels)) continue;
      let slack = -1;
      for (let y = top; y < top + tile.height; y++) {
        for (
          let x = left, i = y * width + x, j = (y + first.y) * other.width + x + first.x;
          x < left + tile.width;
          x++, i++, j++
        ) {
          if ((inside && (mine[i] === theirs[j] || apart(mine[i], theirs[j]) <= leeway.levels)) || skip[i]) continue;
          if (slack < 0) slack = leeway.levels + (leeway.ringing && leeway.ringing * contrastAround(image, tile));
          const condemned = cells.countAt(x, y) >= CELL_VERDICT;
          let explained = false;
          for (let k = 0; k < (condemned ? 1 : offsets.length) && !explained; k++) {
            explained = apart(mine[i], theirs[indexAt(other, x + offsets[k].x, y + offsets[k].y) >> 2]) <= slack;
          }
          const soft =
            leeway.soft && !condemned && !explained && !isFlat(mine, image, x, y, theirs, other, x + first.x, y + first.y);
          for (let k = 0; soft && k < offsets.length && !explained; k++) {
            explained = softlyEqual(image, x, y, other, x + offsets[k].x, y + offsets[k].y, slack);
          }
          if (!explained) cells.add(x, y, first);
        }
      }
    }
  }
  return cells.clusters();
}

/** Whether no pixel of a tile differs by more than `levels`. Most tiles are flat, so a pair that has just passed is passed again. */
function isClose(a: Int32Array, b: Int32Array, tile: Rect, aWidth: number, bWidth: number, by: Point, levels: number): boolean {
  let here = 0;
  let there = 0;
  for (let y = tile.y; y < tile.y + tile.height; y++) {
    let j = (y + by.y) * bWidth + tile.x + by.x;
    for (let i = y * aWidth + tile.x, end = i + tile.width; i < end; i++, j++) {
      if (a[i] === b[j] || (a[i] === here && b[j] === there)) continue;
      here = a[i];
      there = b[j];
      if (apart(here, there) > levels) return false;
    }
  }
  return true;
}

/** Whether neither image has an edge near its pixel, in which case no shift can explain their difference. */
function isFlat(a: Int32Array, image: Raster, x: number, y: number, b: Int32Array, other: Raster, u: number, v: number): boolean {
  const [here, there] = [a[y * image.width + x], b[indexAt(other, u, v) >> 2]];
  for (let k = 0; k < 8; k++) {
    const dx = (k & 1 ? 1 : -1) * (k & 4 ? 2 : 1);
    const dy = (k & 2 ? 1 : -1) * (k & 4 ? 2 : 1);
    if (apart(here, a[indexAt(image, x + dx, y + dy) >> 2]) > 1 || apart(there, b[indexAt(other, u + dx, v + dy) >> 2]) > 1)
      return false;
  }
  return true;
}

function apart(a: number, b: number): number {
  return Math.max(
    Math.abs((a & 255) - (b & 255)),
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)),
    Math.abs(((a >> 16) & 255) - ((b >> 16) & 255)),
  );
}

function contrastAround({ data, width, height }: Raster, tile: Rect): number {
  let r0 = 255, g0 = 255, b0 = 255, r1 = 0, g1 = 0, b1 = 0; // prettier-ignore
  const [left, right] = [Math.max(0, tile.x - 2), Math.min(width, tile.x + TILE + 2)];
  for (let y = Math.max(0, tile.y - 2); y < Math.min(height, tile.y + TILE + 2); y++) {
    for (let at = (y * width + left + (y & 1)) * 4, end = (y * width + right) * 4; at < end; at += 8) {
      r0 = Math.min(r0, data[at]);
      r1 = Math.max(r1, data[at]);
      g0 = Math.min(g0, data[at + 1]);
      g1 = Math.max(g1, data[at + 1]);
      b0 = Math.min(b0, data[at + 2]);
      b1 = Math.max(b1, data[at + 2]);
    }
  }
  return Math.max(0, r1 - r0, g1 - g0, b1 - b0);
}

/** Chromium smooths a curve a little differently when it repaints only part of it. */
export function isRepaintNoise(image: Raster, other: Raster, { pixelCount, samples }: Cluster): boolean {
  return (
    pixelCount <= 24 &&
    pixelCount <= samples.length * 6 &&
    samples.every(({ x, y, offset }) => softlyEqual(image, x, y, other, x + offset.x, y + offset.y, 2))
  );
}
