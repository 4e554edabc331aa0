import { bottom, right } from '../../model/geometry.js';
import { SLACK_PX, type Box, type Finding, type Survey } from './survey.js';

/** A larger step between neighbours looks meant. */
const MAX_SLIP_PX = 32;

interface Pair {
  box: Box;
  before: Box;
  stacked: boolean;
  /** 0 where they line up. */
  slipPx: number;
}

/** For each width: neighbours of one kind that line up at another width, and here just fail to. */
export function misalignments(surveys: Survey[]): Finding[][] {
  const pairs = surveys.map(pairsOf);
  const linesUpElsewhere = ({ box, before, stacked }: Pair): boolean =>
    pairs.some((others) => {
      const other = others.get(box.element);
      // A row may be staggered on purpose though the column that it folds into is straight.
      return other?.before.element === before.element && other.slipPx === 0 && (stacked || !other.stacked);
    });

  return pairs.map((all) => {
    const slipped = [...all.values()].filter((pair) => pair.slipPx > 0 && pair.slipPx <= MAX_SLIP_PX && linesUpElsewhere(pair));
    const blamed = new Set<Box>();
    return slipped.flatMap(({ box, before, slipPx }) => {
      // One stray element is out of line with both of its neighbours. The first of a run is the stray where the rest agree.
      if (blamed.has(before)) return [];
      const siblings = box.parent?.children ?? [];
      const next = siblings[siblings.indexOf(box) + 1];
      const firstStrays = !all.has(before.element) && next && all.get(next.element)?.slipPx === 0;
      const [stray, other] = firstStrays ? [before, box] : [box, before];
      blamed.add(stray);
      const problem = `is ${Math.round(slipPx)}px out of line with`;
      return [{ element: stray.element, other: other.element, rect: stray.rect, problem }];
    });
  });
}

function pairsOf({ boxes, rightToLeft }: Survey): Map<Element, Pair> {
  const pairs = new Map<Element, Pair>();
  for (const parent of boxes.values()) {
    const blocks = parent.children.filter(({ shown, inline, position }) => shown && !inline && !/absolute|fixed/.test(position));
    blocks.slice(1).forEach((box, at) => {
      const before = blocks[at];
      if (!areAlike(box.element, before.element)) return;
      const [a, b] = [before.rect, box.rect];
      const stacked = b.y >= bottom(a) - SLACK_PX;
      // Narrow items above one another are a row that has wrapped, and land where they may.
      if (stacked && Math.min(a.width, b.width) < parent.rect.width * 0.6) return;
      const sides = rightToLeft ? [right(a) - right(b), a.x - b.x] : [a.x - b.x, right(a) - right(b)];
      const [near, far] = stacked ? sides : [a.y - b.y, bottom(a) - bottom(b)];
      if (!stacked && parent.alignsLow) return;
      const slipPx = slip(near, far);
      pairs.set(box.element, { box, before, stacked, slipPx });
    });
  }
  return pairs;
}

function areAlike(a: Element, b: Element): boolean {
  return a.localName === b.localName && a.classList[0] === b.classList[0];
}

/**
 * The step between two boxes' near edges, or 0 where they line up. An indent or a stray margin leaves the far edges level,
 * so those count only for boxes of clearly different sizes.
 */
function slip(near: number, far: number): number {
  const offsets = [near, (near + far) / 2, ...(Math.abs(near - far) > MAX_SLIP_PX ? [far] : [])];
  return offsets.some((offset) => Math.abs(offset) <= SLACK_PX) ? 0 : Math.abs(near);
}
