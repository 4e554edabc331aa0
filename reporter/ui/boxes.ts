import { grow, shift, union, type Rect } from '../../src/model/geometry.js';
import type { Region } from '../../src/model/report.js';

export const IMAGE_LABELS = { expected: 'Design', actual: 'Page', patched: 'After fix' };
export type Side = keyof typeof IMAGE_LABELS;

const PADDING_PX = 12;
/** A gap can be judged only with what lies beyond it. */
const SHIFT_PADDING_PX = 40;
/** The boxes of a shift this small share one window, so that it shows. Further apart, each crop follows its own box. */
const NEAR_PX = 48;
/** A corner would vanish in a crop of a large box, so it shows this much of the top left. */
const CORNER_PX = 96;

const isShift = (region: Region): boolean => region.kind === 'spacing' || region.kind === 'size';

function boxIn(side: Side, region: Region): Rect {
  return side === 'actual' ? region : (side === 'patched' && region.patchedBox) || region.designBox;
}

function elementsIn(side: Side, region: Region): Rect[] {
  const box = boxIn(side, region);
  if (region.elements.length < 2) return [box];
  return region.elements.map((element) => shift(element, { x: box.x - region.x, y: box.y - region.y }));
}

/** What to outline in one image: each element that shares the cause, unless the cause moves them by different amounts. */
export function outlinesIn(side: Side, region: Region): Rect[] {
  return isShift(region) ? [boxIn(side, region)] : elementsIn(side, region);
}

/** Windows of one size, one for each image, on the region's first element. */
export function cropWindows(sides: Side[], region: Region): Rect[] {
  const boxes = sides.map((side) => {
    const [box] = elementsIn(side, region);
    if (region.kind !== 'shape' || !region.summary.includes('radius')) return box;
    return { x: box.x, y: box.y, width: Math.min(box.width, 2 * CORNER_PX), height: Math.min(box.height, CORNER_PX) };
  });
  const near = boxes.every(({ x, y }) => Math.abs(x - boxes[0].x) <= NEAR_PX && Math.abs(y - boxes[0].y) <= NEAR_PX);
  const shown = boxes.map((box) => (isShift(region) ? grow(near ? union(boxes) : box, SHIFT_PADDING_PX) : grow(box, PADDING_PX)));
  const tallest = Math.max(...shown.map((box) => box.height));
  const width = Math.max(72, tallest * 0.8, ...shown.map((box) => box.width));
  const height = Math.max(tallest, width / 10);
  return shown.map((box) => ({ x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height }));
}
