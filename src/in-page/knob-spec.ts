import type { Knob } from '../model/live.js';
import { RADII, SIDES } from '../model/snapshot.js';
import type { Styled } from './nodes.js';
import type { Rule } from './rules.js';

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

/** What a knob is made from. */
export type Spec = Omit<LiveKnob, 'knob'> & Pick<Knob, 'kind' | 'asked' | 'properties' | 'declared' | 'missing' | 'sweeping'>;

/** The sets of longhands that an author is likely to have written as one value with this one, the largest first. */
export function companions(property: string): string[][] {
  if (RADII.includes(property))
    return [RADII, ...[1, 3].map((step) => [property, RADII[(RADII.indexOf(property) + step) % 4]]), [property]];
  if (property.endsWith('-gap')) return [['row-gap', 'column-gap'], [property]];
  if (property === 'width' || property === 'height') return [['width', 'height'], [property]];
  const [, prefix, side, suffix] = /^(margin|padding|border)-(top|bottom|left|right)(.*)$/.exec(property) ?? [];
  if (!prefix) return [[property]];
  const all = SIDES.map((one) => `${prefix}-${one}${suffix}`);
  return [all, all.filter((_, at) => at % 2 === SIDES.indexOf(side) % 2), [property]];
}
