import { clamp, formatAlpha, hexOf, mix, parseColour, shiftHsl, type Colour } from '../css/colours.js';
import { calculate, formatNumber, formatQuantity, parseQuantity } from '../css/numbers.js';
import { callOf, joinWords, splitList, tokensOf, wordsOf } from '../css/words.js';

/** The value of `$name`, `module.$name` or `@name`. */
export type Lookup = (reference: string) => string | undefined;

export const REFERENCE = /(?:[a-z_][\w-]*\.)?\$[a-z_][\w-]*|@[a-z_][\w-]*/gi;

const WHITE: Colour = { r: 255, g: 255, b: 255, alpha: 1 };
const BLACK: Colour = { r: 0, g: 0, b: 0, alpha: 1 };

const PASSED_THROUGH =
  /^(var|calc|min|max|clamp|url|env|hsla?|rgba?|oklch|color-mix|[\w-]*gradient|translate\w*|scale\w*|rotate\w*|repeat|minmax|blur)$/;

/** Functions of a colour and a share from 0 to 1. */
export const COLOUR_FUNCTIONS = new Map<string, (colour: Colour, share: number) => Colour>([
  ['darken', (colour, share) => shiftHsl(colour, { lightness: -share })],
  ['lighten', (colour, share) => shiftHsl(colour, { lightness: share })],
  ['saturate', (colour, share) => shiftHsl(colour, { saturation: share })],
  ['desaturate', (colour, share) => shiftHsl(colour, { saturation: -share })],
  ...named('tint tint-color', (colour, share) => mix(WHITE, colour, share)),
  ...named('shade shade-color', (colour, share) => mix(BLACK, colour, share)),
  ...named('rgba rgb fade', (colour, alpha) => ({ ...colour, alpha })),
  ...named('transparentize fade-out fadeout', (colour, share) => ({ ...colour, alpha: clamp(colour.alpha - share) })),
  ...named('opacify fade-in fadein', (colour, share) => ({ ...colour, alpha: clamp(colour.alpha + share) })),
]);

const ADJUSTERS: Record<string, string | undefined> = {
  'adjust lightness': 'lighten',
  'adjust alpha': 'opacify',
  'change alpha': 'rgba',
};

function named<T = (colour: Colour, share: number) => Colour>(names: string, apply: NoInfer<T>): [string, T][] {
  return names.split(' ').map((name) => [name, apply]);
}

/**
 * Computes the common forms of a Sass or Less value: variables, arithmetic, maps and the colour functions.
 * Undefined for anything else, since running the project's compiler would take longer than a whole check.
 */
export function evaluate(value: string, lookup: Lookup): string | undefined {
  let known = true;
  const filled = value.replace(/#\{([^{}]*)\}|@\{([\w-]+)\}/g, (_, sass: string | undefined, less: string) => {
    const result = sass === undefined ? lookup(`@${less}`) : evaluate(sass, lookup);
    known &&= result !== undefined;
    return result?.replace(/^["']|["']$/g, '') ?? '';
  });
  if (!known || filled.includes('{')) return undefined;
  const words = wordsOf(filled).map(({ text }) => evaluateWord(text, lookup));
  return words.every((word) => word !== undefined) ? joinWords(words) : undefined;
}

function evaluateWord(word: string, lookup: Lookup): string | undefined {
  if (/^["']/.test(word)) return word;
  if (/^([\w-]+\.)?[$@][\w-]+$/.test(word)) return lookup(word);
  const call = callOf(word);
  if (call?.name) return evaluateCall(call.name, call.inner, lookup);
  if (call?.inner.includes(':')) return evaluateMap(call.inner, lookup);
  if (call) return arithmetic(call.inner, lookup) ?? evaluate(call.inner, lookup);
  if (/^-[$@(]/.test(word) && tokensOf(word).length === 1) return arithmetic(`-1 * ${word.slice(1)}`, lookup);
  if (word.includes('*') || tokensOf(word).length > 1) return arithmetic(word, lookup);
  return /[$@]/.test(word) ? undefined : word;
}

function arithmetic(expression: string, lookup: Lookup): string | undefined {
  const result = calculate(expression, (operand) =>
    operand === '*' ? undefined : parseQuantity(evaluateWord(operand, lookup) ?? ''),
  );
  return result && formatQuantity(result, 10);
}

/** An entry that cannot be computed is left out, so that the others can still be read. */
function evaluateMap(entries: string, lookup: Lookup): string {
  const pairs = entriesOf(entries).map(([key, value]) => [key, evaluate(value, lookup)]);
  return `(${pairs.flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${value}`)).join(', ')})`;
}

function entriesOf(entries: string): [string, string][] {
  return splitList(entries).map(({ text }) => [
    unquote(text.slice(0, text.indexOf(':'))),
    text.slice(text.indexOf(':') + 1).trim(),
  ]);
}

function unquote(text: string): string {
  return text.replace(/["']/g, '').trim();
}

function evaluateCall(name: string, inner: string, lookup: Lookup): string | undefined {
  if (name === 'url') return `url(${inner})`;
  if (name === 'calc') {
    const filled = inner.replace(REFERENCE, (reference) => lookup(reference) ?? '$');
    return filled.includes('$') ? undefined : `calc(${filled})`;
  }
  const keyword = /,\s*\$(lightness|alpha):\s*([^,]+)$/.exec(inner);
  const values = splitList(keyword ? `${inner.slice(0, keyword.index)}, ${keyword[2]}` : inner).map(({ text }) =>
    evaluate(text, lookup),
  );
  if (!values.every((value) => value !== undefined)) return undefined;
  const [first = '', second = '', third = '50%'] = values;
  const [colour, share] = [parseColour(first), shareOf(second)];
  const base = name.replace(/^color\.|-color$/, '');
  const adjuster = ADJUSTERS[`${base} ${keyword?.[1]}`];
  const apply = COLOUR_FUNCTIONS.get(adjuster ?? name);
  if (apply && colour && share !== undefined && values.length === 2) return formatColour(apply(colour, share));
  const [other, weight] = [parseColour(second), shareOf(third)];
  if (base === 'mix' && colour && other && weight !== undefined) return formatColour(mix(colour, other, weight));
  if (name === 'math.div' || name === 'divide') return arithmetic(`${first} / ${second}`, lookup);
  if (/^map[.-]get$/.test(name)) return new Map(entriesOf(first.slice(1, -1))).get(unquote(second));
  return PASSED_THROUGH.test(name) && !keyword ? `${name}(${values.join(', ')})` : undefined;
}

function shareOf(text: string): number | undefined {
  const quantity = parseQuantity(text);
  return quantity && (quantity.unit === '%' || quantity.amount > 1 ? quantity.amount / 100 : quantity.amount);
}

export function formatColour(colour: Colour): string {
  if (colour.alpha === 1) return hexOf(colour);
  return `rgba(${[colour.r, colour.g, colour.b].map((channel) => formatNumber(channel, 0)).join(', ')}, ${formatAlpha(colour.alpha)})`;
}
