import { bottom, overlaps, right, type Point, type Rect } from '../model/geometry.js';
import { dot, minus, plus, rgbAt, type Raster, type Rgb } from './raster.js';

const BLOCK = 8;
/** How far a block's mean may stray from the fit, in levels. */
const MAX_ERROR = 4;
/** A design tool may blend its layer in another mode, so a fit also counts that leaves only this share of the squared difference. */
const MAX_LEFT = 0.2;

/** How a translucent layer changes every colour under it: to `kept` times the colour, plus `added`. */
export interface Tint {
  kept: number;
  added: Rgb;
}

export const meanOf = (colours: Rgb[]): Rgb => colours.reduce((sum, one) => plus(sum, one, 1 / colours.length), [0, 0, 0]);

/** The tint that turns `rect` of the page into the design, by least squares over block means; undefined where none does. */
export function fitTint(page: Raster, design: Raster, rect: Rect, offset: Point, skipped: Rect[]): Tint | undefined {
  const block = (raster: Raster, x: number, y: number): Rgb =>
    meanOf(Array.from({ length: BLOCK * BLOCK }, (_, at) => rgbAt(raster, x + (at % BLOCK), y + Math.floor(at / BLOCK))));
  const stride = Math.ceil(Math.max(BLOCK, rect.width / 20, rect.height / 20));
  const here: Rgb[] = [];
  const there: Rgb[] = [];
  for (let y = rect.y; y + BLOCK <= bottom(rect); y += stride) {
    for (let x = rect.x; x + BLOCK <= right(rect); x += stride) {
      if (skipped.some((other) => overlaps(other, { x, y, width: BLOCK, height: BLOCK }))) continue;
      here.push(block(page, x, y));
      there.push(block(design, x + offset.x, y + offset.y));
    }
  }
  return tintBetween(here, there);
}

/** The tint that turns each colour `here` into its partner `there`; undefined where none does. */
export function tintBetween(here: Rgb[], there: Rgb[]): Tint | undefined {
  const [from, to] = [meanOf(here), meanOf(there)];
  const variance = here.reduce((sum, one) => sum + dot(minus(one, from), minus(one, from)), 0);
  // A flat picture cannot tell a thin layer of one colour from a thick one of another.
  if (variance <= here.length * 50) return undefined;
  const kept = here.reduce((sum, one, at) => sum + dot(minus(one, from), minus(there[at], to)), 0) / variance;
  const added = plus(to, from, -kept);
  const squares = here.reduce((sum, one, at) => {
    const error = minus(there[at], plus(added, one, kept));
    return sum + dot(error, error);
  }, 0);
  const unfitted = here.reduce((sum, one, at) => sum + dot(minus(there[at], one), minus(there[at], one)), 0);
  const allowed = Math.max(here.length * 3 * MAX_ERROR ** 2, Math.min(unfitted * MAX_LEFT, variance * kept ** 2 * MAX_LEFT));
  return kept > 0 && squares <= allowed ? { kept, added } : undefined;
}
