import { memoByObject } from '../model/memo.js';
import { adoptCss, setAttribute, undoAll, type StyleRoot, type Undo } from './dom.js';
import { indexRules, mirrors, type Rule } from './rules.js';
import { undos } from './settle.js';

export type Declaration = [property: string, value: string, important: boolean];

const twins = new WeakSet<CSSRule>();
const twinsOf = memoByObject<CSSRule, Set<CSSRule>>(() => new Set());
let marks = 0;

function block(declarations: Declaration[]): string {
  return `{${declarations.map(([property, value, important]) => `${property}:${value}${important ? '!important' : ''}`).join(';')}}`;
}

/** Where each rule was last seen. Only twins come and go, so it is still near there. */
const places = new WeakMap<CSSRule, number>();

function placeOf({ cssRules }: CSSStyleSheet | CSSGroupingRule, rule: CSSRule): number {
  const from = (start: number): number => Array.prototype.indexOf.call(cssRules, rule, start);
  const near = from(Math.max(0, (places.get(rule) ?? 0) - 32));
  const place = near < 0 ? from(0) : near;
  places.set(rule, place);
  return place;
}

/**
 * Changes a rule by adding a twin right after its declarations, which has the same place in the cascade. The rule itself is
 * never touched, because the CSSOM cannot give back every declaration as it was.
 */
export function overrideRule({ css, selector, sheet }: Rule, declarations: Declaration[]): Undo {
  const nests = (css.cssRules as CSSRuleList | undefined)?.length;
  const parent = nests ? css : ((css.parentRule as CSSGroupingRule | null) ?? sheet.css);
  let at = nests ? 0 : placeOf(parent, css) + 1;
  while (at < parent.cssRules.length && twins.has(parent.cssRules[at])) at++;
  // Bare declarations, unlike `&`, also apply where the outer rule is a pseudo-element's.
  const bare = nests || selector === '&';
  parent.insertRule(bare ? `@media all ${block(declarations)}` : selector + block(declarations), at);
  const twin = parent.cssRules[at];
  twins.add(twin);
  places.set(twin, at);
  twinsOf(css).add(twin);
  return () => {
    twinsOf(css).delete(twin);
    const place = placeOf(parent, twin);
    if (place >= 0) parent.deleteRule(place);
  };
}

/** What a rule declares for a property, with the patches that stand in the page. */
export function declaredIn({ css }: Rule, name: string): string {
  const blocks = [css, ...twinsOf(css)].map(
    (one) => ('style' in one ? one : (one as CSSGroupingRule).cssRules[0]) as CSSStyleRule,
  );
  return blocks.findLast((one) => one?.style.getPropertyValue(name))?.style.getPropertyValue(name) ?? '';
}

/** Styles some elements alone. `selectorFor` builds the rule's selector around the one that marks them. */
export function overrideElements(
  elements: Element[],
  declarations: Declaration[],
  selectorFor = (mark: string): string => mark,
): Undo {
  const name = `data-design-match-${marks++}`;
  const changes = elements.map((element) => setAttribute(element, name, ''));
  changes.push(adoptCss([elements[0].getRootNode() as StyleRoot], selectorFor(`[${name}]`) + block(declarations)));
  return () => undoAll(changes);
}

export function unreadableSheets(): string[] {
  return [...indexRules().keys()];
}

/** Puts a readable copy right after another origin's sheet. Says whether the page let it in. */
export function mirrorSheet(url: string, text: string, withAbsoluteUrls: string): boolean {
  let original = indexRules().get(url);
  while (original?.parentStyleSheet) original = original.parentStyleSheet;
  const owner = original?.ownerNode;
  if (!owner) return false;
  const style = Object.assign(owner.ownerDocument.createElement('style'), {
    textContent: withAbsoluteUrls,
    media: original?.media.mediaText,
  });
  if (original?.href === url) owner.after(style);
  else owner.before(style);
  undos.push(() => style.remove());
  if (style.sheet) mirrors.set(style.sheet, { url, text });
  indexRules();
  return !!style.sheet;
}
