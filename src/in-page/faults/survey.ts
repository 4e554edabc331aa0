import { area, fromEdges, intersect, right, bottom, type Point, type Rect } from '../../model/geometry.js';
import { documentRect, drawnChildren, isElement, toRect, viewportOrigin } from '../dom.js';
import { boxesOf } from '../lines.js';

/** An element as it lay at one width. Rectangles are in document coordinates. */
export interface Box {
  element: Element;
  parent?: Box;
  children: Box[];
  rect: Rect;
  /** The part of the page in which it can be seen, if need be by scrolling. */
  clip: Rect;
  /** The lines of its own text, each cut down to the band in which letters have ink. */
  lines: Rect[];
  visible: boolean;
  /** Whether it, or anything in it, can be seen. */
  shown: boolean;
  /** An image or a control, which is looked at as a whole. */
  atomic: boolean;
  /** Has a background or a side border, so that its edges show. */
  painted: boolean;
  inline: boolean;
  /** Its children stand on a baseline or a common foot, so their tops differ with their content. */
  alignsLow: boolean;
  /** Put where it is by position, a transform or a negative margin, rather than by the flow. */
  placed: boolean;
  /** Inside something that slides, such as a carousel's track, with no box that clips in between. */
  sliding: boolean;
  /** Its text is cut short with an ellipsis. */
  truncated: boolean;
  /** Inside a box that clips or scrolls sideways, or a fixed one, and so unable to widen the page. */
  contained: boolean;
  /** The nearest box that is meant to lie over other things, or to scroll by itself. */
  layer?: Box;
  position: string;
  /** By how much its content is wider than it is. */
  excess: number;
}

export interface Survey {
  width: number;
  /** By how much the page scrolls sideways. */
  excess: number;
  rightToLeft: boolean;
  /** In document order. Elements that are not displayed are absent. */
  boxes: Map<Element, Box>;
}

/** A fault before its elements are named. */
export interface Finding {
  element: Element;
  other?: Element;
  rect: Rect;
  /** What follows the element's name; the other element's name comes last. */
  problem: string;
}

/** Rounding makes edges that belong together differ by this much. */
export const SLACK_PX = 1.5;
const FAR = 1e7;
export const CAROUSEL = '[aria-roledescription="carousel"], [class*="carousel" i], [class*="slide" i], [class*="swiper" i]';
const ATOMIC = /^(img|svg|video|canvas|iframe|object|embed|input|select|textarea|progress|meter)$/;

/** What a box hands down to its children. */
interface Holder extends Pick<Box, 'sliding' | 'contained'> {
  flow: Rect;
  /** Absolutely positioned boxes escape the clip of ancestors that are not positioned. */
  absolute: Rect;
}

export function survey(): Survey {
  const html = document.documentElement;
  const { clientWidth: width, scrollWidth } = document.scrollingElement ?? html;
  const viewportOwner = getComputedStyle(html).overflow === 'visible' ? (document.body ?? html) : html;
  const excess = /hidden|clip/.test(getComputedStyle(viewportOwner).overflowX) ? 0 : scrollWidth - width;
  const rightToLeft = getComputedStyle(document.body ?? html).direction === 'rtl';
  const page = { x: rightToLeft ? -excess : 0, y: 0, width: width + excess, height: FAR };
  const origin = viewportOrigin(document);
  const boxes = new Map<Element, Box>();

  const visit = (element: Element, parent: Box | undefined, holder: Holder): void => {
    const style = getComputedStyle(element);
    if (style.display === 'none' || style.opacity === '0') return;
    const { position } = style;
    const rect = documentRect(element);
    const given =
      position === 'fixed' ? { ...page, x: origin.x, width } : position === 'absolute' ? holder.absolute : holder.flow;
    // The usual ways to keep text for screen readers alone.
    const unseen = /^rect\((\dpx,? ?){4}\)/.test(style.getPropertyValue('clip')) || /^inset\((50|100)%\)/.test(style.clipPath);
    if (unseen || (style.display !== 'contents' && !element.checkVisibility())) return;

    const transformed = style.transform !== 'none' || style.translate !== 'none' || style.rotate !== 'none';
    const box: Box = {
      element,
      parent,
      children: [],
      rect,
      clip: given,
      lines: [],
      visible: style.visibility === 'visible',
      shown: false,
      atomic: ATOMIC.test(element.localName),
      painted: hasBackground(style) || parseFloat(style.borderLeftWidth) + parseFloat(style.borderRightWidth) > 0,
      inline: style.display === 'inline' || style.display === 'contents',
      alignsLow: /baseline|end/.test(style.alignItems),
      placed: transformed || isOffset(style),
      sliding: holder.sliding || transformed || style.willChange.includes('transform') || element.matches(CAROUSEL),
      truncated:
        style.textOverflow !== 'clip' || style.webkitLineClamp !== 'none' || (!!parent?.truncated && style.display === 'inline'),
      contained: holder.contained || position === 'fixed',
      layer: parent?.layer,
      position,
      excess: element.scrollWidth - element.clientWidth,
    };
    boxes.set(element, box);
    parent?.children.push(box);
    if (parent && style.display.startsWith('inline-') && style.verticalAlign !== 'top') parent.alignsLow = true;

    const clipping = element !== html && element !== viewportOwner && !box.inline;
    const inner = clipping ? innerClip(box, style) : given;
    const clipsX = clipping && style.overflowX !== 'visible';
    if (isLayer(box, style, clipping)) box.layer = box;
    const absolute = position !== 'static' || transformed ? inner : holder.absolute;
    const own = { flow: inner, absolute, sliding: box.sliding && !clipsX, contained: box.contained || clipsX };
    for (const child of box.atomic ? [] : drawnChildren(element)) {
      if (isElement(child)) visit(child, box, own);
      else if (box.visible && child.nodeType === Node.TEXT_NODE) box.lines.push(...inkedLines(child as Text, style, origin));
    }
    box.clip = box.atomic ? given : inner;
    const parts = box.atomic || box.painted ? [rect, ...box.lines] : box.lines;
    box.shown = (box.visible && parts.some((part) => isSeen(part, box.clip))) || box.children.some((child) => child.shown);
  };
  visit(html, undefined, { flow: page, absolute: page, sliding: false, contained: false });
  return { width, excess, rightToLeft, boxes };
}

export function isSeen(rect: Rect, clip: Rect): boolean {
  const { width, height } = intersect(rect, clip);
  return Math.min(width, height) > SLACK_PX;
}

/** How far a rectangle reaches beyond another's left or right side. */
export function reachBeyond(rect: Rect, bounds: Rect): number {
  return Math.max(bounds.x - rect.x, right(rect) - right(bounds));
}

/** What scrolls can be brought into view, so a scroller that shows at all clips nothing along its axis. */
function innerClip({ rect, clip }: Box, style: CSSStyleDeclaration): Rect {
  if (style.overflow === 'visible') return clip;
  const seen = intersect(rect, clip);
  const span = (overflow: string, outer: number[], own: number[]): number[] =>
    overflow === 'visible' ? outer : /auto|scroll/.test(overflow) && area(seen) > 0 ? [-FAR, FAR] : own;
  const [left, rightEdge] = span(style.overflowX, [clip.x, right(clip)], [seen.x, right(seen)]);
  const [top, bottomEdge] = span(style.overflowY, [clip.y, bottom(clip)], [seen.y, bottom(seen)]);
  return fromEdges(left, top, rightEdge, bottomEdge);
}

function isLayer({ element, position, excess }: Box, style: CSSStyleDeclaration, clipping: boolean): boolean {
  if (position === 'fixed' || (position === 'absolute' && hasBackground(style))) return true;
  // The box around turned text says little about where its letters are.
  if (style.rotate !== 'none' || !/^(none|matrix\([\d.]+, 0, 0, )/.test(style.transform)) return true;
  const scrolls = element.scrollHeight > element.clientHeight + 1 || excess > 1;
  return clipping && /auto|scroll/.test(style.overflow) && scrolls;
}

function isOffset(style: CSSStyleDeclaration): boolean {
  if (style.position === 'absolute' || style.position === 'fixed') return true;
  if (style.position === 'relative' && (parseFloat(style.left) || parseFloat(style.top))) return true;
  return style.margin.includes('-');
}

function hasBackground(style: CSSStyleDeclaration): boolean {
  return style.backgroundImage !== 'none' || !/^rgba\(.*, 0\)$|\/ 0\)$/.test(style.backgroundColor);
}

/** Lines set tightly overlap in their boxes but not in their letters, which fill about the middle 60% of the font size. */
function inkedLines(text: Text, style: CSSStyleDeclaration, origin: Point): Rect[] {
  const start = text.data.search(/\S/);
  if (start < 0) return [];
  const band = parseFloat(style.fontSize) * 0.6;
  return boxesOf(text, start, text.data.trimEnd().length).map((line) => {
    const rect = toRect(line, origin);
    return style.writingMode === 'horizontal-tb' ? { ...rect, y: rect.y + (rect.height - band) / 2, height: band } : rect;
  });
}
