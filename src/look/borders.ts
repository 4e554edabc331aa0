import { bottom, right, snap } from '../model/geometry.js';
import type { PageNode } from '../model/snapshot.js';
import { differsInChromaAlone, distance, LUMA, parseColour } from '../pixels/colour.js';
import { dot, levels, medianRgb, minus, rgbAt, type Raster, type Rgb } from '../pixels/raster.js';
import type { Finding, Located, Piece } from './types.js';

/** Compares a border's colour where its sides were found. A pixel's leeway would hide most of a thin line's difference. */
export function judgeBorder({ pair, limits, boxes }: Located, node: PageNode): Finding[] {
  if (!node.borders || !limits.pixels.soft) return [];
  const box = snap(node.rect);
  const offsets = boxes.get(node.id) ?? [];
  const wrong = node.borders.flatMap((width, side) => {
    const offset = offsets[side];
    if (
      !width ||
      offset === undefined ||
      (Math.min(box.width, box.height) < 2 * Math.max(...(node.radii ?? [0])) + 1 && Math.max(box.width, box.height) < 40)
    )
      return [];
    const level = side % 2 === 0;
    const across = (level ? offsets[3] : offsets[0]) ?? 0;
    /** The colour at a depth into the box, along the middle of the side. */
    const at = (raster: Raster, depth: number, moved: number): Rgb => {
      const position = [box.y + depth, right(box) - 1 - depth, bottom(box) - 1 - depth, box.x + depth][side] + offset * moved;
      const alongs = [0.42, 0.46, 0.5, 0.54, 0.58].map(
        (share) => Math.floor(level ? box.x + box.width * share : box.y + box.height * share) + across * moved,
      );
      return medianRgb(alongs.map((along) => (level ? rgbAt(raster, along, position) : rgbAt(raster, position, along))));
    };
    const middle = Math.floor(width / 2);
    const [page, design] = [at(pair.page, middle, 0), at(pair.design, middle, 1)];
    const apart = levels(minus(design, page));
    // The line must be as crisp as the page's: one that is spread over two pixels is paler without being wrong.
    const spill = Math.max(
      ...[-1, Math.ceil(width)].map((depth) => levels(minus(at(pair.design, depth, 1), at(pair.page, depth, 0)))),
    );
    const ringing = limits.pixels.ringing * 1.5 * levels(minus(page, at(pair.page, -1, 0)));
    const straight = (level ? box.width : box.height) * 0.4 > Math.max(...(node.radii ?? [0]));
    const noise = limits.pixels.levels + (limits.level === 'export' && straight && spill <= 1 ? Math.min(ringing, 4) : ringing);
    if (limits.level === 'lossy' && width < 4 && differsInChromaAlone(minus(design, page))) return [];
    return apart > noise && spill < apart / 4 && distance(page, design) > limits.colour ? { side, page, design, apart } : [];
  });
  if (!wrong.length) return [];
  const [{ page, design, apart }] = wrong;
  const weight = 10 + Math.sqrt(((box.width + box.height) * wrong.length * Math.min(64, apart)) / 128) * 8;
  const offset = { x: offsets[3] ?? 0, y: offsets[0] ?? 0 };
  return [
    {
      type: 'colour',
      part: 'border',
      node: node.id,
      rect: box,
      offset,
      weight,
      page,
      design,
      slack: limits.pixels.levels - 1,
      sides: wrong.map(({ side }) => side),
    },
  ];
}

/** The same for a rule or a bar, all of which lies within the leeway of its own edges. */
export function judgeSmallFill({ pair, limits }: Located, { kind, found, node, offset }: Piece): Finding[] {
  const box = snap(node.rect);
  const fill = parseColour(node.fill);
  const lossy = limits.level === 'lossy';
  if (kind !== 'box' || found !== 'closely' || limits.level === 'exact' || fill?.alpha !== 1) return [];
  if (Math.min(box.width, box.height) < (lossy ? 4 : 3)) return [];
  const [x, y] = [box.x + (box.width >> 1), box.y + (box.height >> 1)];
  const page = rgbAt(pair.page, x, y);
  const samples = [
    [0, 0],
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ].map(([dx, dy]) => rgbAt(pair.design, x + offset.x + dx, y + offset.y + dy));
  const design = medianRgb(samples);
  // Compression smears the hue of so small a shape, and leaves its brightness nearly alone.
  const between = (a: Rgb, b: Rgb): number => (lossy ? Math.abs(dot(minus(a, b), LUMA)) : levels(minus(a, b)));
  const noise = lossy ? 6 + 0.04 * between(page, rgbAt(pair.page, x, box.y - 2)) : 0;
  const solid = samples.every((one) => between(one, design) <= 1 + noise * 1.5);
  const apart = between(design, page);
  // Without compression, a larger difference shows in the pixels anyway.
  const inRange = apart > Math.max(noise, limits.pixels.levels) && (lossy || apart <= 20);
  if (!solid || !inRange || levels(minus(page, fill.rgb)) > 1 || distance(page, design) <= limits.colour) return [];
  return [
    {
      type: 'colour',
      part: 'fill',
      node: node.id,
      rect: box,
      offset,
      weight: 10 + Math.sqrt(box.width * box.height * apart),
      page,
      design,
      slack: lossy ? levels(minus(design, page)) / 2 : 2,
    },
  ];
}
