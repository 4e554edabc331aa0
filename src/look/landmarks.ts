import { bottom, contains, grow, right, shift, snap, whole, type Point, type Rect } from '../model/geometry.js';
import type { Axis, Gauge } from '../model/live.js';
import type { Font, PageNode, Word } from '../model/snapshot.js';
import { findSide, type Edge } from './edges.js';
import { lineage } from './lineage.js';
import { isPlaced, isSure } from './locate.js';
import { paintsBox } from './pieces.js';
import type { Chains, Landmark, Look, Pair, Piece } from './types.js';

const AXES = ['x', 'y'] as const;
type Marks = Partial<Record<Axis, Landmark[]>>;

/** Strings everything that was found into one chain per axis: a box's near sides, what it holds, then its far sides. */
export function landmarksOf(pair: Pair, pieces: Piece[], changed: Set<Piece>, exact: boolean): Pick<Look, 'chains' | 'boxes'> {
  const { nodes, fonts } = pair.snapshot;
  const chains: Chains = { x: [], y: [] };
  const boxes: Look['boxes'] = new Map();
  const placed = pieces.filter(isPlaced);
  const last = subtreeEnds(nodes);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const open: { id: number; far: Marks }[] = [];
  const push = (marks: Marks): void => AXES.forEach((axis) => chains[axis].push(...(marks[axis] ?? [])));
  const closeUntil = (id: number): void => {
    while (open.length && open.at(-1)?.id !== id) push(open.pop()?.far ?? {});
  };

  let next = 0;
  nodes.forEach((node, order) => {
    closeUntil(node.parent);
    let far: Marks = {};
    if (paintsBox(node) && !isDot(node)) {
      let end = next;
      while (
        placed[end] &&
        placed[end].order < last[order] + 1 &&
        (placed[end].order <= last[order] || contains(grow(node.rect, 4), placed[end].rect))
      )
        end++;
      const inside = end > next ? [placed[next], placed[end - 1]] : [];
      const previous = { x: chains.x.at(-1)?.offset ?? 0, y: chains.y.at(-1)?.offset ?? 0 };
      const sides = boxSides(
        pair,
        node,
        inside,
        previous,
        placed[end]?.offset ?? { x: 0, y: pair.design.height - pair.page.height },
      );
      boxes.set(node.id, sides.offsets);
      if (inside[0]?.kind === 'picture' && inside[0].node === node) placeBySides(inside[0], sides.offsets);
      // An edge that runs along an unseen side is that of some other box.
      const blends = !isRule(node) && blendsIn(node, lineage({ nodes: byId }, node.parent));
      const seen = (marks: Marks, [y, x]: number[]): Marks =>
        blends ? { y: node.borders?.[y] ? marks.y : [], x: node.borders?.[x] ? marks.x : [] } : marks;
      push(seen(sides.near, [0, 3]));
      far = seen(sides.far, [2, 1]);
    }
    open.push({ id: node.id, far });
    for (; placed[next]?.order < order + 1; next++) {
      const piece = placed[next];
      if (piece.line) closeUntil(piece.node.id);
      const marks = pieceMarks(piece, changed.has(piece), exact, fonts);
      push(piece.kind === 'picture' ? whereUnstretched(marks, boxes.get(piece.node.id) ?? []) : marks);
    }
  });
  closeUntil(-1);
  for (const axis of AXES) {
    const size = axis === 'x' ? 'width' : 'height';
    const offset = pair.design[size] - pair.page[size];
    const rect = { ...whole(pair.page), [axis]: pair.page[size], [size]: 0 };
    chains[axis].push({
      gauge: { axis, kind: 'extent' },
      node: nodes[0]?.id ?? 0,
      rect,
      position: pair.page[size],
      offset,
      snaps: true,
    });
  }
  return { chains, boxes };
}

/** How many sides of a node's box were found in the design. */
export function sidesFound({ boxes }: Pick<Look, 'boxes'>, id: number): number {
  return boxes.get(id)?.filter((side) => side !== undefined).length ?? 0;
}

/** Whether a box shows only where it has a border, as it has no fill or that of the box which it lies in. */
function blendsIn(node: PageNode, ancestors: PageNode[]): boolean {
  if (node.shadow ?? node.backgroundImage ?? node.content ?? node.clips ?? node.floats) return false;
  const ground = ancestors.find(({ fill, backgroundImage }) => fill ?? backgroundImage);
  if (!node.fill || !ground) return !node.fill;
  return node.fill === ground.fill && node.fill.startsWith('rgb(') && !ground.backgroundImage && contains(ground.rect, node.rect);
}

/** Whether a box is all border, so that its ends show without one of their own. */
function isRule({ rect, borders: [top, end, foot, start] = [0, 0, 0, 0] }: PageNode): boolean {
  return rect.height <= top + foot || rect.width <= start + end;
}

/** A smooth picture fits for some way around its place, which its sides give exactly. */
function placeBySides(piece: Piece, [top, end, foot, start]: (number | undefined)[]): void {
  const agreed = (near: number | undefined, far: number | undefined, own: number): number =>
    near !== undefined && near === far && Math.abs(near - own) <= 12 ? near : own;
  piece.offset = { x: agreed(start, end, piece.offset.x), y: agreed(top, foot, piece.offset.y) };
}

/** In a box of another size a picture may be stretched, cropped or held to one side, so only the box's sides tell its place. */
function whereUnstretched({ x, y }: Marks, [top, end, foot, start]: (number | undefined)[]): Marks {
  const keepsSize = (near = 0, far = near): boolean => near === far;
  return { x: keepsSize(start, end) ? x : [], y: keepsSize(top, foot) ? y : [] };
}

/** A dot has no straight side to speak of, so it is only looked for as a whole. */
function isDot({ rect }: PageNode): boolean {
  return Math.max(rect.width, rect.height) < 10;
}

/** For each node, the place in document order of its last descendant. */
function subtreeEnds(nodes: PageNode[]): number[] {
  const orders = new Map(nodes.map((node, order) => [node.id, order]));
  const ends = nodes.map((_, order) => order);
  for (let order = nodes.length - 1; order > 0; order--) {
    const parent = orders.get(nodes[order].parent) ?? 0;
    ends[parent] = Math.max(ends[parent], ends[order]);
  }
  return ends;
}

/** Text that is all but in place may have been drawn with either baseline, so it gets the benefit of the doubt. */
function withoutLift(offset: number, liftPx: number): number {
  return offset - (Math.abs(offset) < 2 ? Math.max(0, Math.min(offset, liftPx)) : liftPx);
}

function pieceMarks(piece: Piece, changed: boolean, exact: boolean, fonts: Font[]): Marks {
  const { node, line, shape } = piece;
  const offset = shape && isSure(piece) ? shape.offset : piece.offset;
  const each = (make: (axis: Axis) => Landmark[]): Marks => ({ x: make('x'), y: make('y') });
  const wordMark = (axis: Axis, word: Word, at: Point): Landmark => {
    const gauge: Gauge = { axis, kind: 'word', range: word.range };
    return {
      gauge,
      node: node.id,
      rect: piece.words ? word.rect : piece.rect,
      position: word.rect[axis],
      offset: axis === 'y' && line ? withoutLift(at.y, fonts[line.font].liftPx ?? 0) : at[axis],
      snaps: axis === 'y',
    };
  };
  const { words } = piece;
  if (words) {
    const starts = words.filter((one, at) => !at || Math.abs(one.offset.y - words[at - 1].offset.y) > 2);
    // A word that follows other words than in the design says nothing about where its line starts.
    const inLine = starts.length > 1 || starts[0].word === line?.words[0];
    return each((axis) => (axis === 'y' || inLine ? starts.map((one) => wordMark(axis, one.word, one.offset)) : []));
  }
  // Text in another font shows which row it is on, but not where it starts.
  if (line && changed && !isSure(piece)) return exact ? {} : { y: [wordMark('y', line.words[0], offset)] };
  if (line) return each((axis) => (axis === 'x' && changed ? [] : [wordMark(axis, line.words[0], offset)]));
  // An icon that has moved onto something else looks changed, but keeps its width.
  const strayed = piece.kind === 'icon' && Math.abs(shape?.drift ?? 1) < 0.3 && Math.hypot(piece.offset.x, piece.offset.y) > 3;
  if (!isSure(piece) || (changed && !strayed) || (piece.kind === 'box' && !(isDot(node) && piece.found === 'identical')))
    return {};
  return each((axis) => {
    // A field's text starts at its padding, but stands at half height where it is one line.
    const field = node.content === 'field';
    const starts = field && (axis === 'x' || node.name.startsWith('textarea'));
    const gauge: Gauge = { axis, kind: 'box', node: node.id, side: starts ? 'start' : 'middle', padded: field };
    // Whole pixels are added, so that it rounds as the box's own place does.
    const into = starts ? piece.rect[axis] - node.rect[axis] : (axis === 'x' ? node.rect.width : node.rect.height) / 2;
    const snaps = piece.kind === 'box' || axis === 'y' || /^(img|svg)\b/.test(node.name);
    return [{ gauge, node: node.id, rect: node.rect, position: node.rect[axis] + Math.round(into), offset: offset[axis], snaps }];
  });
}

function boxSides(
  pair: Pair,
  node: PageNode,
  inside: Piece[],
  previous: Point,
  following: Point,
): { near: Marks; far: Marks; offsets: (number | undefined)[] } {
  const { rect, borders = [0, 0, 0, 0], radii = [0] } = node;
  const [painted, visible] = [snap(rect), snap(node.visible)];
  const offsets: (number | undefined)[] = [];
  const [near, far]: Marks[] = [{}, {}];
  const [first = previous, last = first] = inside.map((piece) => piece.offset);
  const held = inside
    .filter((piece) => piece.kind === 'text' && isSure(piece) && contains(grow(rect, 1), piece.rect))
    .map((piece) => shift(piece.rect, piece.offset));

  const side = (axis: Axis, index: number, end: boolean, across: number, priors: number[]): Landmark[] => {
    const at = (box: Rect): number => (axis === 'x' ? (end ? right(box) : box.x) : end ? bottom(box) : box.y);
    if (at(painted) !== at(visible)) return [];
    const [from, length] = axis === 'x' ? [visible.y, visible.height] : [visible.x, visible.width];
    // A box that is shorter in the design is read only where both have it.
    const shrunk = axis === 'x' ? Math.max(0, (offsets[0] ?? 0) - (offsets[2] ?? offsets[0] ?? 0)) / 2 : 0;
    const margin = Math.max(0, Math.min(Math.max(...radii, ...borders) + shrunk, length / 2 - (shrunk ? 1 : 2)));
    const inset = borders[index] * (end ? -1 : 1);
    const edgeAt = (by: number): Edge => {
      const position = at(painted) + Math.round(by);
      // A line's box has room above and below its glyphs, but none at its ends.
      const give = axis === 'y' ? 3 : -1;
      const range: Edge['range'] = end
        ? [Math.max(...held.map(at)) - position - give - 2, Infinity]
        : [-Infinity, Math.min(...held.map(at)) - position + give + 2];
      return {
        axis,
        position,
        start: from + margin,
        end: from + length - margin,
        range,
        curves: by !== 0 && Math.max(...radii) * 2 >= length,
        round: Math.min(...radii) * 2 >= Math.max(rect.width, rect.height) - 1,
      };
    };
    const lineOf = ({ position }: Edge): Rect => ({ ...visible, [axis]: position, [axis === 'x' ? 'width' : 'height']: 0 });
    const edges = (inset ? [0, inset] : [0]).map(edgeAt);
    const shown = edges.map((edge) => (pair.ignored.some((other) => contains(grow(other, 1), lineOf(edge))) ? undefined : edge));
    const found = findSide(pair, shown, across, priors);
    const outermost = found[0] ?? found[1];
    if (outermost !== undefined) offsets[index] = outermost;
    const marks = found.flatMap((offset, inner): Landmark[] => {
      if (offset === undefined) return [];
      const gauge: Gauge = { axis, kind: 'box', node: node.id, side: end ? 'end' : 'start', inner: !!inner };
      return [{ gauge, node: node.id, rect: lineOf(edges[inner]), position: at(rect) + inner * inset, offset, snaps: true }];
    });
    return end ? marks.reverse() : marks;
  };
  near.y = side('y', 0, false, Math.round(first.x), [first.y, previous.y]);
  far.y = side('y', 2, true, Math.round(first.x), [inside.length ? last.y : (offsets[0] ?? last.y), following.y]);
  const across = Math.round(offsets[0] === undefined ? first.y : (offsets[0] + (offsets[2] ?? offsets[0])) / 2);
  near.x = side('x', 3, false, across, [first.x, previous.x, 0]);
  far.x = side('x', 1, true, across, [offsets[3] ?? last.x, last.x, following.x, 0]);
  return { near, far, offsets };
}
