import { area, grow, intersect, union, type Rect } from '../model/geometry.js';
import type { Region } from '../model/report.js';
import type { Picture } from './budget.js';
import type { Check } from './findings.js';
import { cropPicture } from './pictures.js';

const CROP_MARGIN_PX = 16;
/** Each half of a crop that was not asked for: about 60 tokens. */
const CROP_PIXELS = 45_000;
const CROP_SIDE_PX = 512;

/** The region where it is and where it should be, with some surroundings. */
export function boxAround(region: Region): Rect {
  return grow(union([region, region.designBox]), CROP_MARGIN_PX);
}

/** None where the check has no images, or the box misses them. */
export function cropOf(check: Check, label: string, wanted: Rect, scaleFor: (box: Rect) => number): Picture[] {
  const { capture } = check.result;
  if (!capture || !check.images) return [];
  const { origin, size, designSize } = capture;
  const box = intersect(wanted, union([size, designSize].map((each) => ({ ...origin, ...each }))));
  if (box.width < 1 || box.height < 1) return [];
  return [cropPicture({ label, box, origin, scale: scaleFor(box), images: check.images })];
}

/** The small crop that goes with a region in a list of findings. */
export function glance(check: Check, region: Region, nameCheck: boolean): Picture[] {
  return cropOf(check, `${nameCheck ? `check ${check.number} ` : ''}region ${region.id}`, boxAround(region), (box) =>
    Math.min(1, CROP_SIDE_PX / Math.max(box.width, box.height), Math.sqrt(CROP_PIXELS / area(box))),
  );
}
