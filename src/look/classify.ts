import {
  area,
  bottom,
  contains,
  gap,
  grow,
  intersect,
  overlaps,
  right,
  shift,
  snap,
  union,
  whole,
  type Point,
  type Rect,
} from '../model/geometry.js';
import type { PageNode } from '../model/snapshot.js';
import type { Cluster } from '../pixels/clusters.js';
import { differsInChromaAlone, distance, parseColour } from '../pixels/colour.js';
import { levels, medianRgb, minus, plus, rgbAt, type Raster, type Rgb } from '../pixels/raster.js';
import { sideAt, type Sample } from './owners.js';
import { paintsBox } from './pieces.js';
import type { Finding, FindingOf, Located, Part } from './types.js';

/** The findings that stray pixels give, where they are not one colour. */
export const LEFTOVER = new Set<Finding['type']>(['missing', 'extra', 'shape', 'image', 'shadow']);

/** How much a patch of an image varies, in levels. */
export function busyness(raster: Raster, rect: Rect): number {
  const colours: Rgb[] = [];
  const step = Math.max(1, Math.sqrt(area(rect) / 400));
  for (let y = rect.y; y < bottom(rect); y += step)
    for (let x = rect.x; x < right(rect); x += step) colours.push(rgbAt(raster, Math.floor(x), Math.floor(y)));
  const middle = medianRgb(colours);
  return colours.map((colour) => levels(minus(colour, middle))).sort((a, b) => a - b)[Math.floor(colours.length * 0.97)] ?? 0;
}

/** Says how the pixels that one node paints differ. */
export function classify(
  look: Located,
  nearby: PageNode[],
  node: PageNode,
  part: Part,
  samples: Sample[],
  cluster: Cluster,
): Finding[] {
  const { limits, pair } = look;
  const share = samples.length / cluster.samples.length;
  const rect =
    share > 0.9
      ? cluster.rect
      : intersect(grow(union(samples.map(({ x, y }) => ({ x, y, width: 1, height: 1 }))), 3), cluster.rect);
  const pixelCount = cluster.pixelCount * share;
  const deltas = samples.map((sample) => minus(sample.design, sample.page));
  const delta = medianRgb(deltas);
  const strength = deltas.reduce((sum, one) => sum + Math.min(64, levels(one)), 0) / deltas.length / 64;
  const base = { node: node.id, rect, offset: samples[0].offset, weight: 10 + Math.sqrt(pixelCount * strength) * 8 };
  const page = medianRgb(samples.map((sample) => sample.page));
  const even =
    deltas.filter((one) => levels(minus(one, delta)) <= 2 + limits.pixels.levels + levels(delta) / 4).length >=
    deltas.length * 0.55;
  if (even && distance(page, plus(page, delta)) <= limits.colour) return [];
  if (limits.level === 'lossy' && pixelCount < Math.max(rect.width, rect.height) * 4 && differsInChromaAlone(delta)) return [];
  // A photo behind the content was resampled, which leaves specks.
  if (limits.level !== 'exact' && node.backgroundImage === 'url' && pixelCount * strength < 12) return [];
  const slack = limits.level === 'exact' ? 1 : limits.level === 'export' ? 2 : 4;
  const recoloured = (owner: PageNode, more = {}): Finding[] => [
    { ...base, node: owner.id, type: 'colour', part, page, design: plus(page, delta), slack, ...more },
  ];

  // Smoothing spreads what lies around a round border onto its own pixels.
  const spills = !contains(grow(snap(node.rect), 1), cluster.rect) && share < 0.5;
  if (part === 'border' && node.radii && spills && levels(delta) < 40) return [];
  const { width, height } = node.visible;
  // A round border differs unevenly; but so does a wrong radius, which leaves the long sides alone.
  const along = even
    ? Math.max(rect.width / width, rect.height / height)
    : width > height
      ? rect.width / width
      : rect.height / height;
  if (part === 'border' && (even || node.radii) && along > 0.5) {
    const sides = [0, 1, 2, 3].filter((side) => samples.filter((sample) => sideAt(node, sample) === side).length > 1);
    return recoloured(node, { sides });
  }
  const isPicture = node.content === 'picture' || node.content === 'live';
  if (even && (part === 'outline' || (part === 'fill' && (!node.content || (node.fill && !isPicture))))) {
    const offset = samples[0].offset;
    const spans = ({ visible }: PageNode): boolean => Math.max(rect.width / visible.width, rect.height / visible.height) >= 0.25;
    const own = node.opacity || node.backgroundImage ? undefined : parseColour(node.fill);
    const shaded = own?.alpha === 1 && levels(minus(own.rgb, page)) > 8;
    // Children may cover most of a fill, so it is enough that all of the fill that shows is wrong.
    const mostlyWrong =
      !shaded && spans(node)
        ? (wrongShare(look, node, page, offset) ?? 1) > 0.66
        : own?.alpha === 1 && (wrongShare(look, node, own.rgb, offset) ?? 0) > 0.95;
    const ownWrong = part === 'outline' || !!node.approximate || mostlyWrong;
    // An empty layer over a photo is there to tint it.
    const veil = node.backgroundImage === 'url' && nearby.find((other) => isVeil(other, node));
    const isPhoto = node.backgroundImage === 'url' && !node.fill && !node.gradient;
    if (ownWrong) return isPhoto && !veil ? [{ ...base, type: 'image' }] : recoloured(veil || node);
    const bare = nearby.filter(
      (other) =>
        !other.fill &&
        !other.approximate &&
        other.parent >= 0 &&
        area(other.visible) > 60 &&
        contains(grow(rect, 2), other.visible),
    );
    const unfilled = bare
      .slice(0, 40)
      .filter((other) => (wrongShare(look, other, page, offset) ?? 1) > 0.85 && isOutlined(look, other, offset));
    const outermost = unfilled.filter((other) => !unfilled.some((outer) => outer.id === other.parent));
    const explains = outermost.reduce((sum, other) => sum + area(other.visible), 0) > pixelCount * 0.6;
    if (explains)
      return outermost.flatMap((other) =>
        recoloured(other, { rect: snap(other.visible), weight: base.weight / Math.sqrt(outermost.length) }),
      );
  }
  if (isPicture) return [{ ...base, type: 'image' }];

  const caster = nearby.findLast(
    (other) => !other.approximate && (other.shadow ?? other.fill ?? other.borders) && other !== node && hugs(rect, other.rect),
  );
  const outside = caster ? samples.filter(({ x, y }) => !contains(caster.rect, { x, y, width: 1, height: 1 })).length : 0;
  if (caster && part === 'fill' && outside > samples.length * 0.2 && levels(delta) < 70)
    return [{ ...base, node: caster.id, type: 'shadow' }];
  const holder = nearby.findLast((other) => !other.approximate && contains(grow(other.visible, 2), rect)) ?? node;
  const surround = grow(rect, 2);
  const [here, there] = [
    busyness(pair.page, surround),
    busyness(pair.design, { ...surround, x: surround.x + base.offset.x, y: surround.y + base.offset.y }),
  ];
  // Text in the colour of its background cannot be found by its shapes, and only seems to be missing.
  const hidden = here <= 2 && there > 2 && pair.snapshot.lines.find((line) => contains(grow(line.rect, 3), rect));
  if (hidden) {
    const { design } = samples.reduce((a, b) => (levels(minus(b.design, page)) > levels(minus(a.design, page)) ? b : a));
    return [{ ...base, node: hidden.node, type: 'colour', part: 'ink', page, design, slack: 16 }];
  }
  // A rule that the design draws otherwise is not missing.
  const isRule = Math.min(node.rect.width, node.rect.height) <= 4 && paintsBox(node) && here > 2;
  if (isRule) return [{ ...base, type: 'shape' }];
  if (cluster.unclaimed || here < there / 3 || (here <= 2 && there <= 2)) return [{ ...base, node: holder.id, type: 'missing' }];
  if (there < here / 3) return [{ ...base, node: holder.id, type: 'extra' }];
  return [{ ...base, node: node.backgroundImage ? node.id : holder.id, type: node.backgroundImage ? 'image' : 'shape' }];
}

/** A line or a dot that paints nothing cannot be extra. Where the design has paint all along it, it lacks its background. */
export function unpaintedLine(
  { pair, limits }: Located,
  node: PageNode,
  inside: Finding[],
): Pick<FindingOf<'colour'>, 'type' | 'part' | 'page' | 'design' | 'slack'> | undefined {
  const box = snap(node.visible);
  const spans = ({ type, rect, node: id }: Finding): boolean =>
    LEFTOVER.has(type) && id === node.id && (rect.width >= box.width || rect.height >= box.height);
  if (paintsBox(node) || Math.min(box.width, box.height) > 8 || !inside.every(spans)) return undefined;
  const [{ rect, offset }] = inside;
  const { x, y, width, height } = snap(rect);
  const [u, v] = [x + (width >> 1), y + (height >> 1)];
  const [page, design] = [rgbAt(pair.page, u, v), rgbAt(pair.design, u + offset.x, v + offset.y)];
  return { type: 'colour', part: 'fill', page, design, slack: limits.pixels.levels };
}

function isVeil(layer: PageNode, { id, rect }: PageNode): boolean {
  const empty = layer.name.includes('::') && !layer.approximate && !paintsBox(layer) && !layer.ink;
  return empty && layer.parent === id && contains(grow(layer.rect, 1), rect);
}

/** Whether a cluster runs along a side of a box. */
function hugs(cluster: Rect, box: Rect): boolean {
  const along = (size: 'width' | 'height'): boolean => cluster[size] > box[size] * 0.6 && cluster[size] < box[size] + 130;
  return gap(cluster, box) <= 2 && (along('width') || along('height')) && contains(grow(box, 80), cluster);
}

/** Of the points in a node that show a colour in the page, the share that the design paints otherwise. */
function wrongShare({ pair, limits }: Located, node: PageNode, colour: Rgb, offset: Point): number | undefined {
  const box = node.parent < 0 ? whole(pair.page) : snap(node.visible);
  const covered = pair.snapshot.nodes
    .filter((other) => other.fill && area(other.visible) < area(box) * 0.95 && overlaps(box, other.visible))
    .map((other) => other.visible);
  let [kept, wrong] = [0, 0];
  for (let k = 0; k < 300; k++) {
    const point = {
      x: Math.floor(box.x + box.width * ((k * 0.618034) % 1)),
      y: Math.floor(box.y + (box.height * k) / 300),
      width: 1,
      height: 1,
    };
    const shown = rgbAt(pair.page, point.x, point.y);
    if (levels(minus(shown, colour)) > 3 || covered.some((other) => contains(other, point))) continue;
    if (levels(minus(shown, rgbAt(pair.design, point.x + offset.x, point.y + offset.y))) > limits.pixels.levels) wrong++;
    else kept++;
  }
  return wrong + kept ? wrong / (wrong + kept) : undefined;
}

/** Whether the design's colour changes at a node's top and foot, as it would if the node had a background there. */
function isOutlined({ pair: { design } }: Located, node: PageNode, offset: Point): boolean {
  const box = shift(snap(node.visible), offset);
  const changes = (y: number): boolean =>
    y <= 1 ||
    y >= design.height - 1 ||
    [0.3, 0.5, 0.7].filter((share) => {
      const x = Math.round(box.x + box.width * share);
      return levels(minus(rgbAt(design, x, y - 2), rgbAt(design, x, y + 1))) > 2;
    }).length >= 2;
  return changes(box.y) && changes(bottom(box));
}
