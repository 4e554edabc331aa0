import { area, bottom, fromEdges, right, snap, type Rect } from '../model/geometry.js';
import { levels, minus, rgbAt, spotsIn, type Raster, type Rgb } from '../pixels/raster.js';
import { meanOf } from '../pixels/tint.js';
import { sidesFound } from './landmarks.js';
import type { Finding, Located } from './types.js';

const CELLS = 6;
/** In a box whose size is off by less than this share, each cell shows much the same part of a photo. */
const MAX_RESIZE = 0.05;
const MIN_SIDE_PX = 96;
/** More than another crop of the same photo changes its mean colour by. */
const TONE_LEVELS = 10;

/** The mean colours of a photo's parts, in the page and in the design, where its box has nearly but not quite the design's size. */
export function resizedCells(look: Located, id: number): [Rgb[], Rgb[]] | undefined {
  const node = look.nodes.get(id);
  if (node?.backgroundImage !== 'url' || sidesFound(look, id) < 4) return undefined;
  const [top = 0, end = 0, foot = 0, start = 0] = look.boxes.get(id) ?? [];
  const here = snap(node.visible);
  const changes = [Math.abs(end - start), Math.abs(foot - top)];
  const isNear = changes[0] <= here.width * MAX_RESIZE && changes[1] <= here.height * MAX_RESIZE;
  if (!isNear || Math.max(...changes) <= look.limits.position || Math.min(here.width, here.height) < MIN_SIDE_PX)
    return undefined;
  const there = fromEdges(here.x + start, here.y + top, right(here) + end, bottom(here) + foot);
  return [cellsOf(look.pair.page, here), cellsOf(look.pair.design, there)];
}

/** A photo in a box of another size cannot be laid over the design's, but still shows another tone or subject. */
export function judgeResizedPhoto(look: Located, id: number): Finding[] {
  const [cells, node] = [resizedCells(look, id), look.nodes.get(id)];
  const apart = cells ? levels(minus(meanOf(cells[0]), meanOf(cells[1]))) : 0;
  if (!node || apart <= Math.max(TONE_LEVELS, look.limits.pixels.levels)) return [];
  const weight = Math.sqrt(area(node.visible)) * (Math.min(64, apart) / 8);
  return [{ type: 'image', node: id, rect: snap(node.visible), offset: { x: 0, y: 0 }, weight }];
}

function cellsOf(raster: Raster, { x, y, width, height }: Rect): Rgb[] {
  const size = { width: width / CELLS, height: height / CELLS };
  return Array.from({ length: CELLS * CELLS }, (_, at) => {
    const cell = { ...size, x: x + (at % CELLS) * size.width, y: y + Math.floor(at / CELLS) * size.height };
    return meanOf(spotsIn(cell, 10).map((spot) => rgbAt(raster, spot.x, spot.y)));
  });
}
