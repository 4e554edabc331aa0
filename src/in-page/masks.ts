import { area as areaOf, type Rect } from '../model/geometry.js';
import { toRect } from './dom.js';
import { area } from './settle.js';
import { captureOrigin } from './snapshot.js';

const masked: Element[] = [];

export function addMask(element: Element): void {
  masked.push(element);
}

/** A masked element that cannot be seen hides nothing. */
export function maskRects(): Rect[] {
  return masked
    .filter((element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    .map((element) => toRect(element.getBoundingClientRect(), captureOrigin(element.ownerDocument, area())))
    .filter((rect) => areaOf(rect) > 0);
}
