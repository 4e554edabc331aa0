import { grow, shift, type Point, type Rect } from '../model/geometry.js';
import { softLuma } from './luma.js';
import { median, type Raster } from './raster.js';

/** How well the shapes in a patch of the page agree with the design's, whatever their colour and sharpness. */
export interface ShapeFit {
  /** What is left over the whole patch, as a share of its signal. */
  residual: number;
  /** The same for the worst window, and that window's place. */
  worst: number;
  worstRect: Rect;
  /** The offset to a fraction of a pixel: horizontally at the patch's start, vertically overall. */
  offset: Point;
  /** How much wider the design's ink is. */
  drift: number;
}

/** How far the windows of one patch may wander from its offset. */
const SLIDE_X = 12;
const SLIDE_Y = 2;

/** Blurs once more, to about σ = 1 px; the outermost ring is left at zero. */
function smooth(raster: Raster, rect: Rect): Float32Array {
  const { width, height } = rect;
  const luma = softLuma(raster, rect);
  const out = new Float32Array(luma.length);
  for (let y = 1; y < height - 1; y++) {
    let at = y * width;
    let before = luma[at - width] + 2 * luma[at] + luma[at + width];
    let here = luma[++at - width] + 2 * luma[at] + luma[at + width];
    for (const end = (y + 1) * width - 1; at < end; at++) {
      const next = luma[at + 1 - width] + 2 * luma[at + 1] + luma[at + 1 + width];
      out[at] = (before + 2 * here + next) / 256;
      before = here;
      here = next;
    }
  }
  return out;
}

interface WindowFit {
  error: number;
  /** The variance of the design's pixels and of the page's, summed over the window. */
  signal: number;
  pageSignal: number;
  gain: number;
  x: number;
  y: number;
}

/**
 * Fits design ≈ gain · page + a · ∂x + b · ∂y + c · ∇² + constant by least squares, one window at a time. The derivatives
 * stand for a shift by part of a pixel (Lucas and Kanade, 1981), and the Laplacian for another rasteriser's sharpness.
 */
export function fitShapes(page: Raster, design: Raster, rect: Rect, offset: Point, windowPx: number): ShapeFit {
  const pageRect = grow(rect, 2);
  const designRect = grow(shift(rect, offset), SLIDE_X + 1, SLIDE_Y + 1);
  const p = smooth(page, pageRect);
  const d = smooth(design, designRect);
  const stride = pageRect.width;

  function fit(left: number, right: number, dx: number, dy: number): WindowFit {
    let s0 = 0, s1 = 0, s2 = 0, s3 = 0, sd = 0, dd = 0, d0 = 0, d1 = 0, d2 = 0, d3 = 0; // prettier-ignore
    let m00 = 0, m01 = 0, m02 = 0, m03 = 0, m11 = 0, m12 = 0, m13 = 0, m22 = 0, m23 = 0, m33 = 0; // prettier-ignore
    for (let y = 0; y < rect.height; y++) {
      let j = (y + SLIDE_Y + 1 + dy) * designRect.width + left + SLIDE_X + 1 + dx;
      for (let i = (y + 2) * stride + left + 2, end = i + right - left; i < end; i++, j++) {
        const v0 = p[i];
        const v1 = (p[i + 1] - p[i - 1]) / 2;
        const v2 = (p[i + stride] - p[i - stride]) / 2;
        const v3 = p[i + 1] + p[i - 1] + p[i + stride] + p[i - stride] - 4 * v0;
        const t = d[j];
        s0 += v0;
        s1 += v1;
        s2 += v2;
        s3 += v3;
        sd += t;
        dd += t * t; // prettier-ignore
        d0 += t * v0;
        d1 += t * v1;
        d2 += t * v2;
        d3 += t * v3; // prettier-ignore
        m00 += v0 * v0;
        m01 += v0 * v1;
        m02 += v0 * v2;
        m03 += v0 * v3;
        m11 += v1 * v1; // prettier-ignore
        m12 += v1 * v2;
        m13 += v1 * v3;
        m22 += v2 * v2;
        m23 += v2 * v3;
        m33 += v3 * v3; // prettier-ignore
      }
    }
    const n = rect.height * (right - left);
    const sums = [s0, s1, s2, s3];
    const moments = [m00, m01, m02, m03, m01, m11, m12, m13, m02, m12, m22, m23, m03, m13, m23, m33].map(
      (m, at) => m - (sums[at >> 2] * sums[at & 3]) / n,
    );
    const targets = [d0, d1, d2, d3].map((m, at) => m - (sd * sums[at]) / n);
    const pageSignal = moments[0];
    // A little ridge keeps a blank or one-directional window from explaining the design with a huge shift.
    for (let k = 0; k < 4; k++) moments[k * 5] += n * 0.05 + (k ? pageSignal * 0.002 : 0);
    const weights = solve(moments, [...targets]);
    const signal = Math.max(0, dd - (sd * sd) / n);
    const [gain] = weights;
    const step = (weight: number): number => Math.max(-1.5, Math.min(1.5, -weight / (gain || 1)));
    const error = Math.max(0, signal - weights.reduce((sum, weight, k) => sum + weight * targets[k], 0));
    return { error, signal, pageSignal, gain, x: dx + step(weights[1]), y: dy + step(weights[2]) };
  }

  const count = Math.max(1, Math.round(rect.width / windowPx));
  const windows: WindowFit[] = [];
  const edge = (at: number): number => Math.round((at * rect.width) / count);
  const within = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, Math.round(value)));
  let [dx, dy] = [0, 0];
  for (let at = 0; at < count; at++) {
    let best = fit(edge(at), edge(at + 1), dx, dy);
    const [x, y] = [within(best.x, SLIDE_X), within(best.y, SLIDE_Y)];
    if (Math.max(Math.abs(best.x - dx), Math.abs(best.y - dy)) > 0.65 && best.pageSignal > rect.height * windowPx) {
      const moved = fit(edge(at), edge(at + 1), x, y);
      if (moved.error < best.error) [best, dx, dy] = [moved, x, y];
    }
    windows.push(best);
  }
  return summarise(windows, offset, (at) => ({ ...rect, x: rect.x + edge(at), width: edge(at + 1) - edge(at) }));
}

function summarise(windows: WindowFit[], offset: Point, rectOf: (at: number) => Rect): ShapeFit {
  const total = (value: (window: WindowFit) => number): number => windows.reduce((sum, window) => sum + value(window), 0);
  const pageSignal = total((window) => window.pageSignal) || 1;
  const gain = total((window) => Math.abs(window.gain) * window.pageSignal) / pageSignal;
  // Where the design is blank, a gain of zero fits perfectly; the page's ink is then what is left over.
  const errors = windows.map(
    (window) => window.error + Math.max(0, 0.5 * gain - Math.abs(window.gain)) ** 2 * 4 * window.pageSignal,
  );
  const signal = Math.max(
    total((window) => window.signal),
    pageSignal * 0.001,
  );
  const worstAt = errors.indexOf(Math.max(...errors));
  const inked = windows.filter((window) => window.pageSignal > pageSignal / windows.length / 4);
  // The slope is the median over all pairs (Theil and Sen), since one odd glyph can pull its window aside.
  const places = inked.map((window) => windows.indexOf(window));
  const slope = median(inked.flatMap((a, i) => inked.slice(i + 1).map((b, k) => (b.x - a.x) / (places[i + 1 + k] - places[i]))));
  const start = median(inked.map((window, i) => window.x - slope * (places[i] + 0.5)));
  return {
    residual: Math.sqrt(errors.reduce((a, b) => a + b) / signal),
    worst: Math.sqrt(errors[worstAt] / (signal / windows.length)),
    worstRect: rectOf(worstAt),
    offset: { x: offset.x + start, y: offset.y + median(inked.map((window) => window.y)) },
    drift: slope * windows.length,
  };
}

/** Gaussian elimination of a symmetric positive-definite system, in place. */
function solve(matrix: number[], values: number[]): number[] {
  const n = values.length;
  for (let pivot = 0; pivot < n; pivot++) {
    for (let row = 0; row < n; row++) {
      if (row === pivot) continue;
      const factor = matrix[row * n + pivot] / matrix[pivot * n + pivot];
      for (let column = pivot; column < n; column++) matrix[row * n + column] -= factor * matrix[pivot * n + column];
      values[row] -= factor * values[pivot];
    }
  }
  return values.map((value, row) => value / matrix[row * n + row]);
}
