import type { Knob } from '../model/live.js';
import { declaredName, markRules, variablesIn, winnerOf, type Winner } from './cascade.js';
import { parentOf } from './dom.js';
import { gaps } from './insertions.js';
import { companions, type LiveKnob, type Spec } from './knob-spec.js';
import { idOf, nodeAt, type Styled } from './nodes.js';
import { elementsOf } from './rules.js';
import { scopes, utilityOf } from './utilities.js';

export const liveKnobs: LiveKnob[] = [];
/** Utility classes that a kept trial has replaced, by element. They are not changed twice. */
export const swapped = new Map<Element, Set<string>>();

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
      (utility?.elements ?? kin)?.length ?? (rule ? elementsOf(rule).filter((one) => !only || one.matches(only)).length : 1),
  };
  liveKnobs.push({ knob, element, pseudo, rule, only, utility, kin, important });
  return liveKnobs[knob.id];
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
