import type { Point, Rect } from '../model/geometry.js';
import { RADII, SIDES, type PageNode, type Sides } from '../model/snapshot.js';
import { ancestorsOf, toRect } from './dom.js';
import type { Styled } from './nodes.js';

const TRANSPARENT = 'rgba(0, 0, 0, 0)';
const px = (style: CSSStyleDeclaration, property: string): number => parseFloat(style.getPropertyValue(property)) || 0;

/** The widths of a box's borders and, if `padded`, of its paddings with them. */
export function insetsOf(style: CSSStyleDeclaration, padded = false): Sides<number> {
  return SIDES.map((side) => px(style, `border-${side}-width`) + (padded ? px(style, `padding-${side}`) : 0)) as Sides<number>;
}

/** A node's border box; undefined for a pseudo-element in the flow, whose box no API gives. */
export function rectOf({ element, pseudo }: Styled, origin: Point): Rect | undefined {
  if (!pseudo) return toRect(element.getBoundingClientRect(), origin);
  const style = getComputedStyle(element, pseudo);
  if (style.position !== 'absolute') return undefined;
  const container = [element, ...ancestorsOf(element)].find((one) => {
    const { position, transform } = getComputedStyle(one);
    return position !== 'static' || transform !== 'none';
  });
  const matrix = new DOMMatrix(style.transform);
  if (!container || matrix.a !== 1 || matrix.d !== 1) return undefined;
  const box = toRect(container.getBoundingClientRect(), origin);
  const extent = (size: string, ...sides: string[]): number =>
    sides.reduce(
      (sum, side) =>
        sum + (style.boxSizing === 'border-box' ? 0 : px(style, `padding-${side}`) + px(style, `border-${side}-width`)),
      px(style, size),
    );
  return {
    x: box.x + container.clientLeft + px(style, 'left') + px(style, 'margin-left') + matrix.e,
    y: box.y + container.clientTop + px(style, 'top') + px(style, 'margin-top') + matrix.f,
    width: extent('width', 'left', 'right'),
    height: extent('height', 'top', 'bottom'),
  };
}

/** Stands in for the box of a pseudo-element in the flow: its host's, moved as its own spacing moves a glyph that is centred. */
export function glyphRectOf({ element, pseudo }: Styled, origin: Point): Rect {
  const host = toRect(element.getBoundingClientRect(), origin);
  const style = getComputedStyle(element, pseudo);
  const [start, end] = ['left', 'right'].map((side) => px(style, `margin-${side}`) + px(style, `padding-${side}`));
  const centred = getComputedStyle(element).display !== 'inline' && style.textAlign === 'center';
  return { ...host, x: host.x + (centred ? (start - end) / 2 : 0) };
}

/** What a box paints by itself. Each property is read once, as reading is most of a snapshot's time. */
export function paintOf(style: CSSStyleDeclaration, rect: Rect): Partial<PageNode> {
  const paint: Partial<PageNode> = {};
  const { backgroundColor, backgroundImage, boxShadow } = style;
  if (backgroundColor !== TRANSPARENT) paint.fill = backgroundColor;
  if (backgroundImage !== 'none') paint.backgroundImage = backgroundImage.includes('url(') ? 'url' : 'gradient';
  if (backgroundImage.includes('gradient(')) paint.gradient = backgroundImage.replace(/url\("[^"]*"\)/g, '');
  else if (paint.backgroundImage)
    paint.pinned = !/cover|contain|%/.test(style.backgroundSize) && /^(0%|-?[\d.]+px)$/.test(style.backgroundPositionY);
  // Tailwind pads every shadow with transparent ones.
  const shadows = boxShadow.split(/, (?![^(]*\))/).filter((one) => one !== 'none' && !one.startsWith(TRANSPARENT));
  if (shadows.length) paint.shadow = shadows.join(', ');
  if (style.outlineStyle !== 'none') paint.outline = style.outlineColor;
  if (style.borderWidth !== '0px') {
    paint.borders = insetsOf(style);
    paint.borderColours = SIDES.map((side) => style.getPropertyValue(`border-${side}-color`)) as Sides<string>;
  }
  if (style.borderRadius !== '0px') {
    const shorter = Math.min(rect.width, rect.height);
    if (/^([5-9]\d|100)%$/.test(style.borderRadius) && Math.abs(rect.width - rect.height) >= 2) paint.ownRatio = 1;
    paint.radii = RADII.map((property) => {
      const value = style.getPropertyValue(property);
      return Math.min(shorter / 2, (parseFloat(value) || 0) * (value.endsWith('%') ? shorter / 100 : 1));
    }) as Sides<number>;
  }
  return paint;
}
