import { classesIn } from '../css/selectors.js';
import { expand, physicalOf } from '../css/shorthands.js';
import { substituteVariables } from '../css/values.js';
import { memoByObject } from '../../model/memo.js';
import { selectorsOf, type BuiltRule, type BuiltSheet } from '../trace/built-sheet.js';

/** The rules whose whole selector is one class, under that class. */
export const classRulesOf = memoByObject((built: BuiltSheet): [className: string, rule: BuiltRule][] =>
  built.rules.flatMap((rule) =>
    selectorsOf(rule.block).flatMap((selector) =>
      /^\.(\\.|[\w-])+$/.test(selector) ? [[classesIn(selector)[0], rule] as [string, BuiltRule]] : [],
    ),
  ),
);

/** All that a rule sets, by longhand. */
export function declarationsIn({ declarations }: BuiltRule): Record<string, string> {
  return Object.fromEntries(
    declarations.flatMap(({ property, value }) => {
      const parts = expand(property, value);
      return parts.size > 0 ? [...parts] : [[property, value]];
    }),
  );
}

/** What a rule's longhand comes to, with the rule's own custom properties in force. */
export function valueIn(rule: BuiltRule, longhand: string, variables: Record<string, string>): string | undefined {
  const own = declarationsIn(rule);
  const value = Object.entries(own).findLast(([name]) => physicalOf(name) === physicalOf(longhand))?.[1];
  return value?.includes('var(') ? substituteVariables(value, { ...variables, ...own }) : value;
}
