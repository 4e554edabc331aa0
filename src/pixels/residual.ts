import type { Point, Rect } from '../model/geometry.js';
import { Cells, type Cluster } from './clusters.js';
import { indexAt, sameWords, words, type Raster } from './raster.js';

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
      if (inside && sameWords(mine, theirs, tile, width, other.width, first)) continue;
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

function contrastAround(image: Raster, tile: Rect): number {
  const { data } = image;
  let most = 0;
  for (let c = 0; c < 3; c++) {
    let [low, high] = [255, 0];
    for (let y = tile.y - 2; y < tile.y + TILE + 2; y++) {
      for (let x = tile.x - 2 + (y & 1); x < tile.x + TILE + 2; x += 2) {
        const value = data[indexAt(image, x, y) + c];
        if (value < low) low = value;
        if (value > high) high = value;
      }
    }
    most = Math.max(most, high - low);
  }
  return most;
}

/** Chromium smooths a curve a little differently when it repaints only part of it. */
export function isRepaintNoise(image: Raster, other: Raster, { pixelCount, samples }: Cluster): boolean {
  return (
    pixelCount <= 24 &&
    pixelCount <= samples.length * 6 &&
    samples.every(({ x, y, offset }) => softlyEqual(image, x, y, other, x + offset.x, y + offset.y, 2))
  );
}

function softlyEqual(a: Raster, x: number, y: number, b: Raster, u: number, v: number, slack: number): boolean {
  return covers(b, u, v, a, x, y, slack) && covers(a, x, y, b, u, v, slack);
}

/**
 * Whether a pixel lies within the range of the other image's 3×3 neighbourhood or, failing that, its own neighbourhood's mean
 * lies within the range of the means there. The second holds for a thin line that the other image spreads over two pixels.
 */
function covers(other: Raster, u: number, v: number, image: Raster, x: number, y: number, slack: number): boolean {
  const at = indexAt(image, x, y);
  for (let c = 0; c < 3; c++) {
    const value = image.data[at + c];
    let [below, above] = [false, false];
    for (let k = 4, n = 0; n < 9 && !(below && above); n++, k = (k + 1) % 9) {
      const near = other.data[indexAt(other, u + (k % 3) - 1, v + Math.floor(k / 3) - 1) + c];
      below ||= near <= value + slack;
      above ||= near >= value - slack;
    }
    if (below && above) continue;
    const sum = sumAround(image, x, y, c);
    [below, above] = [false, false];
    for (let k = 4, n = 0; n < 9 && !(below && above); n++, k = (k + 1) % 9) {
      const near = sumAround(other, u + (k % 3) - 1, v + Math.floor(k / 3) - 1, c);
      below ||= near <= sum + slack * 5;
      above ||= near >= sum - slack * 5;
    }
    if (!(below && above)) return false;
  }
  return true;
}

function sumAround(image: Raster, x: number, y: number, channel: number): number {
  let sum = 0;
  for (let v = y - 1; v <= y + 1; v++) for (let u = x - 1; u <= x + 1; u++) sum += image.data[indexAt(image, u, v) + channel];
  return sum;
}
