import { intersect, whole, type Point, type Rect, type Size } from '../model/geometry.js';

/** Opaque RGBA pixels, row by row. */
export interface Raster extends Size {
  data: Uint8Array;
}

export type Rgb = [number, number, number];

export function blank(size: Size, [r, g, b]: Rgb = [255, 255, 255]): Raster {
  const raster = { width: size.width, height: size.height, data: new Uint8Array(size.width * size.height * 4) };
  words(raster).fill((255 << 24) | (b << 16) | (g << 8) | r);
  return raster;
}

/** One number per pixel, for comparing whole pixels at once. */
export function words({ data }: Raster): Int32Array {
  return new Int32Array(data.buffer, data.byteOffset, data.length / 4);
}

/** The index in `data` of the pixel nearest to a point. */
export function indexAt({ width, height }: Size, x: number, y: number): number {
  return ((y < 0 ? 0 : y >= height ? height - 1 : y) * width + (x < 0 ? 0 : x >= width ? width - 1 : x)) * 4;
}

export function rgbAt(raster: Raster, x: number, y: number): Rgb {
  const at = indexAt(raster, x, y);
  return [raster.data[at], raster.data[at + 1], raster.data[at + 2]];
}

/** Copies `source` so that its top left corner lands on `at`. */
export function paste(target: Raster, source: Raster, at: Point): Raster {
  const part = intersect({ ...whole(source), ...at }, whole(target));
  for (let y = part.y; part.width > 0 && y < part.y + part.height; y++) {
    const from = ((y - at.y) * source.width + part.x - at.x) * 4;
    target.data.set(source.data.subarray(from, from + part.width * 4), (y * target.width + part.x) * 4);
  }
  return target;
}

/** The part under `rect`, with `background` where `rect` reaches past the edge. */
export function crop(source: Raster, rect: Rect, background?: Rgb): Raster {
  const all = rect.x === 0 && rect.y === 0 && rect.width === source.width && rect.height === source.height;
  return all ? source : paste(blank(rect, background), source, { x: -rect.x, y: -rect.y });
}

/** Whether `rect` of `a` is in `b` at `offset`, pixel for pixel. */
export function identicalAt(a: Raster, b: Raster, rect: Rect, offset: Point): boolean {
  const x = rect.x + offset.x;
  const top = rect.y + offset.y;
  if (x < 0 || top < 0 || x + rect.width > b.width || top + rect.height > b.height) return false;
  const [first, second] = [words(a), words(b)];
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    let i = y * a.width + rect.x;
    let j = (y + offset.y) * b.width + rect.x + offset.x;
    for (const end = i + rect.width; i < end; i++, j++) if (first[i] !== second[j]) return false;
  }
  return true;
}

/** Averages each square of `factor` pixels into one, which keeps true area coverage and adds no ringing. */
export function shrink(source: Raster, factor: number): Raster {
  if (factor === 1) return source;
  const target = blank({ width: Math.round(source.width / factor) || 1, height: Math.round(source.height / factor) || 1 });
  const from = words(source);
  const to = words(target);
  const count = factor * factor;
  const half = count >> 1;
  for (let y = 0, at = 0; y < target.height; y++) {
    const top = Math.max(0, Math.min(y * factor, source.height - factor));
    for (let x = 0; x < target.width; x++, at++) {
      // Two channels share each sum, 16 bits apiece.
      let redBlue = 0;
      let greenAlpha = 0;
      let i = top * source.width + Math.max(0, Math.min(x * factor, source.width - factor));
      for (let row = 0; row < factor; row++, i += source.width) {
        for (let column = 0; column < factor; column++) {
          redBlue += from[i + column] & 0xff00ff;
          greenAlpha += (from[i + column] >>> 8) & 0xff00ff;
        }
      }
      to[at] =
        (((redBlue & 0xffff) + half) / count) |
        ((((greenAlpha & 0xffff) + half) / count) << 8) |
        ((((redBlue >>> 16) + half) / count) << 16) |
        ((((greenAlpha >>> 16) + half) / count) << 24);
    }
  }
  return target;
}

/** The share of pixels that are not fully opaque. */
export function transparentShare(raster: Raster): number {
  const pixels = words(raster);
  let count = 0;
  for (let at = 0; at < pixels.length; at++) if (pixels[at] >> 24 !== -1) count++;
  return count / pixels.length;
}

/** Lays a translucent image over an opaque one, whose edge pixels extend as far as needed. */
export function over(top: Raster, under: Raster): Raster {
  const data = new Uint8Array(top.data);
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] / 255;
    if (alpha === 1) continue;
    const below = indexAt(under, (at / 4) % top.width, Math.floor(at / 4 / top.width));
    for (let c = 0; c < 3; c++) data[at + c] = Math.round(data[at + c] * alpha + under.data[below + c] * (1 - alpha));
    data[at + 3] = 255;
  }
  return { ...top, data };
}

export function median(values: readonly number[]): number {
  return values.length ? Float64Array.from(values).sort()[values.length >> 1] : 0;
}

export function medianRgb(colours: readonly Rgb[]): Rgb {
  return [0, 1, 2].map((c) => median(colours.map((colour) => colour[c]))) as Rgb;
}

export const minus = (a: Rgb, b: Rgb): Rgb => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const plus = (a: Rgb, b: Rgb, times = 1): Rgb => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
export const dot = (a: Rgb, b: Rgb): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** The largest channel, in 8-bit levels. */
export const levels = (a: Rgb): number => Math.max(Math.abs(a[0]), Math.abs(a[1]), Math.abs(a[2]));

/** The pixels of an even grid over a rectangle, `count` to a side. */
export function spotsIn({ x, y, width, height }: Rect, count: number): Point[] {
  return Array.from({ length: count * count }, (_, at) => ({
    x: Math.floor(x + (width * ((at % count) + 0.5)) / count),
    y: Math.floor(y + (height * (Math.floor(at / count) + 0.5)) / count),
  }));
}
