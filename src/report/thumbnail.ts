import { intersect, whole, type Rect } from '../model/geometry.js';
import type { CheckResult } from '../model/report.js';

export const THUMBNAIL = { width: 384, height: 240 };

/** The part of the page image that a thumbnail shows: the surroundings of the worst region. */
export function thumbnailRect({ capture, regions }: Pick<CheckResult, 'capture' | 'regions'>): Rect | undefined {
  if (!capture) return undefined;
  const { size, origin } = capture;
  const focus = regions[0] ?? { ...origin, width: size.width, height: 0 };
  const width = Math.min(size.width, Math.max(640, Math.round(focus.width * 1.2)));
  const height = Math.round((width * THUMBNAIL.height) / THUMBNAIL.width);
  const start = (from: number, length: number, window: number, limit: number): number =>
    Math.round(Math.max(0, Math.min(limit - window, from + (Math.min(length, window) - window) / 2)));
  const x = start(focus.x - origin.x, focus.width, width, size.width);
  const y = start(focus.y - origin.y, focus.height, height, size.height);
  return intersect({ x, y, width, height }, whole(size));
}
