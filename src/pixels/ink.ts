import { LUMA } from './colour.js';
import { bottom, fromEdges, grow, intersect, right, type Point, type Rect } from '../model/geometry.js';
import { blank, dot, indexAt, levels, median, medianRgb, minus, plus, rgbAt, type Raster, type Rgb } from './raster.js';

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
  /** The design's median brightness there, where enough pixels are solid. Compression leaves it alone. */
  coreLuma?: number;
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
export function strongest(raster: Raster, rect: Rect, background: Rgb): Rgb {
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

/** How much of each pixel is ink, from 0 to 1. */
function coverageOf({ data, width }: Raster, rect: Rect, background: Rgb, contrast: Rgb): Float32Array {
  const length = dot(contrast, contrast) || 1;
  const [red, green, blue, base] = [
    contrast[0] / length,
    contrast[1] / length,
    contrast[2] / length,
    dot(background, contrast) / length,
  ];
  const coverage = new Float32Array(rect.width * rect.height);
  for (let y = 0, k = 0; y < rect.height; y++) {
    for (let x = 0, i = ((rect.y + y) * width + rect.x) * 4; x < rect.width; x++, i += 4) {
      coverage[k++] = data[i] * red + data[i + 1] * green + data[i + 2] * blue - base;
    }
  }
  return coverage;
}

/** `rect` as white ink on black, whatever the colours in `sample` are; undefined where that is blank. */
export function inkAlone(raster: Raster, rect: Rect, sample: Rect): Raster | undefined {
  const background = backgroundOf(raster, sample);
  const contrast = minus(strongest(raster, sample, background), background);
  if (levels(contrast) < 24) return undefined;
  const result = blank(rect);
  coverageOf(raster, rect, background, contrast).forEach((share, at) =>
    result.data.fill(255 * Math.max(0, Math.min(1, share)), at * 4, at * 4 + 3),
  );
  return result;
}

interface InkSums {
  cover: number;
  /** The pixels on or beside the ink, and design minus page over them. */
  inked: number;
  sum: Rgb;
  /** The design's colours where the ink is solid, and the places of some pixels that are clear of it. */
  solid: number[];
  clear: number[];
}

function sumInk(page: Raster, design: Raster, rect: Rect, offset: Point, coverage: Float32Array): InkSums {
  const { width, height } = rect;
  // The design's ink may lie up to a pixel to any side of the page's.
  const near = new Uint8Array((width + 2) * (height + 2));
  for (let y = 0, k = 0; y < height; y++) {
    for (let x = 0; x < width; x++, k++) {
      if (coverage[k] < 0.12) continue;
      for (let row = 0, at = y * (width + 2) + x; row < 3; row++, at += width + 2) near[at] = near[at + 1] = near[at + 2] = 1;
    }
  }
  const [p, d] = [page.data, design.data];
  const sums: InkSums = { cover: 0, inked: 0, sum: [0, 0, 0], solid: [], clear: [] };
  let cover = 0, inked = 0, red = 0, green = 0, blue = 0; // prettier-ignore
  for (let y = 0, k = 0; y < height; y++) {
    for (let x = 0, i = ((rect.y + y) * page.width + rect.x) * 4; x < width; x++, i += 4, k++) {
      if (!near[(y + 1) * (width + 2) + x + 1]) {
        if (k % 7 === 0) sums.clear.push(k);
        continue;
      }
      const j = indexAt(design, rect.x + x + offset.x, rect.y + y + offset.y);
      const share = coverage[k];
      if (share > 0.995 && share < 1.005 && sums.solid.length < 200) sums.solid.push((d[j] << 16) | (d[j + 1] << 8) | d[j + 2]);
      cover += share < 1 ? share : 1;
      inked++;
      red += d[j] - p[i];
      green += d[j + 1] - p[i + 1];
      blue += d[j + 2] - p[i + 2];
    }
  }
  return { ...sums, cover, inked, sum: [red, green, blue] };
}

/** `inkOn` gives the ink's colour on a background, where the style says what it is. */
export function fitInk(page: Raster, design: Raster, rect: Rect, offset: Point, inkOn?: (background: Rgb) => Rgb): InkFit {
  const background = backgroundOf(page, rect);
  const ink = inkOn?.(background) ?? strongest(page, rect, background);
  const contrast = minus(ink, background);
  const length = dot(contrast, contrast) || 1;
  const { cover, inked, sum, solid, clear } = sumInk(page, design, rect, offset, coverageOf(page, rect, background, contrast));
  const step = Math.ceil(clear.length / 40);
  const samples = clear
    .filter((_, at) => at % step === 0)
    .map((at): [Rgb, Rgb] => {
      const [x, y] = [rect.x + (at % rect.width), rect.y + Math.floor(at / rect.width)];
      const colour = rgbAt(page, x, y);
      return [colour, minus(rgbAt(design, x + offset.x, y + offset.y), colour)];
    });
  const backgroundDelta = medianRgb(samples.map(([, delta]) => delta));
  const spread = (values: number[]): number => values.sort((a, b) => a - b)[Math.floor(values.length * 0.75)] ?? 0;
  const inkDelta = plus(sum, backgroundDelta, cover - inked).map((total) => total / Math.max(1, cover)) as Rgb;
  const unpacked = (colour: number): Rgb => [colour >> 16, (colour >> 8) & 255, colour & 255];
  const usual = median(solid);
  const core = unpacked(usual);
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
    coreLuma: solid.length >= 12 ? median(solid.map((colour) => dot(unpacked(colour), LUMA))) : undefined,
    mass,
    tint: levels(plus(inkDelta, contrast, -mass)),
    texture: spread(samples.map(([colour]) => levels(minus(colour, background)))),
    noise: spread(samples.map(([, delta]) => levels(minus(delta, backgroundDelta)))),
  };
}

/** The share of the strongest contrast that a placeholder has beside a shortcut's badge. */
export const PALE_INK = 0.15;

/** The box of the ink in `seed`, grown within `limit` until a clear margin surrounds it. Ink has `share` of the strongest contrast. */
export function inkBounds(
  raster: Raster,
  seed: Rect,
  limit: Rect,
  background = backgroundOf(raster, seed),
  share = 0.5,
): Rect | undefined {
  const contrast = levels(minus(strongest(raster, seed, background), background));
  let [room, found] = [seed, undefined as Rect | undefined];
  for (let round = 0; round < 30; round++) {
    let [left, top, end, foot] = [Infinity, Infinity, 0, 0];
    for (let y = room.y; y < bottom(room); y++) {
      for (let x = room.x; x < right(room); x++) {
        if (levels(minus(rgbAt(raster, x, y), background)) <= contrast * share) continue;
        [left, top, end, foot] = [Math.min(left, x), Math.min(top, y), Math.max(end, x + 1), y + 1];
      }
    }
    const next = fromEdges(left, top, end, foot);
    if (!end || (next.width === found?.width && next.height === found.height)) break;
    [found, room] = [next, intersect(grow(next, 2), limit)];
  }
  return found;
}
