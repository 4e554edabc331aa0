import type { Setting } from '../../model/styles.js';
import { formatNumber, formatQuantity, measure, parseQuantity, type Quantity, type Units } from '../css/numbers.js';
import { weightOf } from '../css/values.js';
import { callOf, splitList, tokensOf, type Word } from '../css/words.js';
import { bestOf } from '../../model/lists.js';
import { bestToken, tokensInScope } from '../tokens/in-scope.js';
import { kindOfName, kindOfProperty, type Kind } from '../tokens/kinds.js';
import { distanceCost, FINEST_PX, MAX_EXTRA_COST, roundNumbers, withoutNeedless, type Rounded } from './round-numbers.js';
import { compiled, MAX_CHOICES, resolved, unitsFor, type Choice, type Writing } from './writing.js';

/** The number in a written value that an author would turn. The value is `base + amount * perUnit`. */
interface Knob {
  write: (number: string) => string;
  unit: string;
  perUnit: number;
  base: number;
}

type Costed = Choice & Rounded;

const TOKEN_COST = -0.5;

const MAY_BE_NEGATIVE = /^(margin|inset|top|right|bottom|left|letter-spacing|word-spacing|text-indent|--|.*-offset)/;

/** Ways to write a length or a plain number, likeliest first. */
export function numberChoices(writing: Writing, setting: Setting, target: Quantity, written: string): Choice[] {
  const { property } = setting;
  const kind = property.startsWith('--') ? (kindOfName(property, false) ?? 'other') : kindOfProperty(property);
  const units = target.unit === 'px' ? unitsFor(writing.change, property) : { [target.unit]: 1 };
  const from = measure(weightOf(setting.from), {});
  const slack = Math.max(setting.slack, target.unit === 'px' ? FINEST_PX : 0.001);
  const start = from?.unit === target.unit ? from.amount : undefined;
  const knob = knobOf(written, start, units) ?? freshKnob(writing, written, kind, target, units);
  const isWhole = /^(px|%|pt|deg)$/.test(knob.unit) || (knob.unit === '' && knob.perUnit === 1 && target.unit === 'px');
  const scale = kind === 'font-weight' ? 'weight' : isWhole ? 'whole' : 'fraction';
  const usual = parseQuantity(knob.write('1')) ? writing.habits().amountsOf(kind, knob.unit) : [];
  const literals = roundNumbers((target.amount - knob.base) / knob.perUnit, slack, knob.perUnit, scale, usual).map(
    ({ amount, cost, oddness }): Costed => {
      const total = knob.base + amount * knob.perUnit;
      const number = formatNumber(amount).replace(/^(-?)0\./, /(^|[\s(-])\.\d/.test(written) ? '$1.' : '$&');
      const plain = knob.write(number);
      const text = amount === 0 && parseQuantity(plain) && !writing.defines ? '0' : keywordFor(plain, written);
      const value = formatQuantity({ amount: total, unit: target.unit });
      return { text, emitted: compiled(writing, text) ?? value, value, amount: total, cost, oddness };
    },
  );
  // A fixed token is no substitute for a value that follows its container or the viewport.
  const tokens =
    /\d(%|[sld]?v[whm]|cq)/.test(written) && target.unit === 'px' ? [] : tokenChoices(writing, kind, target, slack, units, knob);
  const isNew = ({ amount }: Costed): boolean =>
    (amount >= 0 || MAY_BE_NEGATIVE.test(property)) && (start === undefined || Math.abs(amount - start) > 0.001);
  const missBy = ({ amount }: Costed): number => Math.abs(amount - target.amount);
  const possible = withoutNeedless(literals.filter(isNew), missBy, target.unit === 'px' ? slack : slack / 4);
  const likely = possible.filter(({ cost }) => cost <= possible[0].cost + MAX_EXTRA_COST);
  const ranked = [...tokens.filter(isNew), ...likely].sort((a, b) => a.cost - b.cost).slice(0, MAX_CHOICES - 1);
  // The measured value itself is the last resort, where no round one is close to it.
  if (ranked.every((one) => missBy(one) > Math.min(slack / 4, 0.1)))
    ranked.push(...bestOf(possible, (one) => -missBy(one)).slice(0, 1));
  // A token stands for its value, however round the literal.
  const near = (a: Costed, b: Costed): boolean => Math.abs(a.amount - b.amount) < Math.min(slack, 0.05);
  const distinct = ranked.filter((one, index) => !ranked.slice(0, index).some((other) => near(one, other)));
  return distinct.map((one) => tokens.find((token) => near(token, one)) ?? one);
}

function tokenChoices(writing: Writing, kind: Kind, target: Quantity, slack: number, units: Units, knob: Knob): Costed[] {
  const near = tokensInScope(writing).flatMap((usable) => {
    const quantity = measure(weightOf(usable.value), units);
    // Zero needs no token, and a bare number is no length.
    if (
      !quantity?.amount ||
      (target.unit === 'px' ? quantity.unit !== 'px' : parseQuantity(weightOf(usable.value))?.unit !== target.unit)
    )
      return [];
    return Math.abs(quantity.amount - target.amount) <= slack
      ? [{ usable, amount: Number(formatNumber(quantity.amount, 2)) }]
      : [];
  });
  return [...Map.groupBy(near, ({ amount }) => amount)].flatMap(([amount, group]) => {
    const literals = writing.habits().count(knob.write(formatNumber((amount - knob.base) / knob.perUnit)), kind);
    const best = bestToken(
      writing,
      group.map(({ usable }) => usable),
      kind,
      false,
      literals,
    );
    const cost = TOKEN_COST + Math.min(distanceCost(amount - target.amount, slack), 2);
    return best
      ? [
          {
            text: best.token.reference,
            emitted: best.emitted,
            value: formatQuantity({ amount, unit: target.unit }),
            token: best.token,
            amount,
            cost,
            oddness: 0,
          },
        ]
      : [];
  });
}

function keywordFor(text: string, written: string): string {
  if (written !== 'bold' && written !== 'normal') return text;
  return text === '700' ? 'bold' : text === '400' ? 'normal' : text;
}

/** For a value with no number of its own: the unit of the token that it replaces, or else the project's usual one. */
function freshKnob(writing: Writing, written: string, kind: Kind, target: Quantity, units: Units): Knob {
  const replaced = parseQuantity(resolved(writing, written) ?? '');
  const usual = writing.habits().unitOf(kind) ?? (kind === 'line-height' ? '' : 'px');
  const wanted = replaced?.amount && replaced.unit in units ? replaced.unit : usual;
  const unit = wanted in units && target.unit === 'px' ? wanted : target.unit;
  return { write: (number) => number + unit, unit, perUnit: units[unit], base: 0 };
}

function knobOf(written: string, from: number | undefined, units: Units): Knob | undefined {
  const plain = parseQuantity(written);
  if (plain) {
    // Relative units scale with what they came to. A browser floors border widths, so absolute units are not scaled.
    const isRelative =
      !/^(px|pt|rem)$/.test(plain.unit) && plain.amount !== 0 && from && 'px' in units && (plain.unit !== '' || '' in units);
    const perUnit = isRelative ? from / plain.amount : plain.amount === 0 && plain.unit === '' ? undefined : units[plain.unit];
    return perUnit ? { write: (number) => number + plain.unit, unit: plain.unit, perUnit, base: 0 } : undefined;
  }
  if (from === undefined) return undefined;
  const call = callOf(written);
  const offset = call ? call.name.length + 1 : 0;
  const within = ({ start, end }: Word, inner: Knob | undefined): Knob | undefined =>
    inner && {
      ...inner,
      write: (number) => written.slice(0, offset + start) + inner.write(number) + written.slice(offset + end),
    };
  if (!call || /^(calc)?$/.test(call.name)) return termKnob(call?.inner ?? written, from, units, within);
  const parts = splitList(call.inner);
  if (/^(clamp|min|max)$/.test(call.name)) {
    const fixed = parts.map((part) => measure(part.text, units));
    const active =
      parts.find((_, index) => fixed[index]?.unit === 'px' && Math.abs(fixed[index].amount - from) < 0.05) ??
      parts.find((_, index) => fixed[index]?.unit !== 'px');
    return active && within(active, knobOf(active.text, from, units));
  }
  // A helper such as rem(18px) is proportional to its one argument.
  const argument = parts.length === 1 ? parseQuantity(parts[0].text) : undefined;
  if (!argument?.amount || !from) return undefined;
  return within(parts[0], {
    write: (number) => number + argument.unit,
    unit: argument.unit,
    perUnit: from / argument.amount,
    base: 0,
  });
}

/** The literal term of a sum, or the factor of a product. */
function termKnob(
  expression: string,
  from: number,
  units: Units,
  within: (word: Word, inner: Knob) => Knob | undefined,
): Knob | undefined {
  const tokens = tokensOf(expression);
  const isSum = tokens.some(({ text }) => text === '+' || text === '-');
  for (const [index, token] of [...tokens.entries()].reverse()) {
    const quantity = parseQuantity(token.text);
    if (!quantity || tokens.length < 3) continue;
    const [before, after] = [tokens[index - 1]?.text ?? '+', tokens[index + 1]?.text ?? '+'];
    const write = (number: string): string => number + quantity.unit;
    if (isSum && quantity.unit && quantity.unit in units && '+-'.includes(before) && '+-'.includes(after)) {
      const perUnit = units[quantity.unit] * (before === '-' ? -1 : 1);
      return within(token, { write, unit: quantity.unit, perUnit, base: from - quantity.amount * perUnit });
    }
    if (!isSum && from && quantity.amount && quantity.amount !== -1 && before !== '/') {
      return within(token, { write, unit: quantity.unit, perUnit: from / quantity.amount, base: 0 });
    }
  }
  return undefined;
}
