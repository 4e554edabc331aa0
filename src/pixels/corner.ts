import { levels, minus, plus, type Rgb } from './raster.js';

const MAX_RADIUS_PX = 80;
const SHIFTS = [0, -0.5, 0.5].flatMap((du) => [0, -0.5, 0.5].map((dv): Pixel => [du, dv]));
/** Nine directions around a quarter circle. */
const BEARINGS = Array.from({ length: 9 }, (_, k): Pixel => [Math.cos((k * Math.PI) / 16), Math.sin((k * Math.PI) / 16)]);

/** Reads a corner's pixels, counting inwards from the box's two sides. */
export type Reader = (u: number, v: number) => Rgb;
type Pixel = [u: number, v: number];
type Sample = [...Pixel, colour: Rgb];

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
  /** Past the tip of the corner, where a shadow has faded. */
  far: Rgb;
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
  const paints = paintsOf(read, outside, rim, inside);
  const samples: Sample[] = [];
  for (let v = -1; v < side; v++) {
    // A row only gets deeper from left to right.
    for (let u = -1, depth; u < side && (depth = depthOf(u, v, rough)) < border + 2; u++)
      if (depth > -2) samples.push([u, v, read(u, v)]);
  }
  const near = [0, -1, 1, -2, 2].map((by) => rough + by).filter((radius) => radius >= 0 && radius <= reach);
  return least(near, (radius) => Math.min(...SHIFTS.map((shift) => errorOver(samples, paints, { radius, border, shift }))))
    .radius;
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
  const samples: Sample[] = [];
  for (let step = 0; step <= radius * 0.3 + border + 1 && step < reach; step++) samples.push([step, step, read(step, step)]);
  for (const [cos, sin] of BEARINGS) {
    for (let out = -1; out <= 1; out++) {
      const distance = Math.max(radius, 1) - 0.5 + out;
      const u = Math.floor(radius - distance * cos);
      const v = Math.floor(radius - distance * sin);
      if (u >= 0 && v >= 0) samples.push([u, v, read(u, v)]);
    }
  }
  return errorOver(samples, paints, { radius, border, shift: [0, 0] });
}

function paintsAt(read: Reader, along: number, border: number): Paints {
  return paintsOf(read, read(along, -1), read(along, 0), read(along, Math.ceil(border) || 1));
}

function paintsOf(read: Reader, outside: Rgb, rim: Rgb, inside: Rgb): Paints {
  const contrast = Math.max(levels(minus(rim, outside)), levels(minus(inside, outside)));
  return { outside, rim, inside, far: read(-2, -2), contrast };
}

/** How far inside the outline a pixel's centre lies. */
function depthOf(u: number, v: number, radius: number): number {
  const a = radius - u - 0.5;
  const b = radius - v - 0.5;
  return a > 0 && b > 0 ? radius - Math.sqrt(a * a + b * b) : Math.min(u, v) + 0.5;
}

const clamped = (share: number): number => Math.max(0, Math.min(1, share));

function errorOver(
  samples: Sample[],
  { outside, rim, inside, far, contrast }: Paints,
  { radius, border, shift }: Outline,
): number {
  const first = border ? rim : inside;
  let sum = 0;
  for (const sample of samples) {
    const depth = depthOf(sample[0] - shift[0], sample[1] - shift[1], radius);
    const faded = clamped((0.5 - depth) / (radius * 0.41 + 1.5));
    const covered = clamped(depth + 0.5);
    const filled = border ? clamped(depth - border + 0.5) : 0;
    let error = 0;
    for (let c = 0; c < 3; c++) {
      const beyond = outside[c] + (far[c] - outside[c]) * faded;
      const expected = beyond + (first[c] - beyond) * covered + (inside[c] - rim[c]) * filled;
      error = Math.max(error, Math.abs(sample[2][c] - expected));
    }
    sum += Math.min(1, error / (contrast || 1)) ** 2;
  }
  return sum / samples.length;
}
