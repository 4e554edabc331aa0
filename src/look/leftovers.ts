import {
  area,
  bottom,
  contains,
  gap,
  grow,
  overlaps,
  right,
  shift,
  snap,
  union,
  type Point,
  type Rect,
} from '../model/geometry.js';
import { maskOf } from '../pixels/metrics.js';
import type { Cluster } from '../pixels/clusters.js';
import type { Raster } from '../pixels/raster.js';
import { TILE, unexplained } from '../pixels/residual.js';
import { busyness } from './classify.js';
import { isSure } from './locate.js';
import type { Located } from './types.js';

const STILL: Point[] = [{ x: 0, y: 0 }];
const negate = ({ x, y }: Point): Point => ({ x: -x, y: -y });

/**
 * The pixels that the pieces leave unaccounted for, in the page's coordinates. Where content has moved, each part is compared
 * at the offsets of what surrounds it, and the design is scanned too, for what the page does not have.
 */
export function leftovers(look: Located, displaced: boolean): Cluster[] {
  const { pair, limits, pieces } = look;
  const { page, design } = pair;
  const exact = limits.level === 'exact';
  const judged = pieces.filter((piece) => piece.kind === 'text' || (piece.kind === 'icon' && piece.ink));
  const margin = (rect: Rect): Rect => grow(rect, 1, 2);
  // A photo's detail depends on how it was resampled, so it is judged coarsely elsewhere.
  const photos =
    exact && !displaced
      ? []
      : pieces.filter((piece) => piece.kind === 'picture').map((piece) => ({ ...piece, rect: piece.node.visible }));
  const passed = [...judged, ...photos];
  const leeway = { ...limits.pixels, soft: limits.pixels.soft || displaced };
  const skip = maskOf(page, [...pair.ignored, ...passed.map((piece) => margin(piece.rect))]);
  const loose = limits.position > 2;
  if (!displaced && !loose) return unexplained(page, design, { offsetsAt: () => STILL, skip, leeway });

  const anchors = anchorsOf(look);
  const forward = offsetField(anchors);
  const backward = offsetField(
    anchors.map(({ rect, offsets }) => ({ rect: shift(rect, offsets[0]), offsets: offsets.map(negate) })),
  );
  const theirs = [
    ...pair.ignored.flatMap((rect) => forward(rect).map((offset) => shift(rect, offset))),
    ...passed.flatMap((piece) => (piece.words ?? []).map(({ word, offset }) => margin(shift(word.rect, offset)))),
    ...passed.map((piece) => margin(shift(piece.rect, piece.offset))),
  ];
  const missing = unexplained(design, page, { offsetsAt: backward, skip: maskOf(design, theirs), leeway }).map((cluster) => ({
    ...cluster,
    unclaimed: true,
    rect: shift(cluster.rect, cluster.samples[0].offset),
    samples: cluster.samples.map(({ x, y, offset }) => ({ x: x + offset.x, y: y + offset.y, offset: negate(offset) })),
  }));
  // Past the page's side there are no pixels, and those on its edge stand in for them.
  const isInPage = ({ rect }: Cluster): boolean => design.width > page.width || (right(rect) > 0 && rect.x < page.width);
  const extra = unexplained(page, design, { offsetsAt: forward, skip, leeway });
  return [
    ...extra,
    ...missing
      .filter(isInPage)
      .filter((one) => !extra.some((other) => overlaps(other.rect, one.rect) && other.pixelCount > one.pixelCount / 2)),
  ].filter((cluster) => !isVacated(look, cluster));
}

/** Whether one image is blank where the other has a piece that was found elsewhere, as when a label moves within its button. */
function isVacated({ pair, pieces, limits }: Located, { rect, samples: [{ offset }] }: Cluster): boolean {
  const there = shift(rect, offset);
  const moved = pieces.filter(
    (piece) => piece.kind !== 'box' && isSure(piece) && (piece.offset.x !== offset.x || piece.offset.y !== offset.y),
  );
  const isBlank = (raster: Raster, part: Rect): boolean => busyness(raster, part) <= limits.pixels.levels;
  return (
    (moved.some((piece) => contains(grow(piece.rect, 2), rect)) && isBlank(pair.design, there)) ||
    (moved.some((piece) => contains(grow(shift(piece.rect, piece.offset), 2), there)) && isBlank(pair.page, rect))
  );
}

interface Anchor {
  rect: Rect;
  offsets: Point[];
}

function anchorsOf({ pieces, boxes, nodes }: Located): Anchor[] {
  const anchors: Anchor[] = pieces
    .filter((piece) => piece.found !== 'no')
    .map(({ rect, offset }) => ({ rect, offsets: [offset] }));
  for (const [id, [top, end, foot, start]] of boxes) {
    const rect = nodes.get(id)?.visible;
    const known = (sides: (number | undefined)[]): number[] => [...new Set(sides.filter((side) => side !== undefined))];
    const [xs, ys] = [known([start, end]), known([top, foot])];
    if (rect && ys.length)
      anchors.push({ rect: snap(rect), offsets: ys.flatMap((y) => (xs.length ? xs : [0]).map((x) => ({ x, y }))) });
  }
  return anchors.sort((a, b) => area(a.rect) - area(b.rect));
}

/** How far a box's shadow may reach. */
const HALO_PX = 40;

/** For a tile, the offsets of the anchors on it, the smallest first, then of those near it, above it and below it. */
function offsetField(anchors: Anchor[]): (tile: Rect) => Point[] {
  const rows = new Map<number, Anchor[]>();
  for (const anchor of anchors) {
    for (let row = Math.floor((anchor.rect.y - HALO_PX) / TILE); row * TILE < bottom(anchor.rect) + HALO_PX; row++) {
      rows.getOrInsertComputed(row, () => []).push(anchor);
    }
  }
  const stops = anchors
    .flatMap(({ rect, offsets }) => [
      { y: rect.y, dy: offsets[0].y },
      { y: bottom(rect), dy: offsets[offsets.length - 1].y },
    ])
    .sort((a, b) => a.y - b.y);
  // Pieces in a row that moved as one, such as the words of a line or a run of dots, need only one anchor.
  for (const [row, list] of rows) rows.set(row, merged(list));
  let cached = { row: NaN, flow: STILL, alike: false };
  let last: { anchored: Anchor[]; offsets: Point[] } | undefined;
  return (tile) => {
    const row = Math.floor(tile.y / TILE);
    const near = rows.get(row) ?? [];
    if (cached.row !== row) {
      const below = stops.findIndex((stop) => stop.y > tile.y);
      const flow = distinct(
        [below < 0 ? stops.at(-1) : stops[below - 1], stops[below]].map((stop, at, both) => ({
          x: 0,
          y: stop?.dy ?? (at ? (both[0]?.dy ?? 0) : 0),
        })),
      );
      cached = { row, flow, alike: distinct([...flow, ...near.flatMap((anchor) => anchor.offsets)]).length === 1 };
      last = undefined;
    }
    if (cached.alike) return cached.flow;
    const around = near.filter(({ rect }) => rect.x - HALO_PX < right(tile) && tile.x < right(rect) + HALO_PX);
    const anchored = [...around.filter(({ rect }) => overlaps(rect, tile)), ...around];
    // Along a row, most tiles have the anchors of the one before.
    if (anchored.length !== last?.anchored.length || anchored.some((anchor, at) => anchor !== last?.anchored[at]))
      last = { anchored, offsets: distinct([...anchored.flatMap((anchor) => anchor.offsets), ...cached.flow]).slice(0, 10) };
    return last.offsets;
  };
}

function merged(anchors: Anchor[]): Anchor[] {
  const result: Anchor[] = [];
  for (const anchor of anchors) {
    const last = result.at(-1);
    const [{ x, y }] = anchor.offsets;
    const alike = last && last.offsets.length + anchor.offsets.length === 2 && last.offsets[0].x === x && last.offsets[0].y === y;
    if (alike && gap(last.rect, anchor.rect) <= TILE)
      result[result.length - 1] = { ...last, rect: union([last.rect, anchor.rect]) };
    else result.push(anchor);
  }
  return result;
}

function distinct(points: Point[]): Point[] {
  return [...new Map(points.map((point) => [point.x * 100_000 + point.y, point])).values()];
}
