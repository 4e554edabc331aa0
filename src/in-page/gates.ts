import { memoByObject } from '../model/memo.js';
import { setAttribute, type Undo } from './dom.js';
import type { Rule } from './rules.js';

const nameOf = (gate: number): string => `data-design-match-gate-${gate}`;

/** Whether a rule's commas all part its selectors, and none of those begins at the root element, which holds the gates. */
export const canGate = memoByObject(
  ({ selector, resolved, sheet, css }: Rule): boolean =>
    sheet.root === document &&
    selector === resolved &&
    !css.cssRules.length &&
    !/[("\\|]|(^|, )(?![.#a-z])/.test(selector) &&
    selector.split(', ').every((part) => !document.documentElement.matches(part.split(/ |::/)[0])),
);

/** The same selector, with the same specificity, that matches only while a gate is open. */
export function behindGate(selector: string, gate: number): string {
  return selector.replace(/^|(?<=, )/g, `:where([${nameOf(gate)}]) `);
}

export function openGate(gate: number): Undo {
  return setAttribute(document.documentElement, nameOf(gate), '');
}
