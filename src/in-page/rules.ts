import type { LiveRule, LiveSheet } from '../model/styles.js';
import { ownSheets, type StyleRoot } from './dom.js';
import type { Styled } from './nodes.js';
import { scene } from './settle.js';

export interface Sheet {
  id: number;
  css: CSSStyleSheet;
  root: StyleRoot;
  url?: string;
  /** Known in the page, except for a linked sheet. */
  text?: string;
  rules: Rule[];
}

export interface Rule extends LiveRule {
  id: number;
  sheet: Sheet;
  index: number;
  css: CSSStyleRule;
  /** The selector with nesting resolved. */
  resolved: string;
}

export const sheets: Sheet[] = [];
export const rules: Rule[] = [];
const unreadable = new Map<string, CSSStyleSheet>();
/** Copies of sheets that the page may not read, with the originals' URLs. */
export const mirrors = new WeakMap<CSSStyleSheet, { url: string; text: string }>();
const conditions = new Set<string>();
const seen = new WeakSet<CSSStyleSheet>();

/** Lists every rule that has not been listed yet, and gives the sheets that the page may not read. */
export function indexRules(): Map<string, CSSStyleSheet> {
  for (const root of scene.roots) for (const css of [...root.styleSheets, ...root.adoptedStyleSheets]) addSheet(css, root);
  return unreadable;
}

function addSheet(css: CSSStyleSheet, root: StyleRoot): void {
  if (ownSheets.has(css) || seen.has(css) || css.disabled) return;
  seen.add(css);
  let list: CSSRuleList;
  try {
    list = css.cssRules;
  } catch {
    if (css.href) unreadable.set(css.href, css);
    return;
  }
  // A <style> element is empty where a library inserts its rules through the CSSOM.
  const written = (): string =>
    css.ownerNode?.textContent?.trim() ? css.ownerNode.textContent : [...list].map((rule) => rule.cssText).join('\n');
  const sheet: Sheet = {
    id: sheets.length,
    css,
    root,
    rules: [],
    ...(mirrors.get(css) ?? (css.href ? { url: css.href } : { text: written() })),
  };
  sheets.push(sheet);
  addRules(list, sheet, [], '');
}

function addRules(list: CSSRuleList, sheet: Sheet, parents: string[], outer: string): void {
  for (const css of list) {
    const kind = css.constructor.name;
    if (kind === 'CSSStyleRule' || kind === 'CSSNestedDeclarations') {
      const styleRule = css as CSSStyleRule;
      const selector = kind === 'CSSStyleRule' ? styleRule.selectorText : '&';
      const resolved = outer ? nest(selector, outer) : selector;
      const rule: Rule = { id: rules.length, sheet, index: sheet.rules.length, css: styleRule, selector, parents, resolved };
      rules.push(rule);
      sheet.rules.push(rule);
      if (kind === 'CSSStyleRule' && styleRule.cssRules.length)
        addRules(styleRule.cssRules, sheet, [...parents, selector], resolved);
    } else if (kind === 'CSSImportRule') {
      const imported = (css as CSSImportRule).styleSheet;
      if (imported) addSheet(imported, sheet.root);
    } else if ('cssRules' in css && kind !== 'CSSKeyframesRule') {
      const prelude = preludeOf(css as CSSGroupingRule, kind);
      if (/^@(media|container) .*(width|inline-size)/.test(prelude)) conditions.add(prelude);
      addRules(
        (css as CSSGroupingRule).cssRules,
        sheet,
        [...parents, prelude],
        kind === 'CSSScopeRule' ? ((css as CSSScopeRule).start ?? outer) : outer,
      );
    }
  }
}

/** `cssText` would serialise the whole block, so the common at-rules are put together from their parts. */
function preludeOf(css: CSSGroupingRule, kind: string): string {
  const name = { CSSMediaRule: 'media', CSSSupportsRule: 'supports', CSSContainerRule: 'container' }[kind];
  if (name) return `@${name} ${(css as CSSConditionRule).conditionText}`;
  return (
    kind === 'CSSLayerBlockRule' ? `@layer ${(css as CSSLayerBlockRule).name}` : css.cssText.slice(0, css.cssText.indexOf('{'))
  ).trim();
}

function nest(selector: string, outer: string): string {
  if (selector === '&') return outer;
  const parent = outer.includes(',') ? `:is(${outer})` : outer;
  const marks = /(?<!\\)&|:scope/g;
  return marks.test(selector) ? selector.replace(marks, () => parent) : `${parent} :is(${selector})`;
}

/** The page's media and container conditions on width. */
export function breakpoints(): string[] {
  indexRules();
  return [...conditions];
}

/** A sheet's text as the page gets it, also through a test's routes; undefined where its policy or the server refuses. */
export async function fetchSheet(url: string, timeoutMs: number): Promise<string | undefined> {
  const response = await fetch(url, { cache: 'force-cache', signal: AbortSignal.timeout(timeoutMs) }).catch(() => undefined);
  return response?.ok ? response.text() : undefined;
}

export function liveSheet(id: number): Omit<LiveSheet, 'text'> & { text?: string } {
  const { css, root, url, text, rules: own } = sheets[id];
  const owner = css.ownerNode as Element | null;
  return {
    id,
    url,
    text,
    documentUrl: (root.ownerDocument ?? root).URL,
    attributes: Object.fromEntries(
      [...(owner?.attributes ?? [])].filter(({ name }) => name !== 'nonce').map(({ name, value }) => [name, value]),
    ),
    rules: own.map(({ selector, parents }) => ({ selector, parents })),
  };
}

const PSEUDO = /::(before|after|placeholder|marker)\b/g;
const matches = new Map<Rule, Element[]>();
const byElement = new Map<Element, Rule[]>();
let matchedUpTo = 0;

/** The elements that a rule's selector reaches, itself or through a pseudo-element, whether or not its conditions hold. */
export function elementsOf(rule: Rule): Element[] {
  matchAll();
  return matches.get(rule) ?? [];
}

export function rulesFor({ element, pseudo }: Styled): Rule[] {
  matchAll();
  const fits = ({ resolved }: Rule): boolean =>
    pseudo ? resolved.includes(pseudo) : !resolved.includes('::') || element.matches(resolved);
  return (byElement.get(element) ?? []).filter(fits);
}

function matchAll(): void {
  if (matchedUpTo === rules.length) return;
  const present = new Set(
    scene.roots.flatMap((root) => [...root.querySelectorAll('[class]')].flatMap((element) => [...element.classList])),
  );
  // Most of a framework's rules name a class that the page does not use, which is far quicker to see than to ask.
  const absent = (part: string): boolean => [...part.matchAll(/\.([\w-]+)(?![\w\\-])/g)].some(([, name]) => !present.has(name));
  for (const rule of rules.slice(matchedUpTo)) {
    const plain = rule.resolved
      .replace(/\\./g, '\\')
      .replace(/\[[^\]]*\]/g, '')
      .replace(/\([^()]*\)/g, '');
    if (!rule.css.style.length || (!plain.includes('(') && plain.split(',').every(absent))) continue;
    const elements = select(rule);
    if (elements.length) matches.set(rule, elements);
    for (const element of elements) {
      const known = byElement.get(element);
      if (known) known.push(rule);
      else byElement.set(element, [rule]);
    }
  }
  matchedUpTo = rules.length;
}

export function select({ resolved, sheet: { root } }: Rule): Element[] {
  if ('host' in root && /^:host(\([^)]*\))?$/.test(resolved)) return [root.host];
  try {
    return [...root.querySelectorAll(resolved.replace(PSEUDO, ':is(*)'))];
  } catch {
    // A sheet may hold selectors that a query refuses, such as those with a namespace.
    return [];
  }
}
