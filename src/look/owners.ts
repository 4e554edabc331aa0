import { bottom, contains, grow, right, snap, type Point, type Rect } from '../model/geometry.js';
import type { PageNode } from '../model/snapshot.js';
import type { Cluster } from '../pixels/clusters.js';
import { parseColour } from '../pixels/colour.js';
import { levels, minus, type Rgb } from '../pixels/raster.js';
import { lineage } from './lineage.js';
import type { Located, Part } from './types.js';

export type Sample = Cluster['samples'][number] & { page: Rgb; design: Rgb };

interface Painter {
  node: PageNode;
  fill?: ReturnType<typeof parseColour>;
  box: Rect;
}

export function sideAt({ rect, borders, radii }: PageNode, { x, y }: Point): number {
  if (!borders) return -1;
  const box = snap(rect);
  const depths = [y - box.y, right(box) - 1 - x, bottom(box) - 1 - y, x - box.x];
  const radius = Math.max(...(radii ?? [0]));
  const [u, v] = [radius - 0.5 - Math.min(depths[1], depths[3]), radius - 0.5 - Math.min(depths[0], depths[2])];
  const side = depths.indexOf(Math.min(...depths));
  if (u > 0 && v > 0)
    return borders[side] && Math.abs(radius - Math.hypot(u, v) - borders[side] / 2) < borders[side] / 2 + 0.7 ? side : -1;
  return depths.findIndex((depth, at) => depth < borders[at]);
}

/** Document order is not always paint order: a fixed bar comes before the image that it lies on. */
export function ownerOf(look: Located, painters: Painter[], sample: Sample): ReturnType<typeof lastPainterOf> {
  const owner = lastPainterOf(painters, sample);
  const node = owner?.part === 'fill' ? owner.node : undefined;
  if (!node || (parseColour(node.fill)?.alpha === 1 && !node.backgroundImage && !node.content)) return owner;
  const above = painters.find(
    ({ node: other, fill, box }) =>
      other.floats &&
      fill?.alpha === 1 &&
      contains(box, { ...sample, width: 1, height: 1 }) &&
      !levels(minus(fill.rgb, sample.page)),
  );
  return above && !lineage(look, node.id).includes(above.node) ? { node: above.node, part: 'fill' } : owner;
}

function lastPainterOf(painters: Painter[], sample: Sample): { node: PageNode; part: Part } | undefined {
  const dot = { x: sample.x, y: sample.y, width: 1, height: 1 };
  const shows = (css: string | undefined): boolean => levels(minus(parseColour(css)?.rgb ?? [999, 0, 0], sample.page)) <= 3;
  let fallback: PageNode | undefined;
  for (const { node, fill, box } of painters) {
    if (node.outline && contains(grow(box, 8), dot) && shows(node.outline)) return { node, part: 'outline' };
    if (!contains(box, dot)) continue;
    // A pseudo-element in the flow is somewhere in its host, so only its colour can tell.
    if (node.approximate) {
      if (shows(node.fill)) return { node, part: 'fill' };
      if (node.borderColours?.some(shows)) return { node, part: 'border' };
      continue;
    }
    const side = sideAt(node, sample);
    if (side >= 0 && parseColour(node.borderColours?.[side])?.alpha) return { node, part: 'border' };
    // A small background image is an icon, and mostly lets through what is behind it.
    const isIcon = node.backgroundImage === 'url' && !fill && Math.max(box.width, box.height) <= 64;
    const behind = (other: Painter): boolean =>
      other.node !== node && contains(other.box, dot) && (shows(other.node.fill) || !!other.node.borderColours?.some(shows));
    if (isIcon && painters.some(behind)) continue;
    if ((node.content && node.content !== 'field' && !shows(node.fill) && node.content !== 'icon') || node.backgroundImage)
      return { node, part: 'fill' };
    // An opaque fill must really show there.
    if (fill && (fill.alpha < 1 || node.opacity || shows(node.fill))) return { node, part: 'fill' };
    if (fill) fallback ??= node;
  }
  return fallback && { node: fallback, part: 'fill' };
}
