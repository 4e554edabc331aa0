import { bottom, fromEdges, intersect, right, type Rect } from '../../model/geometry.js';
import { isSeen, SLACK_PX, type Box, type Finding, type Survey } from './survey.js';

/** Something that nothing else should touch. */
interface Piece {
  box: Box;
  rect: Rect;
  kind: 'text' | 'atom' | 'spill' | 'cover';
}

/** A header pinned to the top is at most this tall. Anything taller is a dialog or a drawer. */
const MAX_HEADER_PX = 300;

/**
 * For each width: text on text, a box that outgrows its parent onto a neighbour, and a badge or pinned header that covers
 * text. The last counts only where it covers none at another width, since a dropdown or a caption covers things on purpose.
 */
export function overlaps(surveys: Survey[]): Finding[][] {
  const collisions = surveys.map((page) => collide(piecesOf(page)));
  const covering = collisions.map((pairs) => new Set(pairs.flatMap(([a]) => (a.kind === 'cover' ? [a.box.element] : []))));
  const isClearSomewhere = (element: Element): boolean =>
    surveys.some(({ boxes }, at) => boxes.get(element)?.shown && !covering[at].has(element));

  return collisions.map((pairs) =>
    pairs
      .filter(([a]) => a.kind !== 'cover' || isClearSomewhere(a.box.element))
      .map(([a, b]) => ({ element: a.box.element, other: b.box.element, rect: intersect(a.rect, b.rect), problem: 'overlaps' })),
  );
}

function piecesOf({ boxes }: Survey): Piece[] {
  return [...boxes.values()].flatMap((box) => {
    // What is hidden from screen readers is ornament, such as a watermark or a large quotation mark.
    if (!box.shown || !box.visible || box.element.closest('[aria-hidden="true"]')) return [];
    const pieces = box.lines.map((rect): Piece => ({ box, rect, kind: 'text' }));
    if (box.atomic && !box.placed) pieces.push({ box, rect: box.rect, kind: 'atom' });
    if (isCover(box)) pieces.push({ box, rect: box.rect, kind: 'cover' });
    pieces.push(...spillsOf(box).map((rect): Piece => ({ box, rect, kind: 'spill' })));
    return pieces.flatMap((piece) => (isSeen(piece.rect, box.clip) ? [{ ...piece, rect: intersect(piece.rect, box.clip) }] : []));
  });
}

function isCover(box: Box): boolean {
  if (box.layer !== box || !box.painted || !hasText(box)) return false;
  return box.position === 'absolute' || (box.position === 'fixed' && box.rect.y <= 0 && box.rect.height <= MAX_HEADER_PX);
}

function hasText(box: Box): boolean {
  return box.lines.length > 0 || box.children.some(hasText);
}

/** The parts of a solid box that stick out to either side of its parent. */
function spillsOf({ rect, parent, atomic, painted, placed, inline }: Box): Rect[] {
  if (!parent || parent.inline || placed || !(atomic || (painted && !inline))) return [];
  return [
    fromEdges(rect.x, rect.y, Math.min(parent.rect.x, right(rect)), bottom(rect)),
    fromEdges(Math.max(right(parent.rect), rect.x), rect.y, right(rect), bottom(rect)),
  ];
}

/** A sweep down the page, so that each piece meets only those level with it. The offender comes first in each pair. */
function collide(pieces: Piece[]): [Piece, Piece][] {
  const pairs: [Piece, Piece][] = [];
  let level: Piece[] = [];
  for (const piece of pieces.sort((a, b) => a.rect.y - b.rect.y)) {
    level = level.filter(({ rect }) => bottom(rect) > piece.rect.y);
    for (const other of level) {
      const { width, height } = intersect(piece.rect, other.rect);
      if (width <= 2 * SLACK_PX || height <= SLACK_PX) continue;
      if (offends(other, piece)) pairs.push([other, piece]);
      else if (offends(piece, other)) pairs.push([piece, other]);
    }
    level.push(piece);
  }
  return pairs;
}

function offends({ box, kind }: Piece, victim: Piece): boolean {
  const [a, b] = [box.element, victim.box.element];
  if (kind === 'cover') return victim.kind === 'text' && !isInside(victim.box, box) && victim.box.layer?.position !== 'fixed';
  if (box.layer !== victim.box.layer || a === b) return false;
  if (kind === 'spill') return (victim.kind === 'text' || victim.kind === 'atom') && !isInside(victim.box, box);
  // The same words twice in one place make a shadow or an outline.
  return kind === 'text' && victim.kind === 'text' && a.textContent?.trim() !== b.textContent?.trim();
}

function isInside(box: Box | undefined, outer: Box): boolean {
  return !!box && (box === outer || isInside(box.parent, outer));
}
