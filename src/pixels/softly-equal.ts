import { indexAt, type Raster } from './raster.js';

/** One channel of the 5×5 pixels around a point in each image, row by row. */
const [first, second] = [new Int32Array(25), new Int32Array(25)];
const MIDDLE = 12;
/** The middle and the places next to it. */
const NEAR = [12, 11, 13, 7, 17, 6, 8, 16, 18];

/** Whether two pixels could be the same but for an edge that lies up to a pixel away, or is spread over two. */
export function softlyEqual(a: Raster, x: number, y: number, b: Raster, u: number, v: number, slack: number): boolean {
  for (let channel = 0; channel < 3; channel++) {
    if (Math.abs(a.data[indexAt(a, x, y) + channel] - b.data[indexAt(b, u, v) + channel]) <= slack) continue;
    read(a, x, y, channel, first);
    read(b, u, v, channel, second);
    if (!covers(second, first, slack) || !covers(first, second, slack)) return false;
  }
  return true;
}

function read(raster: Raster, x: number, y: number, channel: number, patch: Int32Array): void {
  const { data, width, height } = raster;
  const inside = x >= 2 && y >= 2 && x < width - 2 && y < height - 2;
  for (let row = y - 2, k = 0; row <= y + 2; row++)
    for (let column = x - 2; column <= x + 2; column++)
      patch[k++] = data[(inside ? (row * width + column) * 4 : indexAt(raster, column, row)) + channel];
}

/**
 * Whether a patch's middle lies within the range of the other's 3×3 middle or, failing that, the mean around it lies within the
 * range of the means there. The second holds for a thin line that the other image spreads over two pixels.
 */
function covers(other: Int32Array, patch: Int32Array, slack: number): boolean {
  let [low, high] = [255, 0];
  for (let k = 0; k < NEAR.length; k++) {
    low = Math.min(low, other[NEAR[k]]);
    high = Math.max(high, other[NEAR[k]]);
  }
  if (low <= patch[MIDDLE] + slack && high >= patch[MIDDLE] - slack) return true;
  const sum = sumAround(patch, MIDDLE);
  [low, high] = [9 * 255, 0];
  for (let k = 0; k < NEAR.length; k++) {
    const near = sumAround(other, NEAR[k]);
    low = Math.min(low, near);
    high = Math.max(high, near);
  }
  return low <= sum + slack * 5 && high >= sum - slack * 5;
}

function sumAround(p: Int32Array, at: number): number {
  return p[at - 6] + p[at - 5] + p[at - 4] + p[at - 1] + p[at] + p[at + 1] + p[at + 4] + p[at + 5] + p[at + 6];
}
