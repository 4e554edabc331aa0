import { RADII, SIDES } from '../model/snapshot.js';
import type { Knob } from '../model/live.js';
import { declaredName, INHERITED, markRules, variablesIn, winnerOf, type Winner } from './cascade.js';
import { ancestorsOf, parentOf } from './dom.js';
import { twinsOf } from './elements.js';
import { idOf, nodeAt, type Styled } from './nodes.js';
import { elementsOf, rules, rulesFor, type Rule } from './rules.js';

/** A knob, with what only the page can hold. */
export interface LiveKnob extends Styled {
  knob: Knob;
  rule?: Rule;
  /** The one selector of the rule's list that gets a new rule of its own. */
  only?: string;
  important: boolean;
  /** For a utility: the element whose class it is, and the elements that change with it. */
  utility?: { owner: Element; className?: string; elements: Element[] };
  /** For a declaration that has no rule yet: the like elements that a rule for it would reach. */
  kin?: Element[];
}

export const liveKnobs: LiveKnob[] = [];
/** Utility classes that a kept trial has replaced, by element. They are not changed twice. */
export const swapped = new Map<Element, Set<string>>();

/** The sets of longhands that an author is likely to have written as one value with this one, the largest first. */
function companions(property: string): string[][] {
  if (RADII.includes(property))
    return [RADII, ...[1, 3].map((step) => [property, RADII[(RADII.indexOf(property) + step) % 4]]), [property]];
  if (property.endsWith('-gap')) return [['row-gap', 'column-gap'], [property]];
  if (property === 'width' || property === 'height') return [['width', 'height'], [property]];
  const [, prefix, side, suffix] = /^(margin|padding|border)-(top|bottom|left|right)(.*)$/.exec(property) ?? [];
  if (!prefix) return [[property]];
  const all = SIDES.map((one) => `${prefix}-${one}${suffix}`);
  return [all, all.filter((_, at) => at % 2 === SIDES.indexOf(side) % 2), [property]];
}

let tailwind: boolean | undefined;
const usesTailwind = (): boolean =>
  (tailwind ??= rules.some((rule) => rule.parents.includes('@layer utilities') || rule.css.style[0]?.startsWith('--tw-')));

/** The class that a rule stands for, where it is a utility: one class, doing one thing. */
function utilityOf({ rule, name, element }: Winner & { kind: 'rule' }): { owner: Element; className: string } | undefined {
  const [token, ...others] =
    rule.resolved.replace(/:(where|is)\(\.(dark|group|peer)\b[^)]*\)/g, '').match(/\.(?:\\.|[\w-])+/g) ?? [];
  const { style } = rule.css;
  const small = new Set([...style].filter((one) => !one.startsWith('--')).map((one) => one.split('-')[0])).size <= 2;
  const layered = rule.parents.some((parent) => parent.startsWith('@layer'));
  const looksLikeOne = layered
    ? rule.parents.includes('@layer utilities')
    : small && (style.getPropertyPriority(name) !== '' || usesTailwind());
  if (!token || others.length || !looksLikeOne) return undefined;
  for (const owner of [element, element.parentElement]) {
    const className = [...(owner?.classList ?? [])].find((one) => `.${CSS.escape(one)}` === token);
    if (owner && className) return { owner, className };
  }
  return undefined;
}

type Spec = Omit<LiveKnob, 'knob'> & Pick<Knob, 'kind' | 'asked' | 'properties' | 'declared' | 'missing' | 'sweeping'>;

/** A flex item's size as it was declared. The browser's usual answer is what is left after it has shrunk or grown. */
function computedOf({ element, pseudo }: Styled, property: string): string {
  const isSize = !pseudo && /^(width|height)$/.test(property) && 'computedStyleMap' in element;
  const asDeclared = isSize ? String(element.computedStyleMap().get(property)) : '';
  return /^[\d.]+px$/.test(asDeclared) ? asDeclared : getComputedStyle(element, pseudo).getPropertyValue(property);
}

function register(spec: Spec): LiveKnob {
  const { element, pseudo, rule, only, utility, kin, important, kind, asked, properties, declared, missing, sweeping } = spec;
  const node = idOf(element, pseudo);
  const place = utility
    ? `${idOf(utility.elements[0])}×${utility.elements.length} ${utility.className ?? asked}`
    : (rule?.id ?? node);
  const condition = rule?.parents.filter((parent) => /^@(media|container|supports)/.test(parent)).join(' ');
  const knob: Knob = {
    kind,
    asked,
    properties,
    declared,
    missing,
    sweeping,
    id: liveKnobs.length,
    node,
    site: `${kind} ${place}${kin ? ' and kin' : ''}${only ? ` ${only}` : ''}`,
    computed: computedOf(spec, properties[0].startsWith('--') ? properties[0] : asked),
    selector: utility?.className ? `.${utility.className}` : (only ?? rule?.resolved ?? element.localName),
    condition: condition === '' ? undefined : condition,
    elements:
      (utility?.elements ?? kin)?.length ?? (rule ? elementsOf(rule).filter((one) => !only || one.localName === only).length : 1),
  };
  liveKnobs.push({ knob, element, pseudo, rule, only, utility, kin, important });
  return liveKnobs[knob.id];
}

/** One element alone, and all that share its classes, as the instances of a component do. */
function scopes(owner: Element): Element[][] {
  return twinsOf(owner).length > 1 ? [[owner], twinsOf(owner)] : [[owner]];
}

function specsOf(winner: Winner, asked: string): Spec[] {
  const { element, pseudo, style, name, declared, kind } = winner;
  const computed = getComputedStyle(element, pseudo);
  const base = {
    element,
    pseudo,
    kind,
    asked,
    declared,
    missing: false,
    important: !!style?.getPropertyPriority(name),
    rule: kind === 'rule' ? winner.rule : undefined,
  };
  const groups = (name.startsWith('--') ? [[name]] : companions(asked)).flatMap((group) => {
    const names = group.flatMap((one) =>
      style ? (declaredName(style, one, element) ?? []) : element.hasAttribute(one) ? one : [],
    );
    const follows =
      names.length > 1 && names.some((one) => /^(width|height)$/.test(one) && style?.getPropertyValue(one) === 'auto');
    return names.length === group.length &&
      !follows &&
      group.every((one) => computed.getPropertyValue(one) === computed.getPropertyValue(group[0]))
      ? [names]
      : [];
  });
  const utility = winner.kind === 'rule' && !name.startsWith('--') ? utilityOf(winner) : undefined;
  const inRule = groups.map((properties) => ({ ...base, properties }));
  if (!utility || !groups.length) return inRule;
  const swaps = scopes(utility.owner).map((elements): Spec => ({
    ...base,
    kind: 'utility',
    properties: groups[0],
    utility: { ...utility, elements },
  }));
  return base.rule?.parents.includes('@layer utilities') ? swaps : [...swaps, inRule[0]];
}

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
      .map((home): Spec => ({ ...base, kind: 'rule', properties, ...home })),
    ...reaches.map((kin): Spec => ({ ...base, kind: 'inline', properties, kin })),
  ]);
}

/** The insertions for a node. An inherited value may as well be missing from a block further up, even from the one that sets it. */
function gaps(node: Styled, property: string, winner: Winner | undefined): Spec[] {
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

function definitions(winners: [Winner, string][], depth = 0): Spec[] {
  const questions = winners.flatMap(([winner, asked]) => variablesIn(winner).map((variable) => ({ winner, variable, asked })));
  if (!questions.length || depth > 3) return [];
  markRules(questions.map(({ winner, variable }) => [winner, variable]));
  const found = questions.flatMap(({ winner, variable, asked }): [Winner, string][] => {
    const definition = winnerOf(winner, variable);
    return definition ? [[definition, asked]] : [];
  });
  return [...found.flatMap(([definition, asked]) => specsOf(definition, asked)), ...definitions(found, depth + 1)];
}

/**
 * The declarations that set these properties on these nodes, and the custom properties that they read; or, with `missing`, the
 * places where such declarations could be added.
 */
export function findKnobs(requests: [node: number, property: string][], missing: boolean): Knob[] {
  const asked = requests
    .map(([id, property]): [Styled, string] => [nodeAt(id), property])
    .filter(([{ element }, property]) => !swapped.get(element)?.has(property));
  const follows = (property: string): string[] => (/color$|^fill$|^stroke$/.test(property) ? [property, 'color'] : [property]);
  markRules(asked.flatMap(([node, property]) => follows(property).map((one): [Styled, string] => [node, one])));
  const winners: [Winner, string][] = [];
  const specs = asked.flatMap(([node, property]) => {
    const winner = winnerOf(node, property);
    if (missing)
      return winner?.declared === 'currentcolor' ? gaps(node, 'color', winnerOf(node, 'color')) : gaps(node, property, winner);
    const colour = winner?.declared === 'currentcolor' ? winnerOf(node, 'color') : undefined;
    const found: [Winner, string][] = [
      ...(colour ? [[colour, 'color'] as [Winner, string]] : []),
      ...(winner ? [[winner, property] as [Winner, string]] : []),
    ];
    // A relative font size may be right, and what it is relative to wrong.
    const unit = property === 'font-size' && winner && /(r?em|%)$/.exec(winner.declared)?.[1];
    const base = unit && (unit === 'rem' ? winner.element.ownerDocument.documentElement : parentOf(winner.element));
    const reference = base && base !== winner.element ? winnerOf({ element: base, pseudo: '' }, property) : undefined;
    if (reference) found.push([reference, property]);
    winners.push(...found);
    return found.flatMap(([one, name]) => specsOf(one, name));
  });
  const distinct = new Map<string, Knob>();
  for (const { knob } of [...specs, ...definitions(winners)].map(register)) {
    const key = `${knob.site} ${knob.properties.toSorted().join()}`;
    if (!distinct.has(key)) distinct.set(key, knob);
  }
  return [...distinct.values()];
}
