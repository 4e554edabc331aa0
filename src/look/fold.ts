import { area, bottom, contains, gap, grow, intersect, overlaps, shift, snap, union, type Rect } from '../model/geometry.js';
import type { PageNode } from '../model/snapshot.js';
import { busyness, LEFTOVER, unpaintedLine } from './classify.js';
import { holdersOf, lineage } from './lineage.js';
import { isSure } from './locate.js';
import { isBackdrop } from './pieces.js';
import type { Finding, FindingOf, Located } from './types.js';

/** While content is out of place, stray pixels come and go with every move, so they count for only this much. */
export const LEFTOVER_SHARE = 0.25;
/** About twenty wrong pixels, at that share. */
const SPECK_WEIGHT = 12;

/** Drops the findings that others explain, and turns a step with content in its gap into that missing or extra content. */
export function fold(look: Located, all: Finding[], leftover: Set<Finding>): Finding[] {
  const steps = all.filter((finding) => finding.type === 'step');
  const changed = all.filter((finding) => finding.type === 'glyphs');
  const corners = all.filter((finding) => finding.type === 'corner');
  const outlined = all.flatMap((one) =>
    one.type === 'colour' && one.part === 'border' && !leftover.has(one) ? (look.nodes.get(one.node) ?? []) : [],
  );
  const wrapped = look.pieces.filter((piece) => piece.words).map((piece) => textRoom(look, piece.node.id, piece.rect));
  const rooms = [
    ...wrapped,
    ...changed.map((one) => textRoom(look, one.node, one.piece.rect)),
    ...all.filter((one) => one.type === 'image' && !leftover.has(one)).map((one) => grow(one.rect, 8)),
  ];
  const stretched = holdersOf(look, steps);
  const resized = new Set(
    steps.flatMap(({ before, after }) => [before, after].flatMap((mark) => (mark?.gauge.kind === 'box' ? mark.node : []))),
  );

  const thickened = new Set(
    steps.flatMap(({ before, after }) =>
      before?.node === after.node && [before, after].every(({ gauge }) => gauge.kind === 'box') ? after.node : [],
    ),
  );

  const kept = all.filter((one) => {
    if (one.type === 'step' || one.type === 'glyphs') return true;
    const node = look.nodes.get(one.node);
    // An image or a gradient is drawn anew in a box of another size.
    const backdrop = lineage(look, one.node).find((other) => other.backgroundImage ?? (other.content === 'picture' || undefined));
    if (
      (one.type === 'image' || (node?.backgroundImage === 'url' && leftover.has(one) && one.type !== 'colour')) &&
      backdrop &&
      stretched.has(backdrop.id) &&
      node?.content !== 'icon'
    )
      return false;
    if (one.type === 'colour' && one.part === 'border' && thickened.has(one.node)) return false;
    if (!leftover.has(one)) return true;
    if (
      backdrop &&
      stretched.has(backdrop.id) &&
      one.weight < (10 + Math.sqrt(area(one.rect) / 8) * 8) * (one.type === 'colour' ? 1 : LEFTOVER_SHARE)
    )
      return false;
    if (
      outlined.some((other) => (one.type === 'colour' ? one.node === other.id && one.part === 'border' : onRim(other, one.rect)))
    )
      return false;
    if (corners.some((other) => other.node === one.node && (one.type !== 'colour' || one.weight < other.weight))) return false;
    if (!LEFTOVER.has(one.type)) return true;
    if (rooms.some((room) => area(intersect(room, one.rect)) >= area(one.rect) * 0.7)) return false;
    if (corners.some((other) => contains(grow(other.rect, 12), one.rect))) return false;
    return ![...resized].some((id) => onRim(look.nodes.get(id), one.rect));
  });
  return foldBlocks(look, mergeNeighbours(kept));
}

/** Where the design's version of a line may be: anywhere along its block, a line up or down. */
function textRoom(look: Located, node: number, line: Rect): Rect {
  const block = lineage(look, node).find((other) => other.rect.width >= line.width - 3)?.rect ?? line;
  return grow({ ...line, x: block.x, width: block.width }, line.height * 2, line.height * 1.6);
}

/** Whether a cluster is no more than the outline or the shadow of a box. */
function onRim(node: PageNode | undefined, rect: Rect): boolean {
  if (!node) return false;
  const inner = grow(node.rect, -4 - Math.max(...(node.radii ?? [0]), ...(node.borders ?? [])));
  return (
    contains(grow(node.rect, node.shadow ? 60 : 24), rect) &&
    (!contains(inner, rect) || area(inner) === 0) &&
    (Math.min(rect.width / node.rect.width, rect.height / node.rect.height) > 0.7 || !overlaps(inner, rect))
  );
}

/** Letters and lines of one missing block arrive as separate clusters. */
function mergeNeighbours(findings: Finding[]): Finding[] {
  const merged: Finding[] = [];
  for (const finding of findings) {
    let one = finding;
    while (one.type === 'missing' || one.type === 'extra') {
      const { type, rect } = one;
      const at = merged.findIndex((other) => other.type === type && gap(other.rect, rect) <= 20);
      if (at < 0) break;
      const [other] = merged.splice(at, 1);
      one = {
        ...(area(other.rect) > area(rect) ? other : one),
        rect: union([other.rect, rect]),
        weight: Math.hypot(other.weight, one.weight),
      };
    }
    merged.push(one);
  }
  return merged;
}

function foldBlocks(look: Located, findings: Finding[]): Finding[] {
  const gone = new Set<Finding>();
  const added: Finding[] = [];
  const steps = findings.filter((one): one is FindingOf<'step'> => one.type === 'step');
  const absorb = (block: Rect, sign: number, room?: number): FindingOf<'step'>[] =>
    steps.filter(({ axis, step, before, after }) => {
      const [start, size] = axis === 'y' ? [block.y, block.height] : [block.x, block.width];
      const between = (before?.position ?? 0) <= start + size + 2 && after.position >= start - Math.abs(step) - 8;
      const beside = [before, after].some(
        (mark) =>
          mark &&
          gap(mark.rect, block) < 120 + size &&
          (axis === 'y' || (mark.rect.y < bottom(block) && block.y < bottom(mark.rect))),
      );
      // A block brings its margins with it.
      return (
        between &&
        beside &&
        step * sign >= size * 0.5 &&
        step * sign <= size + (room ?? size * 2 + Math.min(64, Math.max(block.width, block.height)))
      );
    });

  for (const node of absentNodes(look)) {
    const inside = findings.filter((one) => one.type !== 'step' && contains(grow(node.visible, 6), one.rect));
    const pushed = absorb(node.rect, -1);
    const [{ offset } = { offset: { x: 0, y: 0 } }] = inside;
    const rect = snap(node.visible);
    const blank = inside.every(
      (one) => busyness(look.pair.design, shift(snap(one.rect), one.offset)) <= look.limits.pixels.levels * 2,
    );
    const unpainted = inside.length && !pushed.length ? unpaintedLine(look, node, inside) : undefined;
    if (!inside.length || !(blank || pushed.length || unpainted)) continue;
    for (const one of [...inside, ...pushed]) gone.add(one);
    const base = { node: node.id, rect, offset, weight: inside.reduce((sum, one) => sum + one.weight, 0) };
    const piece = blank ? undefined : inside.find((one) => one.type === 'glyphs')?.piece;
    added.push(unpainted ? { ...base, ...unpainted } : { ...base, type: 'extra', piece });
  }
  for (const one of findings) {
    // A speck may be no more than what moved content leaves behind, so it explains a step only of its own size.
    const room = one.weight < SPECK_WEIGHT ? 2 : undefined;
    const pushed = one.type === 'missing' || one.type === 'extra' ? absorb(one.rect, one.type === 'missing' ? 1 : -1, room) : [];
    for (const step of pushed) gone.add(step);
    const isLine = one.type === 'extra' && Math.min(one.rect.width, one.rect.height) <= 8;
    if ((one.type === 'missing' || isLine) && pushed.length) one.pushes = pushed[0];
    // Other words have another width, which moves whatever shares their line.
    if (one.type !== 'glyphs') continue;
    const row = grow(one.piece.rect, look.pair.page.width, 0);
    for (const step of steps)
      if (
        step.axis === 'x' &&
        // A word alone may as well be in another font, which is only ruled out by how little it has moved.
        (one.words ?? Math.abs(step.step) < 1.5) &&
        [step.before, step.after].every((mark) => !mark || mark.node === one.node || overlaps(grow(mark.rect, 1), row))
      )
        gone.add(step);
  }
  // Where pushed content ends, the chain steps back by as much.
  for (const step of steps.filter((one) => gone.has(one))) {
    const back = steps.slice(steps.indexOf(step) + 1).find((one) => one.axis === step.axis);
    if (back && Math.abs(back.step + step.step) <= 1.5) gone.add(back);
  }
  return [...findings.filter((one) => !gone.has(one)), ...added];
}

/** The largest nodes of which nothing at all was found in the design. */
function absentNodes(look: Located): PageNode[] {
  const present = new Set<number>();
  const keep = (id: number): void => {
    for (let node = look.nodes.get(id); node && !present.has(node.id); node = look.nodes.get(node.parent)) present.add(node.id);
  };
  for (const piece of look.pieces) if (isSure(piece) || piece.words) keep(piece.node.id);
  for (const node of look.nodes.values()) if (isBackdrop(node, look.pair.snapshot)) keep(node.id);
  for (const [id, sides] of look.boxes)
    if (
      sides[0] !== undefined &&
      sides[2] !== undefined &&
      Math.abs(sides[0] - sides[2]) < (look.nodes.get(id)?.rect.height ?? 0) * 0.7
    )
      keep(id);
  return look.pair.snapshot.nodes.filter(
    (node) => !present.has(node.id) && present.has(node.parent) && !node.approximate && area(node.visible) > 0,
  );
}
