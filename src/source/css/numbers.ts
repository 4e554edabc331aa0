import { callOf, tokensOf } from './words.js';

export interface Quantity {
  amount: number;
  unit: string;
}

/** The px in one of each unit that is known without layout. */
export type Units = Record<string, number>;

export const DEFAULT_UNITS: Units = { px: 1, pt: 4 / 3, rem: 16 };

export function parseQuantity(text: string): Quantity | undefined {
  const match = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)([a-z]*|%)$/i.exec(text.trim());
  return match ? { amount: Number(match[1]), unit: match[2].toLowerCase() } : undefined;
}

export function formatNumber(amount: number, digits = 4): string {
  return String(Number(amount.toFixed(digits)) || 0);
}

export function formatQuantity({ amount, unit }: Quantity, digits = 4): string {
  return formatNumber(amount, digits) + unit;
}

/** In px where the unit is known, and otherwise as written. Computes calc(). */
export function measure(text: string, units: Units): Quantity | undefined {
  const call = callOf(text);
  if (call) return /^(calc)?$/.test(call.name) ? calculate(call.inner, (operand) => measure(operand, units)) : undefined;
  const quantity = parseQuantity(text);
  return quantity && quantity.unit in units ? { amount: quantity.amount * units[quantity.unit], unit: 'px' } : quantity;
}

/** Computes sums and products. Undefined where an operand is unknown or the units do not agree. */
export function calculate(expression: string, operandOf: (text: string) => Quantity | undefined): Quantity | undefined {
  const tokens = tokensOf(expression.replaceAll('*', ' * ')).map(({ text }) => text);
  const terms = [operandOf(tokens[0] ?? '')];
  for (let index = 1; index < tokens.length; index += 2) {
    const operator = tokens[index];
    const [left, right] = [terms.pop(), operandOf(tokens[index + 1] ?? '')];
    if (!left || !right || !'+-*/'.includes(operator)) return undefined;
    if (operator === '*') terms.push({ amount: left.amount * right.amount, unit: left.unit || right.unit });
    else if (operator === '/') terms.push({ amount: left.amount / right.amount, unit: right.unit ? '' : left.unit });
    else terms.push(left, { ...right, amount: operator === '-' ? -right.amount : right.amount });
  }
  const known = terms.filter((term) => term !== undefined);
  const units = new Set(known.map(({ unit }) => unit).filter(Boolean));
  const amount = known.reduce((sum, term) => sum + term.amount, 0);
  return known.length > 0 && units.size <= 1 && Number.isFinite(amount) ? { amount, unit: [...units][0] ?? '' } : undefined;
}
