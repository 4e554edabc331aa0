import type { ElementFacts, ElementName, Variants } from '../model/styles.js';
import { ancestorsOf, hide, parentOf, queryAll, undoAll, type StyleRoot, type Undo } from './dom.js';
import { nodeAt, styleOf } from './nodes.js';
import { scene, undos } from './settle.js';

const facts = new Map<Element, ElementFacts>();
/** The attributes that help to find markup. Others, such as `value`, can hold what a user typed. */
const TELLING =
  /^(id|class|style|src|href|alt|name|type|role|placeholder|aria-label|data-testid|data-v-.*|fill|stroke|width|height|d)$/;

/** Read once per element, so that it describes the page before any trial. */
export function elementFacts(node: number): ElementFacts {
  const { element } = nodeAt(node);
  const twins = twinsOf(element);
  const known = facts.get(element) ?? {
    ...elementName(element),
    selector: selectorOf(element),
    documentUrl: element.ownerDocument.URL,
    attributes: Object.fromEntries(
      [...element.attributes].filter(({ name }) => TELLING.test(name)).map(({ name, value }) => [name, value]),
    ),
    text: drawnText(element),
    ancestors: ancestorsOf(element).map(elementName),
    twinIndex: twins.indexOf(element),
    twinCount: twins.length,
  };
  facts.set(element, known);
  return known;
}

function drawnText(element: Element): string {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let text = '';
  while (text.length < 120 && walker.nextNode()) {
    if (!walker.currentNode.parentElement?.matches('script, style, textarea, noscript, title'))
      text = `${text}${walker.currentNode.nodeValue}`.replace(/\s+/g, ' ');
  }
  return text.trim().slice(0, 120);
}

const classLists = new Map<Element, string[]>();

/** The classes that an element had before any trial took one away. */
export function classesOf(element: Element): string[] {
  const classes = classLists.get(element) ?? [...element.classList];
  classLists.set(element, classes);
  return classes;
}

const twinLists = new Map<Element, Element[]>();

export function twinsOf(element: Element): Element[] {
  if (!twinLists.has(element)) {
    const peers = (element.getRootNode() as StyleRoot).querySelectorAll(CSS.escape(element.localName));
    const classes = classesOf(element).join(' ');
    const twins = [...peers].filter((other) => classesOf(other).join(' ') === classes);
    for (const twin of twins) twinLists.set(twin, twins);
  }
  return twinLists.get(element) ?? [element];
}

export function variantsOf(element: Element, { classes, except }: Variants): Element[] {
  return [...(element.getRootNode() as StyleRoot).querySelectorAll('[class]')].filter((other) => {
    const own = classesOf(other);
    return classes.every((name) => own.includes(name)) && !except.includes(own.toSorted().join(' '));
  });
}

function elementName(element: Element): ElementName {
  return { tag: element.localName, id: element.id || null, classes: classesOf(element) };
}

/** The shortest path that selects only this element within its document or shadow root. */
function selectorOf(element: Element): string {
  const root = element.getRootNode() as StyleRoot;
  let selector = '';
  for (let step: Element | null = element; step; step = step.parentElement) {
    const plain = step.id
      ? `#${CSS.escape(step.id)}`
      : step.localName +
        [...step.classList]
          .slice(0, 2)
          .map((name) => `.${CSS.escape(name)}`)
          .join('');
    const siblings = [...(step.parentNode?.children ?? [])];
    const part =
      siblings.filter((other) => other.matches(plain)).length > 1 ? `${plain}:nth-child(${siblings.indexOf(step) + 1})` : plain;
    selector = selector ? `${part} > ${selector}` : part;
    if (root.querySelectorAll(selector).length === 1) break;
  }
  return selector;
}

const MINIMAL =
  /^(color|background-color|font-(family|size|weight)|line-height|padding|margin|gap|border|border-radius|box-shadow)$/;

export function computedStyle(node: number, detail: 'minimal' | 'full'): Record<string, string> {
  const style = styleOf(node);
  const names =
    detail === 'full'
      ? [...style]
      : [...style, 'padding', 'margin', 'gap', 'border', 'border-radius'].filter((name) => MINIMAL.test(name));
  const entries = names.map((name) => [name, style.getPropertyValue(name)] as const);
  return Object.fromEntries(
    detail === 'full'
      ? entries
      : entries.filter(([, value]) => !/^(0px( none .*)?|none|normal|rgba\(0, 0, 0, 0\)|)$/.test(value)),
  );
}

/** See `Footprint`. */
export function pathHashes(elements: Element[] = queryAll(scene.roots, 'html, body, body *')): number[] {
  const hashes = new Map<Element, number>();
  const hashOf = (element: Element | null): number => {
    if (!element) return 0;
    let hash = hashes.get(element);
    if (hash === undefined) {
      hash = hashOf(parentOf(element));
      const name = `${element.localName} ${element.getAttribute('class') ?? ''}`;
      for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 16777619);
      hashes.set(element, hash);
    }
    return hash;
  };
  const inside = (element: Element): boolean => !scene.target || scene.target.contains(element);
  return [...new Set(elements.filter(inside).map(hashOf))];
}

const hidden: Undo[] = [];

/** Hides the element under test, or shows it again, so that what lies behind it can be captured. */
export function showTarget(shown: boolean): void {
  undoAll(hidden);
  if (!shown && scene.target) hidden.push(hide(scene.target));
  undos.push(() => undoAll(hidden));
}

/** The background colours of what is compared and of its ancestors, nearest first. */
export function backgrounds(): string[] {
  const element = scene.target ?? document.body;
  const dark =
    /dark/.test(getComputedStyle(document.documentElement).colorScheme) && matchMedia('(prefers-color-scheme: dark)').matches;
  return [
    ...[element, ...ancestorsOf(element)].map((one) => getComputedStyle(one).backgroundColor),
    dark ? '#121212' : '#ffffff',
  ];
}

export function selectors(nodes: number[]): string[] {
  return nodes.map((node) => selectorOf(nodeAt(node).element));
}

/** The images that each node shows. */
export function imageUrls(nodes: number[]): string[][] {
  return nodes.map((node) => [
    (nodeAt(node).element as HTMLImageElement).currentSrc || '',
    ...[...styleOf(node).backgroundImage.matchAll(/url\("([^"]+)"\)/g)].map(([, url]) => url),
  ]);
}
