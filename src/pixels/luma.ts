import type { Rect, Size } from '../model/geometry.js';
import type { Raster } from './raster.js';

const BAND_ROWS = 32;

/** A raster's brightness under a 3×3 blur, which hides where on the pixel grid a shape fell. Rows are computed on demand. */
export class SoftLuma implements Size {
  readonly width: number;
  readonly height: number;
  /** Sixteen times the 8-bit level. */
  readonly data: Uint16Array;
  private readonly ready: Uint8Array;

  private static readonly known = new WeakMap<Raster, SoftLuma>();

  static of(raster: Raster): SoftLuma {
    const luma = SoftLuma.known.get(raster) ?? new SoftLuma(raster);
    SoftLuma.known.set(raster, luma);
    return luma;
  }

  private constructor(private readonly raster: Raster) {
    this.width = raster.width;
    this.height = raster.height;
    this.data = new Uint16Array(raster.width * raster.height);
    this.ready = new Uint8Array(Math.ceil(raster.height / BAND_ROWS));
  }

  need(top: number, bottom: number): this {
    const last = Math.min(this.ready.length - 1, Math.floor((bottom - 1) / BAND_ROWS));
    for (let band = Math.max(0, Math.floor(top / BAND_ROWS)); band <= last; band++) {
      if (this.ready[band]) continue;
      this.ready[band] = 1;
      const y = band * BAND_ROWS;
      softLuma(
        this.raster,
        { x: 0, y, width: this.width, height: Math.min(BAND_ROWS, this.height - y) },
        this.data.subarray(y * this.width),
      );
    }
    return this;
  }
}

/** Writes the blurred brightness of `rect` to `out`. Edge pixels extend past the raster. */
export function softLuma(raster: Raster, rect: Rect, out: Uint16Array = new Uint16Array(rect.width * rect.height)): Uint16Array {
  const { width } = rect;
  let above: Uint16Array = blurredRow(raster, rect, rect.y - 1, new Uint16Array(width));
  let middle = blurredRow(raster, rect, rect.y, new Uint16Array(width));
  let below: Uint16Array = new Uint16Array(width);
  for (let y = 0, at = 0; y < rect.height; y++) {
    blurredRow(raster, rect, rect.y + y + 1, below);
    for (let x = 0; x < width; x++) out[at++] = above[x] + 2 * middle[x] + below[x];
    const spare = above;
    above = middle;
    middle = below;
    below = spare;
  }
  return out;
}

function blurredRow({ data, width, height }: Raster, rect: Rect, y: number, row: Uint16Array): Uint16Array {
  const start = Math.min(height - 1, Math.max(0, y)) * width;
  let before = 0;
  let here = 0;
  for (let x = -2; x < rect.width; x++) {
    const column = rect.x + x + 1;
    const at = (start + (column < 0 ? 0 : column >= width ? width - 1 : column)) * 4;
    const next = (77 * data[at] + 150 * data[at + 1] + 29 * data[at + 2] + 128) >> 8;
    if (x >= 0) row[x] = before + 2 * here + next;
    before = here;
    here = next;
  }
  return row;
}
