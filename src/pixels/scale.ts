import { whole, type Point, type Rect } from '../model/geometry.js';
import { blank, indexAt, type Raster } from './raster.js';
import { search, template } from './template.js';

/** From under half to well over double. */
const FACTORS = Array.from({ length: 37 }, (_, at) => 1.05 ** (at - 18));
const LEAST_SCORE = 0.85;

/** How many times larger another image has a patch, near the patch's own place moved by `offset`. */
export function scaleIn(source: Raster, rect: Rect, other: Raster, offset: Point): number | undefined {
  const scoreAt = (factor: number): number => {
    const patch = enlarged(source, rect, factor);
    if (Math.min(patch.width, patch.height) < 8) return 0;
    // It may have grown from either side, or from its middle.
    const spare = { x: rect.width - patch.width, y: rect.height - patch.height };
    const around = { x: rect.x + offset.x + (spare.x >> 1), y: rect.y + offset.y + (spare.y >> 1) };
    const reach = { x: (Math.abs(spare.x) >> 1) + 8, y: (Math.abs(spare.y) >> 1) + 12 };
    return search(template(patch, whole(patch)), other, around, reach).at(0)?.score ?? 0;
  };
  const best = (factors: number[]): { factor: number; score: number } =>
    factors.map((factor) => ({ factor, score: scoreAt(factor) })).reduce((a, b) => (b.score > a.score ? b : a));
  const rough = best(FACTORS).factor;
  const { factor, score } = best(Array.from({ length: 11 }, (_, at) => rough * 1.005 ** (at - 5)));
  return score >= LEAST_SCORE ? factor : undefined;
}

/** A bilinear resampling of `rect`. */
function enlarged(source: Raster, rect: Rect, factor: number): Raster {
  const target = blank({ width: Math.ceil(rect.width * factor), height: Math.ceil(rect.height * factor) });
  const { data } = source;
  for (let y = 0, at = 0; y < target.height; y++) {
    const v = rect.y + (y + 0.5) / factor - 0.5;
    const top = Math.floor(v);
    for (let x = 0; x < target.width; x++, at += 4) {
      const u = rect.x + (x + 0.5) / factor - 0.5;
      const left = Math.floor(u);
      const along = (row: number, c: number): number =>
        data[indexAt(source, left, row) + c] * (1 - u + left) + data[indexAt(source, left + 1, row) + c] * (u - left);
      for (let c = 0; c < 3; c++) target.data[at + c] = along(top, c) * (1 - v + top) + along(top + 1, c) * (v - top);
    }
  }
  return target;
}
