import { right, union, type Rect } from '../../model/geometry.js';
import { isSeen, reachBeyond, SLACK_PX, type Box, type Finding, type Survey } from './survey.js';

/** What makes the page scroll sideways, and text that is cut off or spills out of its box. */
export function overflows(page: Survey): Finding[] {
  const widening = pageWideners(page);
  const named = new Set(widening.map(({ element }) => element));
  const spills = [...page.boxes.values()].flatMap((box) =>
    named.has(box.element) ? [] : (cutText(box) ?? spiltText(box) ?? []),
  );
  return [...widening, ...spills];
}

/** The outermost boxes that reach past the viewport, the furthest first. Their contents merely come along. */
export function pageWideners({ boxes, width, excess, rightToLeft }: Survey): Finding[] {
  if (excess <= SLACK_PX) return [];
  const past = (rect: Rect): number => (rightToLeft ? -rect.x : right(rect) - width);
  const found: Finding[] = [];
  const visit = (box: Box): void => {
    const clipsOwnText = box.clip.width < width + excess;
    const rect = union([box.rect, ...(clipsOwnText ? [] : box.lines)]);
    const free = !box.contained || (box.position === 'absolute' && past(box.clip) > SLACK_PX);
    if (free && rect.height > 0 && past(rect) > SLACK_PX && past(rect) <= excess + SLACK_PX) {
      const problem = `reaches ${Math.round(past(rect))}px past the viewport, so the page scrolls sideways`;
      found.push({ element: box.element, rect, problem });
    } else box.children.forEach(visit);
  };
  const root = boxes.get(document.documentElement);
  if (root) visit(root);
  if (found.length || !root) return found.sort((a, b) => past(b.rect) - past(a.rect));

  // A pseudo-element has no box of its own to find, but shows in its owner's scroll width.
  const owner = [...boxes.values()].findLast(
    (box) => !box.contained && box.excess > 0 && Math.abs(past(box.rect) + box.excess - excess) <= SLACK_PX,
  );
  const { element, rect } = owner ?? root;
  return [{ element, rect, problem: `holds something that reaches ${excess}px past the viewport, so the page scrolls sideways` }];
}

function cutText({ element, rect, visible, lines, clip, sliding, truncated }: Box): Finding | undefined {
  if (sliding || truncated) return undefined;
  const isField = visible && element.matches('input, select, textarea');
  const cut = (isField ? [rect] : lines).find((line) => isSeen(line, clip) && reachBeyond(line, clip) > 2 * SLACK_PX);
  return (
    cut && { element, rect: cut, problem: `has ${Math.round(reachBeyond(cut, clip))}px ${isField ? '' : 'of its text '}cut off` }
  );
}

/** Only a box whose edges show can be seen to leak, and only text that the flow put there is meant to stay inside. */
function spiltText(box: Box): Finding | undefined {
  const lines = box.lines.filter((line) => isSeen(line, box.clip) && reachBeyond(line, box.clip) <= SLACK_PX);
  if (!lines.length) return undefined;
  let frame = box;
  while ((!frame.painted || frame.inline) && !frame.placed && frame.layer !== frame && frame.parent) frame = frame.parent;
  if (!frame.painted || frame.layer === frame || frame.element.matches('html, body')) return undefined;

  const rect = union(lines);
  const reach = Math.max(reachBeyond(rect, frame.rect), rect.y + rect.height - frame.rect.y - frame.rect.height);
  if (reach <= 2 * SLACK_PX || !isSeen(rect, frame.rect)) return undefined;
  const problem = `has text that spills ${Math.round(reach)}px out of`;
  return frame === box
    ? { element: box.element, rect, problem: `${problem} its box` }
    : { element: box.element, other: frame.element, rect, problem };
}
