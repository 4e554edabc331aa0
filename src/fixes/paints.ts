import { lineage } from '../look/lineage.js';
import type { FindingOf, Look } from '../look/types.js';
import { bottom, grow, right, snap, type Rect } from '../model/geometry.js';
import { SIDES, type PageNode } from '../model/snapshot.js';
import { parseColour, type Colour } from '../pixels/colour.js';
import { dot, levels, minus, rgbAt, spotsIn } from '../pixels/raster.js';
import type { Wish } from './restyle.js';

export interface Paint {
  node: PageNode;
  property: string;
  part: FindingOf<'colour'>['part'];
  css: string;
}

/** Every colour that a node paints, with the property that sets it. */
export function paintsOf(look: Look, node: PageNode): Paint[] {
  const shape = node.approximate && !node.name.includes('::');
  const svg = node.content === 'icon' && /^svg\b/.test(node.name);
  const paints: [string, Paint['part'], string | undefined][] = [
    [shape ? 'fill' : 'color', 'ink', svg ? undefined : node.ink],
    ['stroke', 'ink', node.stroke],
    ['background-color', 'fill', node.fill],
    ['outline-color', 'outline', node.outline],
    ...SIDES.map((side, at): [string, 'border', string | undefined] => [
      `border-${side}-color`,
      'border',
      node.borders?.[at] ? node.borderColours?.[at] : undefined,
    ]),
  ];
  return paints.flatMap(([property, part, css]) => (css && look.nodes.has(node.id) ? { node, property, part, css } : []));
}

/** The paint that a finding is about. An icon's is on one of its shapes, and an empty field's on its placeholder. */
export function paintAt(look: Look, finding: FindingOf<'colour'>): Paint | undefined {
  const node = look.nodes.get(finding.node);
  if (!node) return undefined;
  if (finding.part === 'fill' && !node.fill) return { node, property: 'background-color', part: 'fill', css: 'transparent' };
  const inner =
    finding.part === 'ink' && node.content
      ? [...look.nodes.values()].filter((other) => other !== node && other.approximate && lineage(look, other.id).includes(node))
      : [];
  const side = finding.sides?.length ? SIDES[finding.sides[0]] : '';
  const paints = [...inner, node]
    .flatMap((one) => paintsOf(look, one))
    .filter(({ part, property }) => part === finding.part && property.includes(side));
  const apart = ({ css }: Paint): number => levels(minus(parseColour(css)?.rgb ?? finding.page, finding.page));
  return node.content === 'field' ? paints[0] : paints.sort((a, b) => apart(a) - apart(b))[0];
}

/** Everything else that is painted in this colour, and whether the design agrees with it. */
export function peersOf(look: Look, { page, design }: FindingOf<'colour'>, paint: Paint, current: Colour): Wish['peers'] {
  const wrong = new Set(
    look.findings.flatMap((one) => (one.type === 'colour' ? `${paintAt(look, one)?.node.id} ${one.part}` : [])),
  ).add(`${paint.node.id} ${paint.part}`);
  const sure = new Set(
    look.pieces
      .filter((piece) => piece.found === 'identical' || (piece.shape && (piece.ink?.cover ?? 0) > 40))
      .map((piece) => piece.node.id),
  );
  // Small text may be as wrong and yet within the limits, so ink that leans the same way does not vouch for its colour.
  const change = minus(design, page);
  for (const { node, ink } of look.pieces) if (ink && dot(ink.inkDelta, change) > dot(change, change) * 0.4) sure.delete(node.id);
  const inDoubt = new Set(look.findings.map(({ node }) => node));
  return [...look.nodes.values()]
    .flatMap((node) => paintsOf(look, node))
    .filter(({ css, property }) =>
      current.alpha ? parseColour(css)?.rgb.join() === current.rgb.join() : property === paint.property,
    )
    .map((peer) => {
      const { node, property, part } = peer;
      const seen = !inDoubt.has(node.id) && (part === 'ink' ? sure.has(node.id) : showsInBoth(look, peer, current));
      return [node.id, property, wrong.has(`${node.id} ${part}`) ? 1 : seen ? (look.limits.level === 'exact' ? -1 : -0.15) : 0];
    });
}

/** Whether a box's colour is to be seen in both images. A picture may cover it, or a table's line lie just outside its cell. */
function showsInBoth({ pair, boxes, limits }: Look, { node, part, property }: Paint, { rgb, alpha }: Colour): boolean {
  const sides = boxes.get(node.id) ?? [];
  if (!sides.length || alpha < 1 || node.opacity || part === 'outline') return sides.length > 0;
  const [top, end, foot, start] = sides;
  const [dx, dy] = [start ?? end ?? 0, top ?? foot ?? 0];
  const box = snap(node.visible);
  const edges: Rect[] = [
    { ...box, height: 0 },
    { ...box, x: right(box), width: 0 },
    { ...box, y: bottom(box), height: 0 },
    { ...box, width: 0 },
  ];
  const edge = edges[SIDES.findIndex((side) => property.includes(side))];
  return spotsIn(part === 'border' ? grow(edge, 1) : box, 8).some(({ x, y }) =>
    [rgbAt(pair.page, x, y), rgbAt(pair.design, x + dx, y + dy)].every((one) => levels(minus(one, rgb)) <= limits.pixels.levels),
  );
}
