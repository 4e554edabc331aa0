import { fromEdges, shift, whole, type Rect, type Size } from '../model/geometry.js';
import type { PageFacts, Sides } from '../model/snapshot.js';
import type { Raster } from '../pixels/raster.js';

/** A design taller than this is a scrolling page's, and says nothing about the viewport. */
export const MAX_SCREEN_HEIGHT_PX = 1400;
const EXPORT_SCALES = [1, 2, 3, 4, 1.5, 0.5, 0.75];
const COMMON_WIDTHS = new Set([
  320, 360, 375, 390, 393, 402, 412, 414, 428, 430, 440, 768, 834, 1024, 1280, 1366, 1440, 1512, 1536, 1600, 1728, 1920,
]);

export function scaleInName(name: string): number | undefined {
  const match = /@(\d+(?:[.,]\d+)?)x(?:\.\w+)?(?:$|\?)/i.exec(name);
  return Number(match?.[1].replace(',', '.')) || undefined;
}

/** The scales at which a page's design of this width may have been exported, likeliest first. */
export function pageScales(designWidth: number, viewportWidth: number): number[] {
  const fitting = EXPORT_SCALES.filter((scale) => Math.abs(designWidth - viewportWidth * scale) < 1);
  if (fitting[0] === 1) return [1];
  const common = [1, 2, 3].filter((scale) => COMMON_WIDTHS.has(designWidth / scale));
  // Figma shrinks a frame that is too large to render, to any width.
  const shrunk = designWidth < viewportWidth ? [designWidth / viewportWidth] : [];
  const rest = designWidth > 2200 ? [2, 1, 3] : [1, ...shrunk, 2];
  const [whole, fractional] = [fitting.filter(Number.isInteger), fitting.filter((scale) => !Number.isInteger(scale))];
  return [...new Set([...whole, ...common.slice(0, 1), ...fractional, ...common, ...rest])].filter(
    (scale) => scale === 1 || designWidth / scale >= 240,
  );
}

/** The export scale at which a design comes nearest to an element's size, with or without room for its shadow. */
export function elementScale(design: Size, element: Size, [top, right, bottom, left]: Sides<number>): number {
  const misfit = (scale: number): number => {
    const off = (have: number, low: number, high: number): number => Math.max(0, Math.log(low / have), Math.log(have / high));
    const [x, y] = [
      off(design.width / scale, element.width, element.width + left + right),
      off(design.height / scale, element.height, element.height + top + bottom),
    ];
    // A fractional scale is rare, so it must fit all but exactly: a wrong size must not pass for one.
    return Number.isInteger(scale) ? Math.min(x, y) + Math.max(x, y) / 4 : Math.max(x, y) < 0.015 ? 0.001 : Infinity;
  };
  const best = EXPORT_SCALES.reduce((a, b) => (misfit(b) < misfit(a) ? b : a));
  return misfit(best) < 0.15 ? best : 1;
}

/** The part of an element's design that is the element, where a screenshot was rounded outwards or an export has a margin for
 * the shadow. */
export function elementPart(design: Raster, { area: element, enclosing, shadowReach }: PageFacts): Rect {
  const [top, right, bottom, left] = shadowReach;
  if (design.width === enclosing.width && design.height === enclosing.height)
    return shift(element, { x: -enclosing.x, y: -enclosing.y });
  const [extraX, extraY] = [design.width - element.width, design.height - element.height];
  if (extraX <= 0 && extraY <= 0) return whole(design);
  const solid = solidBounds(design);
  const nearer =
    Math.abs(solid.width - element.width) + Math.abs(solid.height - element.height) < Math.abs(extraX) + Math.abs(extraY);
  if (nearer) return solid;
  if (
    extraX < 0 ||
    extraY < 0 ||
    extraX > left + right + 1 ||
    extraY > top + bottom + 1 ||
    (!extraX && left + right > 1) ||
    (!extraY && top + bottom > 1)
  )
    return whole(design);
  const before = (extra: number, near: number, far: number): number => Math.round((extra * near) / (near + far || 1));
  return { x: before(extraX, left, right), y: before(extraY, top, bottom), width: element.width, height: element.height };
}

function solidBounds({ data, width, height }: Raster): Rect {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, at = 3; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      if (data[at] < 250) continue;
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
    }
  }
  return fromEdges(left, top, right, bottom);
}
