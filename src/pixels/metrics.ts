import pixelmatch from 'pixelmatch';
import { area, fromEdges, intersect, snap, whole, type Rect, type Size } from '../model/geometry.js';
import type { CheckResult } from '../model/report.js';
import { distance } from './colour.js';
import { blank, crop, identicalAt, paste, rgbAt, words, type Raster } from './raster.js';

/** pixelmatch's red, as a whole pixel. */
const DIFFERENT = 0xff0000ff | 0;
const SSIM_BLOCK = 8;

export function maskOf(size: Size, rects: readonly Rect[]): Uint8Array {
  const mask = new Uint8Array(area(size));
  for (const rect of rects) {
    const { x, y, width, height } = intersect(snap(rect), whole(size));
    for (let row = y; row < y + height; row++) mask.fill(1, row * size.width + x, row * size.width + x + width);
  }
  return mask;
}

export type Measures = Pick<CheckResult, 'similarity' | 'diffRatio' | 'ssim'> & { metrics: NonNullable<CheckResult['metrics']> };

/** Compares pixel by pixel, with no alignment. Pixels that only one image has all differ. */
export function measure(
  page: Raster,
  design: Raster,
  ignored: readonly Rect[],
  threshold: number,
): { measures: Measures; diff: Raster } {
  const size = { width: Math.max(page.width, design.width), height: Math.max(page.height, design.height) };
  const common = intersect(whole(page), whole(design));
  const top = (raster: Raster): Raster =>
    raster.width === common.width ? { ...common, data: raster.data.subarray(0, area(common) * 4) } : crop(raster, common);
  const [a, b] = [top(design), top(page)];
  const ignoreMask = ignored.length ? maskOf(common, ignored) : undefined;
  const diff = blank(size, [255, 0, 0]);
  const drawn = top(diff);
  pixelmatch(a.data, b.data, drawn.data, common.width, common.height, { threshold, ignoreMask });
  if (drawn.width !== diff.width) paste(diff, drawn, { x: 0, y: 0 });

  const totalPixels = area(size) - (ignoreMask?.reduce((sum, one) => sum + one, 0) ?? 0);
  const { count, bounds, heatGrid } = spread(diff);
  const [r, g, blue] = ssim(a, b, ignoreMask).map((value) => round((value * area(common)) / area(size)));
  const diffRatio = round(count / Math.max(1, totalPixels));
  const metrics = { diffPixels: count, totalPixels, ssimChannels: { r, g, b: blue }, bounds, heatGrid };
  return { diff, measures: { similarity: round(1 - diffRatio), diffRatio, ssim: round((r + g + blue) / 3), metrics } };
}

const round = (value: number): number => Math.round(value * 1e6) / 1e6;

function spread(diff: Raster): { count: number; bounds: Rect | null; heatGrid: number[][] } {
  const { width, height } = diff;
  const pixels = words(diff);
  const ninths = new Array<number>(9).fill(0);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let at = pixels.indexOf(DIFFERENT); at >= 0; at = pixels.indexOf(DIFFERENT, at + 1)) {
    const y = Math.floor(at / width);
    const x = at - y * width;
    ninths[Math.floor((y * 3) / height) * 3 + Math.floor((x * 3) / width)]++;
    if (x < left) left = x;
    if (x >= right) right = x + 1;
    if (y < top) top = y;
    bottom = y + 1;
  }
  const count = ninths.reduce((a, b) => a + b);
  const heatGrid = [0, 3, 6].map((row) =>
    ninths.slice(row, row + 3).map((ninth) => Math.min(1, round((ninth * 9) / (width * height)))),
  );
  return { count, bounds: count ? fromEdges(left, top, right, bottom) : null, heatGrid };
}

/** The mean over 8×8 blocks, per channel, with the constants of Wang et al., "Image quality assessment" (2004). */
function ssim(a: Raster, b: Raster, ignoreMask: Uint8Array | undefined): number[] {
  const [c1, c2] = [(0.01 * 255) ** 2, (0.03 * 255) ** 2];
  const sums = [0, 0, 0];
  const [first, second] = [words(a), words(b)];
  let blocks = 0;
  for (let y = 0; y < a.height; y += SSIM_BLOCK) {
    const rows = Math.min(SSIM_BLOCK, a.height - y);
    for (let x = 0; x < a.width; x += SSIM_BLOCK) {
      const columns = Math.min(SSIM_BLOCK, a.width - x);
      const start = y * a.width + x;
      let [n, unequal] = [0, 0];
      for (let row = 0; row < rows; row++) {
        for (let at = start + row * a.width, end = at + columns; at < end; at++) {
          if (ignoreMask?.[at]) continue;
          n++;
          unequal |= first[at] ^ second[at];
        }
      }
      if (n) blocks++;
      for (let c = 0; n && c < 3; c++) {
        if (!unequal) {
          sums[c]++;
          continue;
        }
        let sa = 0, sb = 0, squares = 0, product = 0; // prettier-ignore
        for (let row = 0; row < rows; row++) {
          for (let at = start + row * a.width, end = at + columns; at < end; at++) {
            if (ignoreMask?.[at]) continue;
            const u = (first[at] >> (c * 8)) & 255;
            const v = (second[at] >> (c * 8)) & 255;
            sa += u;
            sb += v;
            squares += u * u + v * v;
            product += u * v; // prettier-ignore
          }
        }
        const means = (sa * sb) / (n * n);
        const meanSquares = (sa * sa + sb * sb) / (n * n);
        sums[c] +=
          ((2 * means + c1) * (2 * (product / n - means) + c2)) / ((meanSquares + c1) * (squares / n - meanSquares + c2));
      }
    }
  }
  return sums.map((sum) => (blocks ? sum / blocks : 1));
}

/** How many pixels of `rect` differ by more than `floor` levels from the design's, and their mean distance. */
export function differenceIn(
  page: Raster,
  design: Raster,
  rect: Rect,
  floor: number,
): { pixelCount: number; colourDelta: number } {
  const part = intersect(snap(rect), whole(page));
  const common = intersect(part, whole(design));
  const differing: number[] = [];
  let pixelCount = area(part) - area(common);
  if (!identicalAt(page, design, common, { x: 0, y: 0 })) {
    const [p, d] = [page.data, design.data];
    const stride = Math.ceil(area(common) / 20_000);
    for (let y = common.y; y < common.y + common.height; y++) {
      for (
        let x = common.x, i = (y * page.width + x) * 4, j = (y * design.width + x) * 4;
        x < common.x + common.width;
        x++, i += 4, j += 4
      ) {
        if (Math.abs(p[i] - d[j]) <= floor && Math.abs(p[i + 1] - d[j + 1]) <= floor && Math.abs(p[i + 2] - d[j + 2]) <= floor)
          continue;
        if (pixelCount++ % stride === 0) differing.push(y * page.width + x);
      }
    }
  }
  const sample = differing
    .filter((_, at) => at % Math.ceil(differing.length / 200) === 0)
    .map((at) => [at % page.width, Math.floor(at / page.width)]);
  const total = sample.reduce((sum, [x, y]) => sum + distance(rgbAt(page, x, y), rgbAt(design, x, y)), 0);
  return { pixelCount, colourDelta: round(total / Math.max(1, sample.length)) };
}

/** Whether pixelmatch finds any pixel that differs at this threshold. */
export function exceeds(page: Raster, design: Raster, threshold: number): boolean {
  return pixelmatch(page.data, design.data, undefined, page.width, page.height, { threshold }) > 0;
}
