import type { Finding, Look } from '../../look/types.js';
import { grow, overlaps, snap, type Point } from '../../model/geometry.js';
import type { PageNode } from '../../model/snapshot.js';
import { parseColour } from '../../pixels/colour.js';
import { levels, median, minus, rgbAt, spotsIn, type Rgb } from '../../pixels/raster.js';
import { guessSize, restyle } from '../restyle.js';
import type { FixKind } from '../types.js';

const MAX_THICKNESS_PX = 32;

/** The thin box of one solid colour that a finding runs along. */
function barAt({ pair }: Look, { rect }: Finding): PageNode | undefined {
  return pair.snapshot.nodes.findLast(({ rect: { width, height }, visible, fill }) => {
    const [thickness, length] = [Math.min(width, height), Math.max(width, height)];
    const along = (width > height ? rect.width : rect.height) >= length * 0.6;
    const isThin = thickness <= MAX_THICKNESS_PX && length >= thickness * 4;
    return isThin && along && parseColour(fill)?.alpha === 1 && overlaps(grow(visible, 2), rect);
  });
}

/** How many pixels of a colour the design has in a row, across the bar at one spot or just beside it. */
function runAt({ pair, limits }: Look, spot: Point, axis: 'x' | 'y', colour: Rgb): number {
  const holds = (by: number): boolean => {
    const { x, y }: Point = { ...spot, [axis]: spot[axis] + by };
    return levels(minus(rgbAt(pair.design, x, y), colour)) <= limits.pixels.levels * 2;
  };
  const nearestFirst = Array.from({ length: MAX_THICKNESS_PX + 1 }, (_, at) => (at % 2 ? -1 : 1) * ((at + 1) >> 1));
  const seed = nearestFirst.find(holds);
  if (seed === undefined) return 0;
  let [from, to] = [seed, seed];
  while (to - from < MAX_THICKNESS_PX * 2 && holds(from - 1)) from--;
  while (to - from < MAX_THICKNESS_PX * 2 && holds(to + 1)) to++;
  return to - from + 1;
}

/** A line that is drawn as a box, often a pseudo-element's, moves nothing when its thickness is wrong. */
export const bar: FixKind = {
  async *propose({ look, finding, lab }) {
    const node = ['extra', 'missing', 'shape'].includes(finding.type) && barAt(look, finding);
    const colour = node && parseColour(node.fill);
    if (!colour) return;
    const box = snap(node.visible);
    const [axis, property] = box.width > box.height ? (['y', 'height'] as const) : (['x', 'width'] as const);
    const { x, y } = finding.offset;
    const runs = spotsIn(box, 7).map((spot) => runAt(look, { x: spot.x + x, y: spot.y + y }, axis, colour.rgb));
    const thickness = median(runs.filter((run) => run > 0 && run <= MAX_THICKNESS_PX));
    if (!thickness || Math.abs(thickness - box[property]) < 1) return;
    const [from] = await lab.styles([[node.id, property]]);
    yield restyle(lab, guessSize(node.id, property, from, parseFloat(from) + thickness - box[property], 0.5));
  },
};
