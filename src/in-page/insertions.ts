import { declaredName, INHERITED, type Winner } from './cascade.js';
import { ancestorsOf } from './dom.js';
import { companions, type Spec } from './knob-spec.js';
import type { Styled } from './nodes.js';
import { elementsOf, rulesFor, type Rule } from './rules.js';
import { scopes, usesTailwind, utilityOf } from './utilities.js';

/** Whether content touches every side of a box that shows, as it does in a card that has lost its padding. */
function isBareBox({ element, pseudo }: Styled): boolean {
  const { padding, backgroundColor, borderLeftWidth, boxShadow } = getComputedStyle(element, pseudo);
  return padding === '0px' && (backgroundColor !== 'rgba(0, 0, 0, 0)' || borderLeftWidth !== '0px' || boxShadow !== 'none');
}

/**
 * A reset names many tags in one rule, such as every heading. A size or a spacing added there would reach them all, on every page,
 * so the element's tag is first offered a new rule after it.
 */
function placesAt(
  rule: Rule,
  { element: { localName }, pseudo }: Styled,
  asked: string,
): Pick<Spec, 'rule' | 'only' | 'sweeping'>[] {
  const isTagList = /^\w+(, \w+){2,}$/.test(rule.selector) && rule.resolved === rule.selector;
  const isShared = /^h\d(, h\d)+$/.test(rule.selector) && /^(color|font-family)$/.test(asked);
  if (!isTagList || pseudo || isShared) return [{ rule }];
  return [
    { rule, only: localName },
    { rule, sweeping: true },
  ];
}

/** A rule for bare tags may be right for some of its texts. The others can get a new one, for their tag or for their part of the page. */
function exceptionsTo(rule: Rule, { element, pseudo }: Styled, asked: string): Pick<Spec, 'rule' | 'only'>[] {
  if (pseudo || !/^(font-size|font-weight|letter-spacing)$/.test(asked)) return [];
  if (!/^\w+(, \w+)*$/.test(rule.selector) || rule.resolved !== rule.selector) return [];
  const part = element.parentElement?.closest('main, header, footer, nav, aside, article, section, form');
  return [element.localName, ...(part ? [`${part.localName} ${element.localName}`] : [])]
    .filter((only) => !elementsOf(rule).every((one) => one.matches(only)))
    .map((only) => ({ rule, only }));
}

/** Places where a missing declaration could go: the element's own narrowest rules, or a new utility class. */
function insertions(node: Styled, asked: string, winner: Winner | undefined): Spec[] {
  const groups = /^(margin|padding)/.test(asked)
    ? companions(asked).slice(asked.startsWith('padding') && isBareBox(node) ? 0 : 1)
    : asked.startsWith('border') || asked.endsWith('gap')
      ? [companions(asked)[0], [asked]]
      : [[asked]];
  const base = { ...node, asked, declared: '', missing: true, important: false };
  const holds = ({ parents }: Rule): boolean =>
    parents.every((parent) => !parent.startsWith('@media ') || matchMedia(parent.slice(7)).matches);
  const homes = rulesFor(node)
    .filter((rule) => holds(rule) && !/^\*|^::|, ::/.test(rule.resolved) && !declaredName(rule.css.style, asked, node.element))
    .filter((rule) => !utilityOf({ ...node, kind: 'rule', rule, name: rule.css.style[0], declared: '' }))
    .sort(
      (a, b) =>
        elementsOf(a).length - elementsOf(b).length ||
        a.parents.length - b.parents.length ||
        b.css.style.length - a.css.style.length ||
        b.id - a.id,
    );
  const shared = winner?.kind === 'rule' && winner.element === node.element ? winner.rule : homes.at(0);
  // A class is added only where none sets the property yet.
  const taken = winner?.kind === 'rule' && winner.element === node.element && utilityOf(winner);
  const owners = usesTailwind() && !node.pseudo && !taken ? scopes(node.element) : [];
  // A build drops a rule that has lost its last declaration, so the page has none to try for the element and its twins.
  const twins =
    !homes.some((rule) => rule.resolved.includes('.')) && node.element.classList.length ? scopes(node.element).slice(1) : [];
  const reaches = node.pseudo || owners.length || taken ? [] : [undefined, ...twins];
  return groups.flatMap((properties) => [
    ...owners.map((elements): Spec => ({ ...base, kind: 'utility', properties, utility: { owner: node.element, elements } })),
    ...homes
      .slice(0, 3)
      .filter(
        (rule) =>
          properties.length === 1 ||
          !/^(margin|padding)|gap$/.test(asked) ||
          !properties.some((one) => declaredName(rule.css.style, one, node.element)),
      )
      .flatMap((rule) => placesAt(rule, node, asked))
      .concat(shared ? exceptionsTo(shared, node, asked) : [])
      .map((home): Spec => ({ ...base, kind: 'rule', properties, ...home })),
    ...reaches.map((kin): Spec => ({ ...base, kind: 'inline', properties, kin })),
  ]);
}

/** The insertions for a node. An inherited value may as well be missing from a block further up, even from the one that sets it. */
export function gaps(node: Styled, property: string, winner: Winner | undefined): Spec[] {
  // A whole section gets its colour or its family at once.
  const depth = property === 'color' || property === 'font-family' ? 7 : property.startsWith('font-') ? 5 : 3;
  const ancestors = INHERITED.test(property) && winner?.element !== node.element ? ancestorsOf(node.element).slice(0, depth) : [];
  const until = ancestors.findIndex((element) => element === winner?.element);
  const root = property === 'font-size' && winner?.declared.endsWith('rem') ? [node.element.ownerDocument.documentElement] : [];
  // Generated content inherits from its own element first.
  const host = node.pseudo && ancestors.length ? [node.element] : [];
  const around = [...root, ...host, ...(until < 0 ? ancestors : ancestors.slice(0, until + 1))].map((element) => ({
    element,
    pseudo: '',
  }));
  return [node, ...around].flatMap((one) => insertions(one, property, winner));
}
