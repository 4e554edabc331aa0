import { adoptCss, ancestorsOf } from './dom.js';
import type { Styled } from './nodes.js';
import { declaredIn, overrideRule, type Declaration } from './overrides.js';
import { rules, rulesFor, type Rule } from './rules.js';
import { scene, undos } from './settle.js';

/** The declaration that sets a property, on the node that has it. */
export type Winner = Styled & { name: string; declared: string; style?: CSSStyleDeclaration } & (
    { kind: 'rule'; rule: Rule } | { kind: 'inline' | 'attribute' }
  );

export const INHERITED = /^(--|color$|font-|line-height|letter-spacing|text-(align|transform)|fill$|stroke$)/;
const ATTRIBUTES = /^(fill|stroke|width|height|opacity)$/;
const LOGICAL: Record<string, string> = {
  top: 'block-start',
  bottom: 'block-end',
  left: 'inline-start',
  right: 'inline-end',
  width: 'inline-size',
  height: 'block-size',
};

/** The names under which a physical property can be written, for horizontal text. */
function spellings(property: string, element: Element): string[] {
  const match = /^(margin-|padding-|border-|min-|max-|)(top|bottom|left|right|width|height)(-width|-color|)$/.exec(property);
  if (!match) return [property];
  const [, prefix, word, suffix] = match;
  const flipped = /left|right/.test(word) && getComputedStyle(element).direction === 'rtl';
  const logical = LOGICAL[flipped ? (word === 'left' ? 'right' : 'left') : word];
  return [property, `${prefix || (/width|height/.test(word) ? '' : 'inset-')}${logical}${suffix}`];
}

export function declaredName(style: CSSStyleDeclaration, property: string, element: Element): string | undefined {
  const names = spellings(property, element);
  return [...style].findLast((name) => names.includes(name));
}

const slots = new Map<string, string>();
const marked = new Set<string>();

function chainOf(node: Styled, property: string): Styled[] {
  if (!INHERITED.test(property)) return [node];
  return [
    node,
    ...[...(node.pseudo ? [node.element] : []), ...ancestorsOf(node.element)].map((element) => ({ element, pseudo: '' })),
  ];
}

/**
 * Lets the browser's own cascade name the winners: beside each declaration of a property, its rule gets a custom property that
 * holds the rule's number, with the same importance. The value that an element ends up with is its winning rule.
 */
export function markRules(questions: [Styled, string][]): void {
  const fresh = [...new Set(questions.map(([, property]) => property))].filter((property) => !slots.has(property));
  for (const property of fresh) slots.set(property, `--design-match-${slots.size}`);
  const registrations = fresh.map((property) => `@property ${slots.get(property)} { syntax: '*'; inherits: false }`).join('');
  if (registrations)
    undos.push(
      adoptCss(
        scene.roots.filter((root) => 'defaultView' in root),
        registrations,
      ),
    );
  const additions = new Map<Rule, Declaration[]>();
  for (const [asked, property] of questions) {
    for (const node of chainOf(asked, property)) {
      for (const rule of rulesFor(node)) {
        const key = `${rule.id} ${property}`;
        const name = marked.has(key) ? undefined : declaredName(rule.css.style, property, node.element);
        marked.add(key);
        if (!name) continue;
        const marker: Declaration = [slots.get(property) ?? '', String(rule.id), rule.css.style.getPropertyPriority(name) !== ''];
        additions.set(rule, [...(additions.get(rule) ?? []), marker]);
      }
    }
  }
  for (const [rule, markers] of additions) undos.push(overrideRule(rule, markers));
}

/** The winning declaration, following inheritance. `markRules` must have been asked the same question. */
export function winnerOf(asked: Styled, property: string): Winner | undefined {
  const value = getComputedStyle(asked.element, asked.pseudo).getPropertyValue(property);
  for (const node of chainOf(asked, property)) {
    const style = getComputedStyle(node.element, node.pseudo);
    // The browser's own sheet came between. A line height without a unit is inherited as such, though it reads as px.
    if (style.getPropertyValue(property) !== value && property !== 'line-height') return undefined;
    const winner = ownWinner(node, property, rules[parseInt(style.getPropertyValue(slots.get(property) ?? ''))]);
    // A placeholder is often a paler version of its field's text.
    if (node.pseudo && property === 'color' && /^color-mix\(.*currentcolor.*transparent/.test(winner?.declared ?? ''))
      return winnerOf({ ...node, pseudo: '' }, property);
    if (winner && !/^(inherit|unset)$/.test(winner.declared) && !(property === 'color' && winner.declared === 'currentcolor'))
      return winner;
  }
  return undefined;
}

function ownWinner(node: Styled, property: string, rule: Rule | undefined): Winner | undefined {
  const { element, pseudo } = node;
  const inline = pseudo ? undefined : (element as HTMLElement).style;
  const inRule = rule && declaredName(rule.css.style, property, element);
  const inInline = inline && declaredName(inline, property, element);
  if (inline && inInline && !(inRule && rule.css.style.getPropertyPriority(inRule) && !inline.getPropertyPriority(inInline))) {
    return { ...node, kind: 'inline', name: inInline, declared: inline.getPropertyValue(inInline), style: inline };
  }
  if (inRule)
    return {
      ...node,
      kind: 'rule',
      rule,
      name: inRule,
      declared: declaredIn(rule, inRule),
      style: rule.css.style,
    };
  const attribute = !pseudo && ATTRIBUTES.test(property) && element.getAttribute(property);
  return attribute
    ? { ...node, kind: 'attribute', name: property, declared: attribute.replace(/^currentColor$/, 'currentcolor') }
    : undefined;
}

/** The custom properties that a declaration reads. A longhand is blank where its shorthand holds the var(). */
export function variablesIn({ name, declared, style }: Winner): string[] {
  const family = name.split('-')[0];
  const text =
    declared ||
    (style?.cssText
      .split(';')
      .filter((one) => one.trim().startsWith(family) || (name.endsWith('-gap') && one.trim().startsWith('gap')))
      .join() ??
      '');
  return [...new Set([...text.matchAll(/var\(\s*(--[\w-]+)/g)].map(([, variable]) => variable))];
}
