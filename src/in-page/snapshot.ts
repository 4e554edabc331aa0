import { area as areaOf, grow, intersect, whole, type Point, type Rect, type Size } from '../model/geometry.js';
import type { PageNode, Snapshot } from '../model/snapshot.js';
import { insetsOf, paintOf, rectOf } from './boxes.js';
import { drawnChildren, isElement, isTag, toRect, viewportOrigin } from './dom.js';
import { fontOf, linesOf } from './lines.js';
import { idOf } from './nodes.js';
import { area, scene } from './settle.js';
import { liftOf } from './text.js';

/** Where a document's viewport lies in the capture. */
export function captureOrigin(owner: Document, captured: Point): Point {
  const { x, y } = viewportOrigin(owner);
  return { x: x - captured.x, y: y - captured.y };
}

function nameOf(element: Element): string {
  return [element.localName, ...element.classList].join('.');
}

interface Place {
  parent: number;
  origin: Point;
  clip: Rect;
  /** The clip for absolutely positioned boxes, which escape ancestors that are not positioned. */
  absoluteClip: Rect;
  opacity: number;
}

export function snapshot(): Snapshot {
  const captured = area();
  const frame = whole(captured);
  const result: Snapshot = { nodes: [], lines: [], fonts: [] };
  const fontIds = new Map<string, number>();

  function fontId(style: CSSStyleDeclaration): number {
    const font = fontOf(style);
    const key = Object.values(font).join('|');
    const id = fontIds.get(key) ?? result.fonts.push({ ...font, liftPx: liftOf(font) }) - 1;
    fontIds.set(key, id);
    return id;
  }

  function addText(text: Text, style: CSSStyleDeclaration, node: PageNode, place: Place): void {
    if (!text.data.trim() || style.visibility !== 'visible') return;
    const font = fontId(style);
    // It is `color`, unless the text is painted some other way, as with a gradient.
    node.ink ??= style.webkitTextFillColor;
    const after = result.nodes.length - 1;
    for (const line of linesOf(text, parseFloat(style.lineHeight), place.origin, place.clip)) {
      result.lines.push({ ...line, node: node.id, font, after });
    }
  }

  function addPseudo(element: Element, pseudo: string, host: PageNode, place: Place): void {
    const style = getComputedStyle(element, pseudo);
    const { content } = style;
    if (pseudo !== '::placeholder' && (content === 'none' || content === 'normal' || style.display === 'none')) return;
    if (style.visibility !== 'visible' || style.opacity === '0') return;
    const opacity = (host.opacity ?? 1) * Number(style.opacity);
    const own = rectOf({ element, pseudo }, place.origin);
    const rect = own ?? host.rect;
    const node: PageNode = {
      id: idOf(element, pseudo),
      parent: host.id,
      name: host.name + pseudo,
      rect,
      visible: intersect(rect, place.clip),
    };
    Object.assign(node, paintOf(style, rect), { approximate: !own, opacity: opacity < 1 ? opacity : undefined });
    if (!/^"\s*"$/.test(content)) node.ink = style.color;
    const text = pseudo === '::placeholder' ? element.getAttribute('placeholder') : /^"([^"\\]{3,})"$/.exec(content)?.[1];
    if (text) node.label = { text, font: fontId(style) };
    if (node.ink && pseudo !== '::placeholder' && (own || !element.firstChild)) node.content = 'icon';
    result.nodes.push(node);
  }

  function visit(element: Element, outer: Place): void {
    const style = getComputedStyle(element);
    const opacity = outer.opacity * Number(style.opacity);
    if (style.display === 'none' || opacity === 0) return;
    const { position } = style;
    const clip = position === 'fixed' ? frame : position === 'absolute' ? outer.absoluteClip : outer.clip;
    const rect = toRect(element.getBoundingClientRect(), outer.origin);
    const node: PageNode = {
      id: idOf(element),
      parent: outer.parent,
      name: nameOf(element),
      rect,
      visible: intersect(rect, clip),
    };
    result.nodes.push(node);
    if (opacity < 1) node.opacity = opacity;
    if (position !== 'static') node.floats = true;
    const drawing = 'ownerSVGElement' in element && element.ownerSVGElement !== null;
    if (style.visibility === 'visible')
      Object.assign(node, drawing ? shapePaint(element, style) : { ...paintOf(style, rect), ...contentOf(element, style, rect) });

    const root = element === document.documentElement || element === document.body;
    const clips = !root && !drawing && style.overflow !== 'visible';
    const inner = clips
      ? intersect(grow(rect, style.overflowX === 'visible' ? 1e6 : 0, style.overflowY === 'visible' ? 1e6 : 0), clip)
      : clip;
    if (clips) node.clips = true;
    if (clips && /auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 1) {
      node.hiddenPx = element.scrollHeight - element.clientHeight;
    }
    if (areaOf(inner) === 0 || (isTag(element, 'select') && element.size <= 1) || isTag(element, 'textarea'))
      return addPlaceholder(element, node, outer);
    const framed = isTag(element, 'iframe') ? element.contentDocument : null;
    const place: Place = {
      parent: node.id,
      origin: framed ? captureOrigin(framed, captured) : outer.origin,
      clip: inner,
      absoluteClip: position === 'static' && !framed ? outer.absoluteClip : inner,
      opacity,
    };
    const firstChild = result.nodes.length;
    const decorated = !drawing && !node.content;
    if (decorated) addPseudo(element, '::before', node, place);
    for (const child of drawnChildren(element)) {
      if (isTag(element, 'details') && !element.open && child.nodeName !== 'SUMMARY') continue;
      if (isElement(child)) visit(child, place);
      else if (child.nodeType === Node.TEXT_NODE && !drawing) addText(child as Text, style, node, place);
    }
    if (decorated) addPseudo(element, '::after', node, place);
    if (node.content === 'icon') {
      const [colour, ...others] = new Set(
        result.nodes.slice(firstChild).flatMap((shape) => [shape.ink ?? [], shape.stroke ?? []].flat()),
      );
      if (!others.length) node.ink = colour;
    }
    addPlaceholder(element, node, outer);
  }

  function addPlaceholder(element: Element, node: PageNode, place: Place): void {
    if (node.content === 'field' && element.matches(':placeholder-shown')) addPseudo(element, '::placeholder', node, place);
  }

  const root = scene.target ?? document.documentElement;
  visit(root, { parent: -1, origin: captureOrigin(root.ownerDocument, captured), clip: frame, absoluteClip: frame, opacity: 1 });
  return result;
}

function shapePaint(element: Element, { fill, stroke }: CSSStyleDeclaration): Partial<PageNode> {
  if (!('getTotalLength' in element) && element.localName !== 'use') return { approximate: true };
  const plain = (paint: string): string | undefined => (/^(none|url)/.test(paint) ? undefined : paint);
  return { ink: element.localName === 'line' ? undefined : plain(fill), stroke: plain(stroke), approximate: true };
}

/** Above this size an image is judged as a photo, whose fine detail depends on how it was resampled. */
const ICON_MAX_PX = 48;

function squeezing({ width, height }: Size, box: Size): Partial<PageNode> {
  const ownRatio = width / height;
  const offPx = Math.min(Math.abs(box.width - box.height * ownRatio), Math.abs(box.height - box.width / ownRatio));
  return ownRatio && offPx >= 1.5 ? { ownRatio } : {};
}

function contentOf(element: Element, style: CSSStyleDeclaration, rect: Rect): Partial<PageNode> {
  const small = Math.min(rect.width, rect.height) <= ICON_MAX_PX;
  switch (element.localName) {
    case 'img': {
      const { naturalWidth: width, naturalHeight: height } = element as HTMLImageElement;
      return { content: small ? 'icon' : 'picture', ...(style.objectFit === 'fill' && squeezing({ width, height }, rect)) };
    }
    case 'svg':
      return { content: 'icon', ...squeezing((element as SVGSVGElement).viewBox.baseVal ?? rect, rect) };
    case 'iframe':
      return (element as HTMLIFrameElement).contentDocument ? {} : { content: 'live' };
    case 'canvas':
    case 'video':
    case 'embed':
    case 'object':
      return { content: 'live' };
    case 'input':
    case 'select':
    case 'textarea':
      return { content: 'field', ink: style.color, insets: insetsOf(style, true) };
    default:
      return {};
  }
}
