import { contains, grow, union, whole, type Rect } from '../model/geometry.js';
import type { PageNode } from '../model/snapshot.js';
import { lineage } from './lineage.js';
import { judgePicture } from './pictures.js';
import { paintsBox } from './pieces.js';
import type { Finding, Located, Pair } from './types.js';

/** How far a box's shadow may reach. */
const SHADOW_PX = 60;

/**
 * Compares the page's background image where no content is. While content is out of place, the scan of pixels follows it, and so
 * tells nothing about what stays behind.
 */
export function judgeWallpaper(look: Located): Finding[] {
  const { pair, limits } = look;
  const node = pair.snapshot.nodes.findLast((one) => isWallpaper(one, pair));
  if (!node) return [];
  const under = lineage(look, node.id);
  const content = pair.snapshot.nodes.filter((one) => !under.includes(one) && (paintsBox(one) || (one.content ?? one.ink)));
  const covered = [stirredPart(look), ...content.map(({ visible }) => visible)].map((rect) => grow(rect, SHADOW_PX));
  return judgePicture(pair, { node, offset: { x: 0, y: 0 } }, limits, covered);
}

/** Whether a box has a background image that starts with the page and stays as it is, wherever the content goes. */
function isWallpaper({ backgroundImage, pinned, visible }: PageNode, { page, design }: Pair): boolean {
  if (backgroundImage !== 'url' || page.width !== design.width) return false;
  const covers = (height: number): boolean => contains(grow(visible, 1), { ...whole(page), height });
  return pinned ? covers(0) : page.height === design.height && covers(page.height);
}

/** The box around all that is out of place, where the page has it and where the design has. */
function stirredPart({ chains }: Located): Rect {
  return union(
    [...chains.x, ...chains.y].flatMap(({ gauge: { axis }, rect, offset }) =>
      offset ? [rect, { ...rect, [axis]: rect[axis] + offset }] : [],
    ),
  );
}
