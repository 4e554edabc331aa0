import type { Token } from '../../model/report.js';
import type { Change, Setting } from '../../model/styles.js';
import { hexOf, parseColour } from '../css/colours.js';
import { formatNumber, measure, parseQuantity } from '../css/numbers.js';
import { shadowsOf } from '../css/shadows.js';
import { substituteVariables } from '../css/values.js';
import { FINEST_PX, MAX_EXTRA_COST, roundNumbers } from '../drafts/round-numbers.js';
import { MAX_CHOICES, unitsFor } from '../drafts/writing.js';
import { uniqueBy } from '../../model/lists.js';
import { formatColour } from '../preprocessor/evaluate.js';
import type { BuiltSheet } from '../trace/built-sheet.js';
import { familyOf, splitClass, type Family } from './families.js';
import { nearness } from './nearness.js';
import { classRulesOf, valueIn } from './sheet-classes.js';
import { namespaceOf, type Theme } from './theme.js';

export interface Tailwind {
  theme: Theme;
  change: Change;
  /** A sheet that it built, whose classes show values that the theme's text does not. */
  built?: BuiltSheet;
}

/** A class without variants, and all that it sets. */
export interface Utility {
  name: string;
  value: string;
  declarations: Record<string, string>;
  token?: Token;
}

/** A class and its value. The lower its cost, the likelier. */
interface Step {
  name: string;
  value: string;
  cost: number;
  isArbitrary?: boolean;
}

/** The spacing steps of Tailwind 3, which authors keep to although Tailwind 4 takes any. */
const USUAL_STEPS = [
  0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60, 64, 72, 80,
  96,
];
const FIXED: Record<string, Record<string, string>> = {
  spacing: { 0: '0px', px: '1px', auto: 'auto' },
  'border-width': { '': '1px', 0: '0px', 2: '2px', 4: '4px', 8: '8px' },
  radius: { none: '0px', '': '0.25rem', full: '9999px' },
  color: { transparent: 'transparent' },
  shadow: { none: 'none' },
  leading: { none: '1' },
};
const ARBITRARY_COST = 1.5;
const ARBITRARY_HINTS: Record<string, string> = { 'font-family': 'family-name:' };

/** The classes of a family that give a setting its value, likeliest first. `current` is the class that they replace. */
export function utilitiesFor(tailwind: Tailwind, family: Family, setting: Setting, current = ''): Utility[] {
  const keyword = family.keywords?.[setting.to];
  const named = keyword
    ? [{ name: keyword, value: setting.to, cost: 0 }]
    : family.keywords
      ? []
      : namedSteps(tailwind, family, setting, current);
  const steps: Step[] = [
    ...named,
    ...withAlphaOrSign(named, setting),
    ...(family.keywords ? [] : arbitrarySteps(tailwind, family, setting, current)),
  ];
  const near = steps.flatMap((step) => {
    const found = nearness(tailwind.change, setting, step.value);
    return found ? [{ step, value: found.value, cost: step.cost + (step.isArbitrary ? 0 : found.cost) }] : [];
  });
  return uniqueBy(
    near.sort((a, b) => a.cost - b.cost),
    ({ value }) => value,
  )
    .slice(0, MAX_CHOICES)
    .map(({ step, value }) => ({
      name: step.name,
      value,
      declarations: declarationsOf(tailwind, family, step),
      token: step.isArbitrary || keyword ? undefined : { name: step.name, reference: step.name, kind: 'tailwind' },
    }));
}

function namedSteps({ theme, change, built }: Tailwind, family: Family, setting: Setting, current: string): Step[] {
  const step = (suffix: string, value: string, cost: number): Step => ({
    name: suffix ? `${family.prefix}-${suffix}` : family.prefix,
    value,
    cost,
  });
  const variables = { ...Object.fromEntries([...theme.entries].map(([name, { value }]) => [name, value])), ...change.variables };
  const used = (built ? classRulesOf(built) : []).flatMap(([className, rule]): Step[] => {
    const name = className.includes(family.prefix) ? splitClass(className).utility : '';
    const value =
      familyOf(name, setting.property) === family && !/[[(/]/.test(name) ? valueIn(rule, setting.property, variables) : undefined;
    return value ? [{ name, value, cost: -0.3 }] : [];
  });
  const themed = [...theme.entries].flatMap(([name, { value, isOwn }]): Step[] => {
    const scale = family.scales.find((one) => namespaceOf(name) === one);
    if (
      !scale ||
      name === '--spacing' ||
      /.--/.test(name) ||
      (scale === 'spacing' && family.prefix === 'leading' && theme.major < 4)
    )
      return [];
    const resolved = substituteVariables(theme.major >= 4 ? variables[name] : value, variables);
    return resolved ? [step(name.slice(scale.length + 3), resolved, (isOwn ? -0.2 : 0) + family.scales.indexOf(scale) / 10)] : [];
  });
  const fixed = family.scales
    .slice(0, family.prefix === 'leading' ? 1 : undefined)
    .flatMap((scale) => Object.entries(FIXED[scale] ?? {}).map(([suffix, value]) => step(suffix, value, 0.1)));
  const known = new Set([...used, ...themed].map(({ name }) => name));
  const counted = countedSteps(theme, change, family, setting, variables['--spacing'], current).map(({ amount, value, cost }) =>
    step(formatNumber(amount), value, cost),
  );
  return [...used, ...themed, ...[...fixed, ...counted].filter(({ name }) => !known.has(name))];
}

/** The classes that end in a plain number. */
function countedSteps(
  theme: Theme,
  change: Change,
  family: Family,
  { to }: Setting,
  spacing: string | undefined,
  current: string,
): { amount: number; value: string; cost: number }[] {
  const target = Math.abs(parseQuantity(to)?.amount ?? NaN);
  if (family.prefix === 'opacity')
    return [5, ...(theme.major >= 4 ? [1] : [])]
      .map((step) => Math.round((target * 100) / step) * step)
      .map((amount, cost) => ({ amount, value: String(amount / 100), cost }));
  if (theme.major >= 4 && family.scales.includes('border-width'))
    return [{ amount: Math.round(target), value: `${Math.round(target)}px`, cost: 0.5 }];
  const unit = measure(spacing ?? '', unitsFor(change, ''))?.amount;
  if (theme.major < 4 || !unit || !family.scales.includes('spacing')) return [];
  const others = current.includes('[') ? [] : [Math.floor(target / unit), Math.ceil(target / unit)];
  return [...USUAL_STEPS, ...others].map((amount, index) => ({
    amount,
    value: `${amount * unit}px`,
    cost: index in USUAL_STEPS ? 0.15 : 0.7,
  }));
}

function withAlphaOrSign(steps: Step[], { to }: Setting): Step[] {
  const alpha = Math.round((parseColour(to)?.alpha ?? 1) * 20) / 20;
  return steps.flatMap((step) => {
    if (to.startsWith('-')) return [{ ...step, name: `-${step.name}`, value: `calc(${step.value} * -1)`, cost: step.cost + 0.5 }];
    const colour = alpha < 1 && alpha > 0 ? parseColour(step.value) : undefined;
    return colour?.alpha === 1
      ? [{ ...step, name: `${step.name}/${formatNumber(alpha * 100)}`, value: formatColour({ ...colour, alpha }) }]
      : [];
  });
}

function arbitrarySteps({ change }: Tailwind, { prefix }: Family, { property, to, slack }: Setting, current: string): Step[] {
  const step = (value: string, cost: number): Step => {
    const text = value.replace(/, /g, ',').replaceAll(' ', '_').replaceAll('"', "'");
    return {
      name: `${prefix}-[${ARBITRARY_HINTS[property] ?? ''}${text}]`,
      value,
      cost: ARBITRARY_COST + cost,
      isArbitrary: true,
    };
  };
  const [colour, target] = [parseColour(to), parseQuantity(to)];
  if (!target)
    return [
      step(
        colour
          ? hexOf(colour)
          : property === 'box-shadow'
            ? shadowsOf(to)
                .map((words) => words.join(' '))
                .join(', ')
            : to,
        1,
      ),
    ];
  const units = target.unit === 'px' ? unitsFor(change, property) : { [target.unit]: 1 };
  const written = parseQuantity(/\[(.*)\]/.exec(current)?.[1] ?? '')?.unit;
  const unit = written !== undefined && written in units ? written : target.unit;
  const scale = property === 'font-weight' ? 'weight' : unit === 'px' || unit === '%' ? 'whole' : 'fraction';
  return roundNumbers(target.amount / units[unit], Math.max(slack, FINEST_PX), units[unit], scale)
    .filter(({ cost }, _, [best]) => cost <= best.cost + MAX_EXTRA_COST)
    .map(({ amount, cost }) => step(formatNumber(amount) + unit, cost - (written === undefined ? 0 : 1)));
}

function declarationsOf({ theme }: Tailwind, { longhands, prefix }: Family, { name, value }: Step): Record<string, string> {
  const declarations = Object.fromEntries(longhands.map((longhand) => [longhand, value]));
  const lineHeight = longhands[0] === 'font-size' ? theme.entries.get(`--${name}--line-height`)?.value : undefined;
  if (lineHeight) declarations['line-height'] = theme.major >= 4 ? `var(--tw-leading, ${lineHeight})` : lineHeight;
  if (prefix === 'leading' && theme.major >= 4) declarations['--tw-leading'] = value;
  return declarations;
}
