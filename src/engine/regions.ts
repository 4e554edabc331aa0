import type { Look } from '../look/types.js';
import { area, grow, intersect, shift, snap, union, whole, type Point, type Rect, type Size } from '../model/geometry.js';
import type { DesignOptions } from '../model/options.js';
import type { Patch, Region, RegionKind } from '../model/report.js';
import { differenceIn } from '../pixels/metrics.js';
import { severityOf } from './severity.js';

const MAX_REGIONS = 50;

/** One cause, in the coordinates of the first capture. */
export interface Cause {
  kind: RegionKind;
  summary: string;
  rect: Rect;
  designRect: Rect;
  patchedRect?: Rect;
  /** How far off it is, where that is a distance. */
  offPx: number;
  /** Goes first, as the cause of the others. */
  leads?: boolean;
  elements: Region['elements'];
  notes: string[];
  source: Region['source'];
  patch?: Omit<Patch, 'regionId'>;
  paths?: number[];
}

export const NO_SOURCE: Region['source'] = { element: null, rules: [], confidence: 'low' };

export interface Regions {
  regions: Region[];
  omittedRegions: number;
  patches: Patch[];
  /** For each patch, what it reaches. */
  paths: number[][];
}

/** Measures and ranks the causes, worst first, and moves them into the page's coordinates. */
export function regionsOf(
  causes: Cause[],
  { pair, limits }: Look,
  origin: Point,
  viewport: Size,
  options: DesignOptions,
): Regions {
  const inPage = <T extends Rect>(rect: T): T => ({ ...rect, ...shift(snap(rect), origin) });
  const frame = union([whole(pair.page), whole(pair.design)]);
  const scored = causes.map((cause) => {
    const rect = intersect(snap(grow(cause.rect, cause.rect.width < 1 ? 1 : 0, cause.rect.height < 1 ? 1 : 0)), frame);
    const measured = {
      ...inPage(rect),
      kind: cause.kind,
      elements: cause.elements.slice(0, 20).map(inPage),
      ...differenceIn(pair.page, pair.design, rect, limits.pixels.levels),
    };
    return {
      cause,
      measured,
      ...(cause.leads
        ? ({ score: 1, severity: 'high' } as const)
        : severityOf({ ...measured, y: rect.y }, cause.offPx, viewport)),
    };
  });
  scored.sort((a, b) => b.score - a.score || a.measured.y - b.measured.y || a.measured.x - b.measured.x);
  // A patch is never dropped for the sake of a finding that has none.
  let room = MAX_REGIONS - scored.filter(({ cause }) => cause.patch).length;
  const shown = scored.filter(({ cause }) => cause.patch ?? room-- > 0).slice(0, MAX_REGIONS);
  const regions = shown.map(({ cause, measured, score, severity }, at): Region => {
    const designBox = inPage(cause.designRect);
    const moved = designBox.x !== measured.x || designBox.y !== measured.y;
    return {
      id: at + 1,
      ...measured,
      summary: cause.summary,
      severity,
      score,
      designBox,
      patchedBox: cause.patchedRect && inPage(cause.patchedRect),
      moved: moved ? { from: { x: designBox.x, y: designBox.y }, to: { x: measured.x, y: measured.y } } : undefined,
      figmaNode: layerAt(cause.designRect, options),
      notes: cause.notes,
      source: cause.source,
    };
  });
  const patched = shown.flatMap(({ cause: { patch, paths = [] } }, at) =>
    patch ? { patch: { ...patch, regionId: at + 1 }, paths } : [],
  );
  return {
    regions,
    omittedRegions: scored.length - shown.length,
    patches: patched.map(({ patch }) => patch),
    paths: patched.map(({ paths }) => paths),
  };
}

/** The layer that covers most of a box; of those that cover as much, the tightest. */
function layerAt(rect: Rect, { designContext }: DesignOptions): string | undefined {
  const cover = (layer: Rect): number => Math.round((10 * area(intersect(layer, rect))) / Math.max(1, area(rect)));
  return designContext?.nodes?.filter((layer) => cover(layer) > 0).sort((a, b) => cover(b) - cover(a) || area(a) - area(b))[0]
    ?.name;
}
