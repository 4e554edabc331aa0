import { bottom, contains, grow, overlaps, right, snap } from '../model/geometry.js';
import type { PageNode } from '../model/snapshot.js';
import { identicalAt, levels, median, minus, plus, rgbAt, type Raster, type Rgb } from '../pixels/raster.js';
import type { Finding, Located } from './types.js';

const MAX_RADIUS_PX = 80;

/** Reads a corner's pixels, counting inwards from the box's two sides. */
type Reader = (u: number, v: number) => Rgb;

/** Compares a box's corners, for which a pixel's leeway would hide most changes of radius. */
export function judgeCorners({ pair, limits, boxes }: Located, node: PageNode): Finding[] {
  const box = snap(node.rect);
  const sides = boxes.get(node.id) ?? [];
  const reach = Math.floor(Math.min(box.width, box.height) / 2);
  if (reach < 3 || !contains(grow(node.visible, 1), box) || pair.ignored.some((rect) => overlaps(rect, box))) return [];
  // A circle or a pill takes its radius from its size.
  if (Math.max(...(node.radii ?? [0])) >= reach && (sides[0] !== sides[2] || sides[1] !== sides[3])) return [];
  const wrong = [0, 1, 2, 3].flatMap((corner) => {
    const [east, south] = [corner === 1 || corner === 2, corner >= 2];
    const [dx, dy] = [sides[east ? 1 : 3], sides[south ? 2 : 0]];
    if (dx === undefined || dy === undefined) return [];
    const [x, y] = [east ? right(box) - 1 : box.x, south ? bottom(box) - 1 : box.y];
    const own = node.radii?.[corner] ?? 0;
    const size = Math.min(reach, Math.ceil(own) + 3);
    const square = { x: east ? x + 1 - size : x, y: south ? y + 1 - size : y, width: size, height: size };
    if (identicalAt(pair.page, pair.design, square, { x: dx, y: dy })) return [];
    const reader =
      (raster: Raster, left: number, top: number): Reader =>
      (u, v) =>
        rgbAt(raster, left + (east ? -u : u), top + (south ? -v : v));
    const [page, design] = [reader(pair.page, x, y), reader(pair.design, x + dx, y + dy)];
    const border = node.borders?.[south ? 2 : 0] ?? 0;
    const faint = levels(minus(page(size, 0), page(size, -1))) < (limits.level === 'lossy' ? 40 : 12);
    const leeway =
      limits.level === 'exact'
        ? 0.9
        : (limits.level === 'export' ? 1.9 : 2.9) +
          own * 0.12 +
          (limits.level === 'lossy' ? (faint ? 6 : node.content === 'picture' ? 3 : 0) : faint ? 2 : 0) +
          (Math.min(box.width, box.height) < 24 ? 1 : 0);
    const ownMisfit = misfit(design, own, border, reach);
    // An ellipse or a photo fits the model no better in the page itself.
    if (ownMisfit < 0.02 || ownMisfit < misfit(page, own, border, reach) * 2) return [];
    const fit = bestRadius(design, border, reach, own);
    // The model must explain the page's own corner too, or something else is drawn there.
    const clear =
      Math.abs(fit.radius - own) > leeway &&
      fit.misfit < 0.35 * ownMisfit &&
      Math.abs(bestRadius(page, border, reach, fit.radius).radius - own) <= leeway;
    return clear ? { corner, radius: fit.radius, own, offset: { x: dx, y: dy } } : [];
  });
  // A lone corner counts only where the page is known to be drawn alike.
  if (wrong.length < (limits.level === 'exact' ? 1 : 2)) return [];
  const radius = median(wrong.map((one) => one.radius));
  const weight = wrong.reduce((sum, one) => sum + 10 + Math.sqrt(Math.abs(one.radius ** 2 - one.own ** 2)) * 2, 0);
  return [
    {
      type: 'corner',
      node: node.id,
      rect: box,
      offset: wrong[0].offset,
      weight,
      radius,
      corners: wrong.map((one) => one.corner),
    },
  ];
}

function bestRadius(read: Reader, border: number, reach: number, rival: number): { radius: number; misfit: number } {
  let best = { radius: 0, misfit: Infinity };
  const most = Math.min(reach, Math.max(MAX_RADIUS_PX, rival));
  const radii = [
    ...Array.from({ length: Math.floor(most) + 1 }, (_, radius) => radius).filter((radius) => radius <= 32 || radius % 2 === 0),
    reach,
  ];
  for (const radius of radii) {
    const error = misfit(read, radius, border, reach);
    if (error < best.misfit) best = { radius, misfit: error };
  }
  return best;
}

/**
 * How badly a corner of this radius explains the pixels on and beside its outline and its diagonal, in units of the edge's own
 * contrast. The colours are read across the side, just past the curve.
 */
function misfit(read: Reader, radius: number, border: number, reach: number): number {
  const along = Math.min(reach, Math.ceil(radius) + 1);
  const [outside, rim, inside] = [read(along, -1), read(along, 0), read(along, Math.ceil(border) + (border ? 0 : 1))];
  const far = read(-1, -1);
  const contrast = Math.max(levels(minus(rim, outside)), levels(minus(inside, outside)));
  if (contrast < 4) return Infinity;
  const cover = (depth: number): number => Math.max(0, Math.min(1, depth + 0.5));
  let [sum, count] = [0, 0];
  const visit = (u: number, v: number): void => {
    const [a, b] = [radius - u - 0.5, radius - v - 0.5];
    const depth = a > 0 && b > 0 ? radius - Math.hypot(a, b) : Math.min(u, v) + 0.5;
    // A shadow fades towards the tip of the corner.
    const beyond = plus(outside, minus(far, outside), Math.min(1, Math.max(0, (-depth + 0.5) / (radius * 0.41 + 1.5))));
    const expected = plus(
      plus(beyond, minus(border ? rim : inside, beyond), cover(depth)),
      minus(inside, rim),
      border ? cover(depth - border) : 0,
    );
    sum += Math.min(1, levels(minus(read(u, v), expected)) / contrast) ** 2;
    count++;
  };
  for (let step = 0; step <= radius * 0.3 + border + 1 && step < reach; step++) visit(step, step);
  for (let k = 0; k <= 8; k++) {
    const angle = (k * Math.PI) / 16;
    for (const out of [-1, 0, 1]) {
      const [u, v] = [Math.cos(angle), Math.sin(angle)].map((part) =>
        Math.floor(radius - (Math.max(radius, 1) - 0.5 + out) * part),
      );
      if (u >= 0 && v >= 0) visit(u, v);
    }
  }
  return sum / count;
}
