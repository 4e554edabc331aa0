import { area, grow, intersect, overlaps, snap, union, whole, type Rect } from '../model/geometry.js';
import type { PageNode, Snapshot } from '../model/snapshot.js';
import { inkBounds, PALE_INK } from '../pixels/ink.js';
import type { Raster } from '../pixels/raster.js';
import type { Pair, Piece } from './types.js';

/** A box up to this size with nothing in it is looked for as a whole; larger ones only by their sides. */
const SMALL_BOX_PX = 160;
/** How much of a picture is enough to find it. */
const PICTURE_SAMPLE_PX = 200;
const BACKDROP_AREA = 100 * 100;

export function paintsBox(node: PageNode): boolean {
  // A box that paints nothing still shows its corners, where it cuts them off what it holds.
  if (node.clips && node.radii && !node.content) return true;
  return (
    !node.approximate &&
    !!(node.fill ?? node.borders ?? node.shadow ?? node.backgroundImage ?? (node.content === 'picture' || undefined))
  );
}

/** A large drawing with text on it. */
export function isBackdrop({ content, visible }: PageNode, { lines }: Snapshot): boolean {
  return content === 'icon' && area(visible) > BACKDROP_AREA && lines.some((line) => overlaps(line.rect, visible));
}

/** Splits the page into what it paints, in document order. */
export function piecesOf({ snapshot, page, ignored }: Pair): Piece[] {
  const nodes = new Map(snapshot.nodes.map((node) => [node.id, node]));
  const filled = new Set([...snapshot.nodes.map((node) => node.parent), ...snapshot.lines.map((line) => line.node)]);
  const pieces: Piece[] = [];
  const add = (piece: Pick<Piece, 'kind' | 'node' | 'line' | 'order'>, box: Rect): void => {
    // A piece that the edge cuts keeps clear of it, so that it can still be found a little further out.
    const rect = intersect(snap(box), grow(whole(page), piece.line ? -2 : 0, 0));
    if (rect.width < 3 || rect.height < 3 || ignored.some((other) => overlaps(other, grow(rect, -1)))) return;
    pieces.push({ ...piece, rect, offset: { x: 0, y: 0 }, found: 'no' });
  };
  snapshot.nodes.forEach((node, order) => {
    const { visible, content } = node;
    const host = nodes.get(node.parent);
    // A backdrop is left to the scan of pixels, which would otherwise pass over all that lies on it.
    if (area(visible) === 0 || isBackdrop(node, snapshot)) return;
    if (content === 'field') add({ kind: 'icon', node, order }, writtenPart(page, node));
    else if (content === 'icon' && node.fill && node.name.includes('::')) add({ kind: 'icon', node, order }, fieldInterior(node));
    else if (content === 'icon' && node.approximate && host && paintsBox(host))
      add({ kind: 'icon', node, order }, writtenPart(page, host));
    else if (content === 'icon')
      add({ kind: 'icon', node, order }, intersect(grow(visible, 1), drawnPart(snapshot.nodes, order)));
    else if (content) add({ kind: 'picture', node, order }, middle(visible));
    else if (paintsBox(node) && !filled.has(node.id) && Math.max(visible.width, visible.height) <= SMALL_BOX_PX)
      add({ kind: 'box', node, order }, grow(visible, 2));
  });
  for (const line of snapshot.lines) {
    const node = nodes.get(line.node);
    const rect = grow(line.rect, 1, 0);
    if (!node) continue;
    // A line that a mask cuts through is compared word by word.
    const parts = ignored.some((other) => overlaps(other, rect))
      ? line.words.map((word) => ({ ...line, words: [word], rect: intersect(word.rect, rect) }))
      : [line];
    for (const part of parts) add({ kind: 'text', node, line: part, order: line.after + 0.5 }, grow(part.rect, 1, 0));
  }
  return pieces.sort((a, b) => a.order - b.order);
}

/** The box around an SVG's shapes and their strokes, which keeps what stands beside the icon out of its patch. */
function drawnPart(nodes: PageNode[], order: number): Rect {
  const shapes: Rect[] = [];
  for (let at = order + 1; nodes[at]?.approximate && !nodes[at].name.includes('::'); at++)
    if (nodes[at].ink ?? nodes[at].stroke) shapes.push(nodes[at].rect);
  return grow(shapes.length ? union(shapes) : nodes[order].visible, 3);
}

function middle(rect: Rect): Rect {
  const inset = (side: number): number => -Math.max(side * 0.15, (side - PICTURE_SAMPLE_PX) / 2);
  return grow(rect, inset(rect.width), inset(rect.height));
}

/** Where a field or a badge shows its text: inside its border and corners, and on the first line of a tall one. */
function fieldInterior({ visible, borders, radii }: PageNode): Rect {
  const inner = grow(visible, -Math.max(...(borders ?? [0])) - 1 - Math.max(...(radii ?? [0])) * 0.3);
  return { ...inner, height: Math.min(inner.height, 56) };
}

/** The part of a field or a button that holds its text, which its padding moves about. */
function writtenPart(page: Raster, node: PageNode): Rect {
  const [, end, , start] = node.insets ?? [0, 0, 0, 0];
  const room = intersect(snap(fieldInterior(node)), whole(page));
  // Icons are laid over a field's padding.
  const content = intersect(room, snap({ ...node.rect, x: node.rect.x + start - 1, width: node.rect.width - start - end + 2 }));
  const ink = area(content) > 0 && inkBounds(page, content, content, undefined, PALE_INK);
  return ink ? intersect(grow(ink, 4), room) : room;
}

/** The piece that pixels cannot tell apart from others: the same words in the same font, or the same kind of icon. */
export function lookalikeKey({ line, node }: Piece): string {
  return line ? `${line.font} ${line.words.map((word) => word.text).join(' ')}` : node.name;
}
