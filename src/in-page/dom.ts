import type { Point, Rect } from '../model/geometry.js';

export type StyleRoot = Document | ShadowRoot;
export type Undo = () => void;

/** A tag test that also holds across frames, where `instanceof` does not. */
export function isTag<K extends keyof HTMLElementTagNameMap>(node: Element, tag: K): node is HTMLElementTagNameMap[K] {
  return node.localName === tag;
}

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

/** The document, and every open shadow root and same-origin frame inside it. */
export function allRoots(root: StyleRoot = document): StyleRoot[] {
  const roots = [root];
  for (const element of root.querySelectorAll('*')) {
    const inner = element.shadowRoot ?? (isTag(element, 'iframe') ? element.contentDocument : null);
    if (inner) roots.push(...allRoots(inner));
  }
  return roots;
}

export function queryAll<T extends Element = HTMLElement>(roots: StyleRoot[], selector: string): T[] {
  return roots.flatMap((root) => [...root.querySelectorAll<T>(selector)]);
}

/** The element from which this one inherits. */
export function parentOf(element: Element): Element | null {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;
}

export function ancestorsOf(element: Element): Element[] {
  const parent = parentOf(element);
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** The children as they are drawn: through shadow roots, slots and same-origin frames. */
export function drawnChildren(element: Element): Iterable<Node> {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  if (isTag(element, 'slot') && element.assignedNodes().length) return element.assignedNodes();
  if (isTag(element, 'iframe')) return element.contentDocument?.documentElement ? [element.contentDocument.documentElement] : [];
  return element.childNodes;
}

/** Where a document's viewport lies in the top document. */
export function viewportOrigin(owner: Document): Point {
  const frame = owner === document ? null : owner.defaultView?.frameElement;
  if (!frame) return { x: scrollX, y: scrollY };
  const box = documentRect(frame);
  const style = getComputedStyle(frame);
  return {
    x: box.x + frame.clientLeft + parseFloat(style.paddingLeft),
    y: box.y + frame.clientTop + parseFloat(style.paddingTop),
  };
}

export function toRect(box: DOMRectReadOnly, origin: Point): Rect {
  return { x: box.x + origin.x, y: box.y + origin.y, width: box.width, height: box.height };
}

export function documentRect(element: Element): Rect {
  return toRect(element.getBoundingClientRect(), viewportOrigin(element.ownerDocument));
}

/** Adds CSS as a constructed sheet, which no content security policy blocks. */
export function adoptCss(roots: StyleRoot[], css: string): Undo {
  const undos = roots.map((root) => {
    const view = (root.ownerDocument ?? root).defaultView ?? window;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(css);
    ownSheets.add(sheet);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    return () => (root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet));
  });
  return () => undos.forEach((undo) => undo());
}

export const ownSheets = new WeakSet<CSSStyleSheet>();

export function setAttribute(element: Element, name: string, value: string): Undo {
  const before = element.getAttribute(name);
  element.setAttribute(name, value);
  return () => (before === null ? element.removeAttribute(name) : element.setAttribute(name, before));
}

/** Hides an element without touching the DOM or the layout. */
export function hide(element: Element): Undo {
  const animation = element.animate({ opacity: 0 }, { fill: 'forwards' });
  return () => animation.cancel();
}

/** Waits on the document's timeline, which keeps running when a test has paused `page.clock`. */
export async function sleep(ms: number): Promise<void> {
  const timer = new Animation(new KeyframeEffect(null, null, ms), document.timeline);
  timer.play();
  await timer.finished;
}

/** Undoes a list of changes, the latest first, and empties it. */
export function undoAll(undos: Undo[]): void {
  undos
    .splice(0)
    .reverse()
    .forEach((undo) => undo());
}

export function holdScroll(element: Element = document.scrollingElement ?? document.documentElement): Undo {
  const { scrollLeft: left, scrollTop: top } = element;
  return () => element.scrollTo({ left, top, behavior: 'instant' });
}
