import { bottom, fromEdges, grow, intersect, right, type Point, type Rect } from '../model/geometry.js';
import { dot, indexAt, levels, median, medianRgb, minus, plus, rgbAt, type Raster, type Rgb } from './raster.js';

/** The colour of a patch's ink, measured by summing it: a sum does not depend on how the ink fell on the pixel grid. */
export interface InkFit {
  background: Rgb;
  /** The page's ink, as it shows on that background. */
  ink: Rgb;
  /** The area that the ink covers, in px². */
  cover: number;
  /** Its outline's length for each px² of it. A heavier rasteriser adds ink along the outline. */
  thinness: number;
  /** Design minus page. */
  backgroundDelta: Rgb;
  inkDelta: Rgb;
  /** The design's colour where the page's ink is solid, if it is one colour there. */
  core?: Rgb;
  /** `inkDelta` split into more or less of the same contrast, as a share of it, and the rest, in levels. */
  mass: number;
  tint: number;
  /** How far the background strays from one colour, in levels: in the page, and in the design beyond the page's. */
  texture: number;
  noise: number;
}

export function backgroundOf(raster: Raster, rect: Rect): Rgb {
  const colours: Rgb[] = [];
  for (let step = 0; step <= 6; step++) {
    const x = rect.x + Math.round((step * (rect.width - 1)) / 6);
    colours.push(rgbAt(raster, x, rect.y), rgbAt(raster, x, bottom(rect) - 1));
  }
  return medianRgb(colours);
}

/** The pixel that stands out most from `background`. */
function strongest(raster: Raster, rect: Rect, background: Rgb): Rgb {
  const { data } = raster;
  let [best, most] = [0, -1];
  for (let y = rect.y; y < bottom(rect); y++) {
    for (let x = rect.x; x < right(rect); x++) {
      const at = indexAt(raster, x, y);
      const apart =
        Math.abs(data[at] - background[0]) + Math.abs(data[at + 1] - background[1]) + Math.abs(data[at + 2] - background[2]);
      if (apart > most) [best, most] = [at, apart];
    }
  }
  return [data[best], data[best + 1], data[best + 2]];
}

/** `inkOn` gives the ink's colour on a background, where the style says what it is. */
export function fitInk(page: Raster, design: Raster, rect: Rect, offset: Point, inkOn?: (background: Rgb) => Rgb): InkFit {
  const { width, height } = rect;
  const background = backgroundOf(page, rect);
  const ink = inkOn?.(background) ?? strongest(page, rect, background);
  const contrast = minus(ink, background);
  const length = dot(contrast, contrast) || 1;
  const [wr, wg, wb] = contrast.map((channel) => channel / length);
  const base = background[0] * wr + background[1] * wg + background[2] * wb;
  const [p, d] = [page.data, design.data];

  // The design's ink may lie up to a pixel to any side of the page's.
  const near = new Uint8Array((width + 2) * (height + 2));
  const coverage = new Float32Array(width * height);
  for (let y = 0, k = 0; y < height; y++) {
    for (let x = 0, i = ((rect.y + y) * page.width + rect.x) * 4; x < width; x++, i += 4, k++) {
      coverage[k] = p[i] * wr + p[i + 1] * wg + p[i + 2] * wb - base;
      if (coverage[k] < 0.12) continue;
      for (let row = y, at = y * (width + 2) + x; row < y + 3; row++, at += width + 2) near[at] = near[at + 1] = near[at + 2] = 1;
    }
  }

  let [cover, inked, red, green, blue] = [0, 0, 0, 0, 0];
  const clear: number[] = [];
  const solid: number[] = [];
  for (let y = 0, k = 0; y < height; y++) {
    for (let x = 0, i = ((rect.y + y) * page.width + rect.x) * 4; x < width; x++, i += 4, k++) {
      const isNear = near[(y + 1) * (width + 2) + x + 1];
      if (!isNear && k % 3) continue;
      const j = indexAt(design, rect.x + x + offset.x, rect.y + y + offset.y);
      if (!isNear) {
        clear.push(i, j);
        continue;
      }
      cover += Math.min(1, coverage[k]);
      inked++;
      if (coverage[k] > 0.995 && coverage[k] < 1.005 && solid.length < 200) solid.push((d[j] << 16) | (d[j + 1] << 8) | d[j + 2]);
      red += d[j] - p[i];
      green += d[j + 1] - p[i + 1];
      blue += d[j + 2] - p[i + 2];
    }
  }
  const samples: [Rgb, Rgb][] = [];
  for (let k = 0, step = 2 * Math.ceil(clear.length / 80); k < clear.length; k += step) {
    const [i, j] = [clear[k], clear[k + 1]];
    samples.push([
      [p[i], p[i + 1], p[i + 2]],
      [d[j] - p[i], d[j + 1] - p[i + 1], d[j + 2] - p[i + 2]],
    ]);
  }
  const backgroundDelta = medianRgb(samples.map(([, delta]) => delta));
  const spread = (values: number[]): number => values.sort((a, b) => a - b)[Math.floor(values.length * 0.75)] ?? 0;
  const inkDelta = plus([red, green, blue], backgroundDelta, cover - inked).map((sum) => sum / Math.max(1, cover)) as Rgb;
  const usual = median(solid);
  const core: Rgb = [usual >> 16, (usual >> 8) & 255, usual & 255];
  const isSolid =
    solid.filter((colour) => colour === usual).length >= Math.max(3, solid.length * 0.6) &&
    levels(minus(core, plus(background, backgroundDelta))) > 6;
  const mass = dot(inkDelta, contrast) / length;
  return {
    background,
    ink,
    cover,
    thinness: Math.min(3, inked / Math.max(1, cover) - 1),
    backgroundDelta,
    inkDelta,
    core: isSolid ? core : undefined,
    mass,
    tint: levels(plus(inkDelta, contrast, -mass)),
    texture: spread(samples.map(([colour]) => levels(minus(colour, background)))),
    noise: spread(samples.map(([, delta]) => levels(minus(delta, backgroundDelta)))),
  };
}

/** The box of the ink in `seed`, grown within `limit` until a clear margin surrounds it. */
export function inkBounds(raster: Raster, seed: Rect, limit: Rect): Rect | undefined {
  const background = backgroundOf(raster, limit);
  const contrast = levels(minus(strongest(raster, seed, background), background));
  let [room, found] = [seed, undefined as Rect | undefined];
  for (let round = 0; round < 30; round++) {
    let [left, top, end, foot] = [Infinity, Infinity, 0, 0];
    for (let y = room.y; y < bottom(room); y++) {
      for (let x = room.x; x < right(room); x++) {
        if (levels(minus(rgbAt(raster, x, y), background)) <= contrast / 2) continue;
        [left, top, end, foot] = [Math.min(left, x), Math.min(top, y), Math.max(end, x + 1), y + 1];
      }
    }
    const next = fromEdges(left, top, end, foot);
    if (!end || (next.width === found?.width && next.height === found.height)) break;
    [found, room] = [next, intersect(grow(next, 2), limit)];
  }
  return found;
}
