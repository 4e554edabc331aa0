import { fromEdges, union, type Point, type Rect } from '../model/geometry.js';
import { indexAt, words, type Raster } from './raster.js';

export const TILE = 16;
const CELL = 4;

export interface Leeway {
  /** Levels by which any pixel may differ. */
  levels: number;
  /** A further share of the contrast around it, for the ringing of compression and resampling. */
  ringing: number;
  /** Whether an edge may lie up to a pixel away, or be spread over two. */
  soft: boolean;
}

/** Touching pixels that nothing in the other image accounts for. */
export interface Cluster {
  rect: Rect;
  pixelCount: number;
  /** Some of its pixels, each with the offset at which it was first looked for. */
  samples: (Point & { offset: Point })[];
}

export interface Scan {
  /** Where a tile's content may lie in the other image, likeliest first; none to pass it over. */
  offsetsAt(tile: Rect): Point[];
  /** Pixels to pass over. */
  skip: Uint8Array;
  leeway: Leeway;
}

/** The pixels of `image` that `other` does not hold at any of their tile's offsets. */
export function unexplained(image: Raster, other: Raster, scan: Scan): Cluster[] {
  const { width, height } = image;
  const { skip, leeway } = scan;
  const [mine, theirs] = [words(image), words(other)];
  const cells = new Map<number, Cluster>();
  const columns = Math.ceil(width / CELL) + 4;

  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const tile = fromEdges(left, top, Math.min(width, left + TILE), Math.min(height, top + TILE));
      const offsets = scan.offsetsAt(tile);
      if (!offsets.length) continue;
      const [first] = offsets;
      const inside =
        left + first.x >= 0 &&
        left + first.x + tile.width <= other.width &&
        top + first.y >= 0 &&
        top + first.y + tile.height <= other.height;
      let slack = -1;
      for (let y = top; y < top + tile.height; y++) {
        for (
          let x = left, i = y * width + x, j = (y + first.y) * other.width + x + first.x;
          x < left + tile.width;
          x++, i++, j++
        ) {
          if ((inside && (mine[i] === theirs[j] || apart(mine[i], theirs[j]) <= leeway.levels)) || skip[i]) continue;
          if (slack < 0) slack = leeway.levels + (leeway.ringing && leeway.ringing * contrastAround(image, tile));
          let explained = false;
          for (let k = 0; k < offsets.length && !explained; k++) {
            const u = x + offsets[k].x;
            const v = y + offsets[k].y;
            explained =
              apart(mine[i], theirs[indexAt(other, u, v) >> 2]) <= slack ||
              (leeway.soft && softlyEqual(image, x, y, other, u, v, slack));
          }
          if (!explained) note(cells, Math.floor(y / CELL) * columns + Math.floor(x / CELL), x, y, first);
        }
      }
    }
  }
  return join(cells, columns);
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

function note(cells: Map<number, Cluster>, key: number, x: number, y: number, offset: Point): void {
  const cell = cells.get(key);
  if (!cell) return void cells.set(key, { rect: { x, y, width: 1, height: 1 }, pixelCount: 1, samples: [{ x, y, offset }] });
  cell.pixelCount++;
  const { rect } = cell;
  rect.width = Math.max(rect.x + rect.width, x + 1) - Math.min(rect.x, x);
  rect.x = Math.min(rect.x, x);
  rect.height = y + 1 - rect.y;
  // A cell's first pixel often lies on a blurred rim, so one from its middle speaks for it.
  if (cell.pixelCount === 6) cell.samples[0] = { x, y, offset };
}

const MAX_SAMPLES = 600;

/** Joins cells that lie within two of each other. */
function join(cells: Map<number, Cluster>, columns: number): Cluster[] {
  const clusters: Cluster[] = [];
  for (const [start, seed] of cells) {
    cells.delete(start);
    const keys = [start];
    const members = [seed];
    for (const key of keys) {
      for (let row = -2; row <= 2; row++) {
        for (let next = key + row * columns - 2, end = next + 4; next <= end; next++) {
          const cell = cells.get(next);
          if (!cell) continue;
          cells.delete(next);
          keys.push(next);
          members.push(cell);
        }
      }
    }
    const stride = members.length / MAX_SAMPLES;
    clusters.push({
      rect: union(members.map((cell) => cell.rect)),
      pixelCount: members.reduce((sum, cell) => sum + cell.pixelCount, 0),
      samples: (stride > 1 ? Array.from({ length: MAX_SAMPLES }, (_, at) => members[Math.floor(at * stride)]) : members).map(
        (cell) => cell.samples[0],
      ),
    });
  }
  return clusters;
}
