import type { Point, Rect } from '../model/geometry.js';
import { SoftLuma, softLuma } from './luma.js';
import type { Raster } from './raster.js';

/** Points of a patch, with zero-mean, unit-length brightness. */
interface Points {
  xs: number[];
  ys: number[];
  values: Float32Array;
}

/** A patch to look for by normalised cross-correlation, so that it is found whatever its colours are. */
export interface Template {
  rect: Rect;
  /** The brightness range, in 8-bit levels. */
  contrast: number;
  /** Ever larger samples; each only sees the places that the one before let through. */
  stages: [Points, Points, Points];
}

export interface Match {
  offset: Point;
  score: number;
}

const DENSE_POINTS = 1500;

export function template(raster: Raster, rect: Rect): Template {
  const { width, height } = rect;
  const luma = softLuma(raster, rect);
  const points = (indices: number[]): Points => {
    const mean = indices.reduce((sum, at) => sum + luma[at], 0) / indices.length;
    const length = Math.sqrt(indices.reduce((sum, at) => sum + (luma[at] - mean) ** 2, 0)) || 1;
    const values = new Float32Array(indices.length);
    indices.forEach((at, i) => (values[i] = (luma[at] - mean) / length));
    return { xs: indices.map((at) => at % width), ys: indices.map((at) => Math.floor(at / width)), values };
  };
  // The darkest and the brightest pixel of each cell carry the shape; the cell's centre keeps other shapes from fitting too.
  const cells: [number, number, number][] = [];
  const side = Math.max(2, Math.sqrt((width * height) / 30));
  for (let top = 0; top < height; top += side) {
    for (let left = 0; left < width; left += side) {
      const [x0, y0] = [Math.floor(left), Math.floor(top)];
      const [x1, y1] = [Math.min(width, Math.floor(left + side)), Math.min(height, Math.floor(top + side))];
      const centre = ((y0 + y1) >> 1) * width + ((x0 + x1) >> 1);
      let [dark, bright] = [centre, centre];
      for (let y = y0; y < y1; y++) {
        for (let at = y * width + x0; at < y * width + x1; at++) {
          if (luma[at] < luma[dark]) dark = at;
          else if (luma[at] > luma[bright]) bright = at;
        }
      }
      cells.push([dark, bright, centre]);
    }
  }
  cells.sort((a, b) => luma[b[1]] - luma[b[0]] - (luma[a[1]] - luma[a[0]]));
  const dense: number[] = [];
  // A step that is no whole number keeps the samples from lining up in columns.
  const step = luma.length > DENSE_POINTS ? luma.length / DENSE_POINTS + 0.381 : 1;
  for (let at = 0; at < luma.length; at += step) dense.push(Math.floor(at));
  const strongest = cells.slice(0, 6).flatMap(([dark, bright]) => [dark, bright]);
  return {
    rect,
    contrast: (luma[cells[0][1]] - luma[cells[0][0]]) / 16,
    stages: [points(strongest), points(cells.flat()), points(dense)],
  };
}

function correlate(data: Uint16Array, origin: number, steps: Int32Array, values: Float32Array): number {
  let sum = 0;
  let squares = 0;
  let product = 0;
  for (let i = 0; i < steps.length; i++) {
    const value = data[origin + steps[i]];
    sum += value;
    squares += value * value;
    product += value * values[i];
  }
  const variance = squares - (sum * sum) / steps.length;
  // Less than a level of spread is a flat area.
  return variance > 200 * steps.length ? product / Math.sqrt(variance) : 0;
}

/**
 * The places within `reach` of `around` where the template fits, best first. Close by, a patch whose light and dark are
 * swapped fits too.
 */
export function search({ rect, stages }: Template, raster: Raster, around: Point, reach: Point): Match[] {
  const left = Math.max(0, rect.x + around.x - reach.x);
  const right = Math.min(raster.width - rect.width, rect.x + around.x + reach.x);
  const top = Math.max(0, rect.y + around.y - reach.y);
  const bottom = Math.min(raster.height - rect.height, rect.y + around.y + reach.y);
  const { data, width } = SoftLuma.of(raster).need(top, bottom + rect.height);
  const [few, some, all] = stages.map(({ xs, ys }) => {
    const steps = new Int32Array(xs.length);
    for (let i = 0; i < xs.length; i++) steps[i] = ys[i] * width + xs[i];
    return steps;
  });
  const close = reach.x <= 2 && reach.y <= 2;
  const hopeful: { origin: number; score: number }[] = [];
  for (let y = top; y <= bottom; y++) {
    for (let origin = y * width + left, end = y * width + right; origin <= end; origin++) {
      if (!close && (data[origin + few[1]] - data[origin + few[0]] < 16 || correlate(data, origin, few, stages[0].values) < 0.55))
        continue;
      const score = correlate(data, origin, some, stages[1].values);
      if ((close ? Math.abs(score) : score) > 0.5) hopeful.push({ origin, score: Math.abs(score) });
    }
  }
  hopeful.sort((a, b) => b.score - a.score);
  const matches: Match[] = [];
  for (const { origin, score } of hopeful.slice(0, close ? 2 : 60)) {
    if (score < hopeful[0].score - 0.12) break;
    const offset = { x: (origin % width) - rect.x, y: Math.floor(origin / width) - rect.y };
    matches.push({ offset, score: Math.abs(correlate(data, origin, all, stages[2].values)) });
  }
  return matches
    .sort((a, b) => b.score - a.score)
    .filter(
      ({ offset }, i) =>
        !matches.slice(0, i).some((better) => Math.abs(better.offset.x - offset.x) + Math.abs(better.offset.y - offset.y) < 4),
    );
}
