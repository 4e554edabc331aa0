import { bottom, contains, grow, overlaps, right, shift, snap, type Point, type Rect } from '../model/geometry.js';
import type { PageNode } from '../model/snapshot.js';
import { identicalAt, levels, median, minus, rgbAt, type Raster } from '../pixels/raster.js';
import { bestRadius, misfit, type Reader } from '../pixels/corner.js';
import type { Finding, Located } from './types.js';

/** The square in one of a box's corners, which are counted clockwise from the top left. */
export function cornerOf(box: Rect, corner: number, size: number): Rect {
  return { x: corner % 3 ? right(box) - size : box.x, y: corner > 1 ? bottom(box) - size : box.y, width: size, height: size };
}

export function readerAt(raster: Raster, box: Rect, corner: number, offset: Point): Reader {
  const { x, y } = shift(cornerOf(box, corner, 1), offset);
  return (u, v) => rgbAt(raster, x + (corner % 3 ? -u : u), y + (corner > 1 ? -v : v));
}

/** Compares a box's corners, for which a pixel's leeway would hide most changes of radius. */
export function judgeCorners({ pair, limits, boxes, nodes }: Located, node: PageNode): Finding[] {
  const box = snap(node.rect);
  const sides = boxes.get(node.id) ?? [];
  const reach = Math.floor(Math.min(box.width, box.height) / 2);
  if (reach < 3 || !contains(grow(node.visible, 1), box) || pair.ignored.some((rect) => overlaps(rect, box))) return [];
  // A circle or a pill takes its radius from its size.
  if (Math.max(...(node.radii ?? [0])) >= reach && (sides[0] !== sides[2] || sides[1] !== sides[3])) return [];
  // A border that runs right around a box is blurred into its corners.
  const parent = nodes.get(node.parent);
  const isFramed = !!parent?.borders && !contains(grow(parent.rect, -Math.max(...parent.borders) - 1), node.rect);
  const wrong = [0, 1, 2, 3].flatMap((corner) => {
    const [east, south] = [corner === 1 || corner === 2, corner >= 2];
    const [dx, dy] = [sides[east ? 1 : 3], sides[south ? 2 : 0]];
    if (dx === undefined || dy === undefined) return [];
    const own = node.radii?.[corner] ?? 0;
    const size = Math.min(reach, Math.ceil(own) + 3);
    if (identicalAt(pair.page, pair.design, cornerOf(box, corner, size), { x: dx, y: dy })) return [];
    const [page, design] = [
      readerAt(pair.page, box, corner, { x: 0, y: 0 }),
      readerAt(pair.design, box, corner, { x: dx, y: dy }),
    ];
    const border = node.borders?.[south ? 2 : 0] ?? 0;
    const faint = levels(minus(page(size, 0), page(size, -1))) < (limits.level === 'lossy' ? 40 : 12);
    const leeway =
      limits.level === 'exact'
        ? 0.9
        : (limits.level === 'export' ? 1.9 : 2.9) +
          own * 0.12 +
          (limits.level === 'lossy' ? (faint ? 6 : node.content === 'picture' ? 3 : 0) : faint ? 2 : 0) +
          (Math.min(box.width, box.height) < 24 || isFramed ? 1 : 0);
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
