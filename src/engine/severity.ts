import { area, type Size } from '../model/geometry.js';
import type { Region, RegionKind } from '../model/report.js';

/** Content comes before layout, and layout before finish. */
const BASE: Record<RegionKind, number> = {
  missing: 0.45,
  extra: 0.42,
  text: 0.42,
  image: 0.36,
  typography: 0.26,
  size: 0.18,
  spacing: 0.16,
  colour: 0.1,
  shape: 0.1,
};

/** Scores a region from its kind, from how far off it is, from how much of the page it takes up, and from being seen first. */
export function severityOf(
  region: Pick<Region, 'kind' | 'colourDelta' | 'pixelCount' | 'y' | 'elements'>,
  offPx: number,
  viewport: Size,
): Pick<Region, 'score' | 'severity'> {
  const degree = region.kind === 'colour' ? Math.min(0.45, region.colourDelta * 3) : Math.min(0.3, offPx / 80);
  const extent =
    0.2 * Math.min(1, Math.sqrt((10 * region.pixelCount) / area(viewport))) +
    0.01 * Math.min(5, Math.max(0, region.elements.length - 1));
  const score =
    Math.round(Math.min(1, BASE[region.kind] + degree + extent + (region.y < viewport.height ? 0.04 : 0)) * 100) / 100;
  return { score, severity: score >= 0.5 ? 'high' : score >= 0.22 ? 'medium' : 'low' };
}
