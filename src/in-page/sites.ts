import type { ElementFacts } from '../model/styles.js';
import { elementFacts, twinsOf } from './elements.js';
import { liveKnobs } from './knobs.js';
import { idOf } from './nodes.js';
import { elementsOf, rules } from './rules.js';

/** What a source edit needs to know about a knob's place. */
export interface SiteFacts {
  element: ElementFacts;
  rule?: { sheet: number; rule: number; only?: string };
  utility?: { className?: string; twins: number[] };
  variables: Record<string, string>;
  fontSizePx: number;
  rootFontSizePx: number;
}

let variableNames: string[] | undefined;

export function siteFacts(knob: number): SiteFacts {
  const { element, pseudo, rule, only, utility } = liveKnobs[knob];
  const owner = utility?.owner ?? element;
  const style = getComputedStyle(element, pseudo);
  variableNames ??= [
    ...new Set(
      rules.flatMap((one) => (elementsOf(one).length ? [...one.css.style].filter((name) => name.startsWith('--')) : [])),
    ),
  ];
  return {
    element: elementFacts(idOf(owner)),
    rule: rule && { sheet: rule.sheet.id, rule: rule.index, only },
    utility: utility && { className: utility.className, twins: utility.elements.map((one) => twinsOf(owner).indexOf(one)) },
    variables: Object.fromEntries(
      variableNames.map((name) => [name, style.getPropertyValue(name)] as const).filter(([, value]) => value !== ''),
    ),
    fontSizePx: parseFloat(style.fontSize),
    rootFontSizePx: parseFloat(getComputedStyle(element.ownerDocument.documentElement).fontSize),
  };
}
