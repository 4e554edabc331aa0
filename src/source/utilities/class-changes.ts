import type { Token } from '../../model/report.js';
import type { Change, Setting } from '../../model/styles.js';
import { physicalOf } from '../css/shorthands.js';
import { substituteVariables } from '../css/values.js';
import { NEVER_INSERTED } from '../drafts/insert.js';
import { MAX_CHOICES } from '../drafts/writing.js';
import { uniqueBy, zipAlternatives } from '../../model/lists.js';
import { conditionsOf, type BuiltRule, type BuiltSheet } from '../trace/built-sheet.js';
import { FAMILIES, familyOf, sets, splitClass, type Family } from './families.js';
import { nearness } from './nearness.js';
import { classRulesOf, declarationsIn, valueIn } from './sheet-classes.js';
import { utilitiesFor, type Tailwind, type Utility } from './tailwind-classes.js';

/** A class of the element, and its rule. */
export interface CurrentClass {
  className: string;
  rule: BuiltRule;
}

/** The classes to write in place of the current one, and all that they set. */
export interface ClassChange {
  classNames: string[];
  declarations: Record<string, string>;
  value: string;
  token?: Token;
}

/** What a property comes to when no class sets it, unless an ancestor does. */
const IS_DEFAULT = /^(0px|none|normal|#0{8}|start|left|400)$/;
const INHERITED = /^(color|font|text-(align|transform)|letter|line)/;

export function tailwindChanges(tailwind: Tailwind, current: CurrentClass | undefined): ClassChange[] {
  const { settings } = tailwind.change;
  const { utility, wrap, variants } = splitClass(current?.className ?? '');
  const family = settings.map(({ property }) => familyOf(utility, property)).find(Boolean);
  const own = settings.filter(({ property }) => family && sets(family, property));
  const isUniform = own.every(({ to }) => to === own[0].to);
  const swaps =
    family && isUniform
      ? utilitiesFor(tailwind, family, own[0], utility).map((one) => keepLineHeight(tailwind, one, current))
      : [];

  const finish = (utilities: Utility[], kept?: CurrentClass): ClassChange => ({
    classNames: [...(kept ? [kept.className] : []), ...utilities.map(({ name }) => wrap(name))],
    declarations: Object.assign(
      kept ? declarationsIn(kept.rule) : {},
      ...utilities.map(({ declarations }) => declarations),
    ) as Record<string, string>,
    value: utilities[0].value,
    token: utilities.find(({ token }) => token)?.token,
  });
  const swapped = swaps.flatMap((swap) => {
    const left = settings.filter((setting) => !own.includes(setting) && !gives(tailwind.change, swap, setting));
    return (left.length > 0 ? additions(tailwind, left).slice(0, 1) : [[]]).map((added) => finish([swap, ...added]));
  });
  const isWhole = family !== undefined && isUniform && (own.length === family.longhands.length || family.prefix === 'divide');
  // A class of another family, such as a component's, cannot be outranked from the markup with any certainty.
  const added =
    isWhole || (current && !familyOf(utility))
      ? []
      : additions(tailwind, settings, family).map((utilities) => finish(utilities, current));
  const removable =
    current && family && own.length === settings.length && !variants && own.every(({ to }) => IS_DEFAULT.test(to));
  const removed = removable ? [{ classNames: [], declarations: {}, value: own[0].to }] : [];
  const removeFirst = isWhole && !INHERITED.test(own[0].property);
  const ordered = isWhole ? swapped : [...added.slice(0, 1), ...swapped.slice(0, 1), ...added.slice(1)];
  return (removeFirst ? [...removed, ...ordered] : [...ordered, ...removed]).slice(0, MAX_CHOICES + 1);
}

function gives(change: Change, { declarations, value }: Utility, setting: Setting): boolean {
  const given = substituteVariables(declarations[setting.property] ?? '', {});
  return Boolean(given && nearness({ ...change, fontSizePx: parseFloat(value) }, setting, given));
}

/** A size class also sets the line height, unless a `leading` class or a `/` modifier does. */
function keepLineHeight({ change, theme }: Tailwind, utility: Utility, current: CurrentClass | undefined): Utility {
  if (!('font-size' in utility.declarations) || !current) return utility;
  const { variants, utility: name } = splitClass(current.className);
  const modifier = /\/[^/]+$/.exec(name)?.[0];
  const { 'line-height': _, ...size } = utility.declarations;
  if (modifier) return { ...utility, name: utility.name + modifier, declarations: { ...declarationsIn(current.rule), ...size } };
  const hasLeading = change.site.element.classes.some((one) => one.startsWith(`${variants}leading-`));
  return hasLeading && theme.major < 4 ? { ...utility, declarations: size } : utility;
}

/** Rows of new classes that cover the settings, in as few families as they allow. */
function additions(tailwind: Tailwind, settings: Setting[], except?: Family): Utility[][] {
  const left = new Map(settings.map((setting) => [physicalOf(setting.property), setting]));
  const lists: Utility[][] = [];
  if (!except && settings.some(({ property }) => NEVER_INSERTED.test(property))) return [];
  for (const family of FAMILIES) {
    const covered = family.longhands.map((longhand) => left.get(physicalOf(longhand)));
    if (family === except || !covered[0] || !covered.every((setting) => setting?.to === covered[0]?.to)) continue;
    lists.push(utilitiesFor(tailwind, family, covered[0]));
    for (const longhand of family.longhands) left.delete(physicalOf(longhand));
  }
  // Tailwind's base styles make every border solid.
  const isSettled = [...left.values()].every(({ property, to }) => property.endsWith('-style') && to === 'solid');
  return isSettled ? zipAlternatives(lists) : [];
}

/** Another class of the same series in the sheet, such as `mb-4` for `mb-3`. */
export function siblingChanges(change: Change, built: BuiltSheet, { className, rule }: CurrentClass): ClassChange[] {
  const series = (name: string): string => name.replace(/^(text|bg|border|btn)-.*|-[^-]+$/, '$1');
  const shape = (one: BuiltRule): string =>
    [
      ...one.declarations
        .map(({ property }) => property)
        .filter((name) => !name.startsWith('--'))
        .sort(),
      ...conditionsOf(one.block).map(({ prelude }) => prelude),
    ].join();
  const siblings = classRulesOf(built).filter(
    ([name, other]) =>
      name !== className && name.includes('-') && series(name) === series(className) && shape(other) === shape(rule),
  );
  const near = siblings.flatMap(([name, other]) => {
    const found = change.settings.map((setting) =>
      nearness(change, setting, valueIn(other, setting.property, change.variables) ?? ''),
    );
    return found[0] && found.every(Boolean) ? [{ ...found[0], classNames: [name], declarations: declarationsIn(other) }] : [];
  });
  return uniqueBy(
    near.sort((a, b) => a.cost - b.cost),
    ({ value }) => value,
  ).slice(0, MAX_CHOICES);
}
