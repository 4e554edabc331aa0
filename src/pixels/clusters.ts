import { fromEdges, type Point, type Rect, type Size } from '../model/geometry.js';

const CELL = 4;
/** Cells this far apart, or nearer, belong together. */
const REACH = 2;
const MAX_SAMPLES = 600;

/** Nearby pixels that differ. */
export interface Cluster {
  rect: Rect;
  pixelCount: number;
  /** Set where the pixels are the design's, moved to where the page would have them. */
  unclaimed?: boolean;
  /** Some of its pixels, each with the offset at which it was first looked for. */
  samples: (Point & { offset: Point })[];
}

/** Collects pixels in a coarse grid, and joins them into clusters in time proportional to their number. */
export class Cells {
  private readonly columns: number;
  private readonly counts: Uint8Array;
  /** A bit for each of a cell's 16 pixels. */
  private readonly bits: Uint16Array;
  private readonly used: number[] = [];
  private readonly offsets: Point[] = [];
  private readonly offsetAt: Int32Array;

  constructor({ width, height }: Size) {
    // The margin keeps a row's last cell from being next to the following row's first.
    this.columns = Math.ceil(width / CELL) + REACH;
    const size = this.columns * Math.ceil(height / CELL);
    [this.counts, this.bits, this.offsetAt] = [new Uint8Array(size), new Uint16Array(size), new Int32Array(size)];
  }

  countAt(x: number, y: number): number {
    return this.counts[(y >> 2) * this.columns + (x >> 2)];
  }

  add(x: number, y: number, offset: Point): void {
    const cell = (y >> 2) * this.columns + (x >> 2);
    this.bits[cell] |= 1 << ((y & 3) * CELL + (x & 3));
    if (this.counts[cell]++) return;
    this.used.push(cell);
    if (this.offsets.at(-1) !== offset) this.offsets.push(offset);
    this.offsetAt[cell] = this.offsets.length - 1;
  }

  clusters(): Cluster[] {
    const waiting = this.counts.slice();
    return this.used.flatMap((start) => {
      if (!waiting[start]) return [];
      waiting[start] = 0;
      const members = [start];
      for (const cell of members) {
        for (let row = -REACH; row <= REACH; row++) {
          for (let next = cell + row * this.columns - REACH, end = next + 2 * REACH; next <= end; next++) {
            if (!waiting[next]) continue;
            waiting[next] = 0;
            members.push(next);
          }
        }
      }
      return this.cluster(members);
    });
  }

  private cluster(members: number[]): Cluster {
    let [left, top, right, bottom, pixelCount] = [Infinity, Infinity, 0, 0, 0];
    const lowest = (bits: number): number => 31 - Math.clz32(bits & -bits);
    for (const cell of members) {
      const bits = this.bits[cell];
      const x = (cell % this.columns) * CELL;
      const y = Math.floor(cell / this.columns) * CELL;
      const across = (bits | (bits >> 4) | (bits >> 8) | (bits >> 12)) & 15;
      left = Math.min(left, x + lowest(across));
      right = Math.max(right, x + 32 - Math.clz32(across));
      top = Math.min(top, y + (lowest(bits) >> 2));
      bottom = Math.max(bottom, y + ((31 - Math.clz32(bits)) >> 2) + 1);
      pixelCount += this.counts[cell];
    }
    const count = Math.min(MAX_SAMPLES, members.length);
    const samples = Array.from({ length: count }, (_, at) => {
      const cell = members[Math.floor((at * members.length) / count)];
      // A cell's first pixel often lies on a blurred rim, so its middle one speaks for it.
      let bits = this.bits[cell];
      for (let skip = (this.counts[cell] * 3) >> 3; skip > 0; skip--) bits &= bits - 1;
      const bit = lowest(bits);
      return {
        x: (cell % this.columns) * CELL + (bit & 3),
        y: Math.floor(cell / this.columns) * CELL + (bit >> 2),
        offset: this.offsets[this.offsetAt[cell]],
      };
    });
    return { rect: fromEdges(left, top, right, bottom), pixelCount, samples };
  }
}
