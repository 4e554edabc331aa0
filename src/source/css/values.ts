import { colourDistance, parseColour } from './colours.js';
import { DEFAULT_UNITS, measure } from './numbers.js';
import { callOf, splitList, tokensOf, wordsOf } from './words.js';

const WEIGHTS: Record<string, string> = { normal: '400', bold: '700' };

export function weightOf(text: string): string {
  return Object.hasOwn(WEIGHTS, text) ? WEIGHTS[text] : text;
}

/** Whether two spellings mean the same, as far as a compiler, a minifier or the browser may respell a value. */
export function sameValue(a: string, b: string): boolean {
  if (a === b) return true;
  const [left, right] = [a, b].map((value) => wordsOf(value).map(({ text }) => text));
  return left.length === right.length && left.every((word, index) => sameWord(word, right[index]));
}

function sameWord(a: string, b: string): boolean {
  const [one, other] = [parseColour(a), parseColour(b)];
  if (one && other) return colourDistance(one, other) <= 1.01;
  const [first, second] = [a, b].map((word) => measure(weightOf(word), DEFAULT_UNITS));
  if (first && second)
    return Math.abs(first.amount - second.amount) < 0.002 && (first.unit === second.unit || first.amount === 0);
  const [call, otherCall] = [callOf(a), callOf(b)];
  if (call && otherCall?.name === call.name && call.name !== 'url' && sameValue(call.inner, otherCall.inner)) return true;
  return plain(a) === plain(b);
}

function plain(word: string): string {
  return word.toLowerCase().replace(/["'\s]|\b0(?=\.)/g, '');
}

/** Whether a value is free of anything that a compiler or the browser fills in. */
export function isLiteral(value: string): boolean {
  return !/[$@{]|\b(?!rgba?\(|hsla?\(|oklch\()[\w-]+\(/.test(value);
}

/** Fills in `var()`. Undefined where a property has neither a value nor a fallback. */
export function substituteVariables(value: string, variables: Record<string, string>, depth = 0): string | undefined {
  const at = value.indexOf('var(');
  if (at < 0) return value;
  const [{ text }] = tokensOf(value.slice(at));
  const inner = callOf(text)?.inner;
  if (inner === undefined || depth > 50) return undefined;
  const [name, fallback] = splitList(inner);
  const filled = variables[name?.text]?.trim() || (fallback && inner.slice(fallback.start));
  return filled
    ? substituteVariables(value.slice(0, at) + filled + value.slice(at + text.length), variables, depth + 1)
    : undefined;
}
