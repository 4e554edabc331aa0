import { LRUCache } from 'lru-cache';
import { remember } from '../model/memo.js';
import { levels, minus, plus, type Rgb } from './raster.js';

const MAX_RADIUS_PX = 80;

/** The fitted radius, by all that a fit reads. Every instance of a component has the same corners, in every trial. */
const fitted = new LRUCache<string, number>({ max: 256 });

/** Reads a corner's pixels, counting inwards from the box's two sides. */
export type Reader = (u: number, v: number) => Rgb;
type Pixel = [u: number, v: number];

interface Outline {
  radius: number;
  border: number;
  shift: Pixel;
}

/** The colours across a box's side, and the most that they differ. */
interface Paints {
  outside: Rgb;
  rim: Rgb;
  inside: Rgb;
  contrast: number;
}

/** The radius that explains a corner best. `reach` is half the box's shorter side. */
export function bestRadius(read: Reader, border: number, reach: number, rival: number): { radius: number; misfit: number } {
  const most = Math.min(reach, Math.max(MAX_RADIUS_PX, rival));
  const radii = Array.from({ length: Math.floor(most) + 1 }, (_, radius) => radius).filter(
    (radius) => radius <= 32 || radius % 2 === 0,
  );
  const rough = least([...radii, reach], (radius) => misfit(read, radius, border, reach));
  if (rough.misfit === Infinity || rough.radius === reach) return rough;
  return { ...rough, radius: refined(read, rough.radius, border, reach) };
}

/**
 * Each radius was judged on pixels and colours of its own, so the nearest are compared again on the same ones. A design's sides
 * need not lie on whole pixels, and half a pixel there would pass for two of radius, so their places are fitted too.
 */
function refined(read: Reader, rough: number, border: number, reach: number): number {
  const side = Math.min(reach, Math.max(rough, Math.ceil(border)) + 4);
  const width = Math.ceil(border);
  const [outside, inside] = [read(side, -2), read(side, width + 1)];
  // However a border is spread over its pixels, their sum is the same.
  const across = Array.from({ length: width + 2 }, (_, at) => read(side, at - 1)).reduce((sum, one) => plus(sum, one));
  const rim = width ? (minus(minus(across, outside), inside).map((level) => level / width) as Rgb) : inside;
  const paints = paintsOf(outside, rim, inside);
  const pixels = Array.from({ length: (side + 1) ** 2 }, (_, at): Pixel => [
    (at % (side + 1)) - 1,
    Math.floor(at / (side + 1)) - 1,
  ]).filter((pixel) => depthOf(pixel, rough) > -2 && depthOf(pixel, rough) < border + 2);
  const errorAt = (radius: number, shift: Pixel): number => errorOver(pixels, read, paints, { radius, border, shift });
  const shifts = [0, -0.5, 0.5].flatMap((du) => [0, -0.5, 0.5].map((dv): Pixel => [du, dv]));
  const near = [0, -1, 1, -2, 2].map((by) => rough + by).filter((radius) => radius >= 0 && radius <= reach);
  const key = [rough, border, side, near, outside, rim, inside, read(-2, -2), pixels.map((pixel) => read(...pixel))].join(' ');
  return remember<string, number>(
    fitted,
    key,
    () => least(near, (radius) => Math.min(...shifts.map((shift) => errorAt(radius, shift)))).radius,
  );
}

function least(radii: number[], errorOf: (radius: number) => number): { radius: number; misfit: number } {
  return radii.map((radius) => ({ radius, misfit: errorOf(radius) })).reduce((a, b) => (b.misfit < a.misfit ? b : a));
}

/** How badly a corner of this radius explains the pixels on and beside its outline and its diagonal, in units of its own contrast. */
export function misfit(read: Reader, radius: number, border: number, reach: number): number {
  // The colours are read just past the curve, since a shadow or a gradient changes them along the side.
  const past = Math.ceil(Math.max(radius, border)) + 1;
  const paints = paintsAt(read, Math.min(reach, past), border);
  // Where the side is much clearer further along, the curve has not ended yet.
  if (paints.contrast < Math.max(4, paintsAt(read, Math.min(reach, past + 12), border).contrast * 0.4)) return Infinity;
  const pixels: Pixel[] = [];
  for (let step = 0; step <= radius * 0.3 + border + 1 && step < reach; step++) pixels.push([step, step]);
  for (let k = 0; k <= 8; k++) {
    const angle = (k * Math.PI) / 16;
    for (const out of [-1, 0, 1]) {
      const [u, v] = [Math.cos(angle), Math.sin(angle)].map((part) =>
        Math.floor(radius - (Math.max(radius, 1) - 0.5 + out) * part),
      );
      if (u >= 0 && v >= 0) pixels.push([u, v]);
    }
  }
  return errorOver(pixels, read, paints, { radius, border, shift: [0, 0] });
}

function paintsAt(read: Reader, along: number, border: number): Paints {
  return paintsOf(read(along, -1), read(along, 0), read(along, Math.ceil(border) || 1));
}

function paintsOf(outside: Rgb, rim: Rgb, inside: Rgb): Paints {
  return { outside, rim, inside, contrast: Math.max(levels(minus(rim, outside)), levels(minus(inside, outside))) };
}

/** How far inside the outline a pixel's centre lies. */
function depthOf([u, v]: Pixel, radius: number): number {
  const [a, b] = [radius - u - 0.5, radius - v - 0.5];
  return a > 0 && b > 0 ? radius - Math.hypot(a, b) : Math.min(u, v) + 0.5;
}

function errorOver(
  pixels: Pixel[],
  read: Reader,
  { outside, rim, inside, contrast }: Paints,
  { radius, border, shift }: Outline,
): number {
  const far = read(-2, -2);
  const cover = (depth: number): number => Math.max(0, Math.min(1, depth + 0.5));
  const errors = pixels.map((pixel) => {
    const depth = depthOf([pixel[0] - shift[0], pixel[1] - shift[1]], radius);
    // A shadow fades towards the tip of the corner.
    const beyond = plus(outside, minus(far, outside), Math.min(1, Math.max(0, (0.5 - depth) / (radius * 0.41 + 1.5))));
    const edge = plus(beyond, minus(border ? rim : inside, beyond), cover(depth));
    const expected = plus(edge, minus(inside, rim), border ? cover(depth - border) : 0);
    return Math.min(1, levels(minus(read(...pixel), expected)) / (contrast || 1)) ** 2;
  });
  return errors.reduce((sum, error) => sum + error, 0) / errors.length;
}
