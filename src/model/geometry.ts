export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Point, Size {}

export const right = (rect: Rect): number => rect.x + rect.width;
export const bottom = (rect: Rect): number => rect.y + rect.height;
export const area = (size: Size): number => size.width * size.height;
export const whole = (size: Size): Rect => ({ x: 0, y: 0, width: size.width, height: size.height });

export function fromEdges(left: number, top: number, rightEdge: number, bottomEdge: number): Rect {
  return { x: left, y: top, width: Math.max(0, rightEdge - left), height: Math.max(0, bottomEdge - top) };
}

/** The common part, which has no area where the two do not meet. */
export function intersect(a: Rect, b: Rect): Rect {
  return fromEdges(Math.max(a.x, b.x), Math.max(a.y, b.y), Math.min(right(a), right(b)), Math.min(bottom(a), bottom(b)));
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.x < right(b) && b.x < right(a) && a.y < bottom(b) && b.y < bottom(a);
}

export function contains(outer: Rect, inner: Rect): boolean {
  return inner.x >= outer.x && inner.y >= outer.y && right(inner) <= right(outer) && bottom(inner) <= bottom(outer);
}

/** The box around a non-empty list. */
export function union(rects: readonly Rect[]): Rect {
  return rects.reduce((a, b) =>
    fromEdges(Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(right(a), right(b)), Math.max(bottom(a), bottom(b))),
  );
}

export function grow(rect: Rect, byX: number, byY: number = byX): Rect {
  return fromEdges(rect.x - byX, rect.y - byY, right(rect) + byX, bottom(rect) + byY);
}

export function shift(rect: Rect, by: Point): Rect {
  return { x: rect.x + by.x, y: rect.y + by.y, width: rect.width, height: rect.height };
}

/** Rounds each edge, as a browser does when it paints a box. */
export function snap(rect: Rect): Rect {
  return fromEdges(Math.round(rect.x), Math.round(rect.y), Math.round(right(rect)), Math.round(bottom(rect)));
}

/** The distance between the nearest sides; 0 where the two touch or overlap. */
export function gap(a: Rect, b: Rect): number {
  return Math.hypot(Math.max(0, a.x - right(b), b.x - right(a)), Math.max(0, a.y - bottom(b), b.y - bottom(a)));
}

export function rounded({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) };
}
