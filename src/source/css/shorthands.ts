import { RADII, SIDES } from '../../model/snapshot.js';
import { parseColour } from './colours.js';
import { isImportant, type Declaration } from './tree.js';
import { joinWords, wordsOf } from './words.js';

/** 'box' lists sides or corners by position; the others tell their parts apart by what each word is. */
export type ShorthandKind = 'box' | 'line' | 'font' | 'background' | 'decoration' | 'other';

export interface Shorthand {
  kind: ShorthandKind;
  longhands: string[];
}

const AXES = ['inline', 'block'];
const PARTS = ['width', 'style', 'color'];
const LINE_STYLE = /^(none|hidden|solid|dashed|dotted|double|groove|ridge|inset|outset|auto)$/;
const LENGTH = /^([+-]?[\d.]|(calc|min|max|clamp)\()/;
const FONT_SIZE = /^([\d.]+[a-z%]|(calc|min|max|clamp)\(|(x+-)?(small|large)(er|r)?$|medium$)/;
const PHYSICAL: Record<string, string> = {
  'inline-start': 'left',
  'inline-end': 'right',
  'block-start': 'top',
  'block-end': 'bottom',
};

const SHORTHANDS = new Map<string, Shorthand>();

function define(name: string, kind: ShorthandKind, longhands: string[]): void {
  SHORTHANDS.set(name, { kind, longhands });
}

function defineSides(nameOf: (side: string) => string, whole: string, physical = SIDES.map(nameOf)): void {
  define(whole, 'box', physical);
  for (const axis of AXES) define(nameOf(axis), 'box', [nameOf(`${axis}-start`), nameOf(`${axis}-end`)]);
}

function defineLine(name: string, edges = [name]): void {
  define(
    name,
    'line',
    PARTS.flatMap((part) => edges.map((edge) => `${edge}-${part}`)),
  );
}

for (const name of ['margin', 'padding']) defineSides((side) => `${name}-${side}`, name);
defineSides((side) => `inset-${side}`, 'inset', SIDES);
for (const part of PARTS) defineSides((side) => `border-${side}-${part}`, `border-${part}`);
for (const side of [...SIDES, ...Object.keys(PHYSICAL)]) defineLine(`border-${side}`);
for (const axis of AXES) defineLine(`border-${axis}`, [`border-${axis}-start`, `border-${axis}-end`]);
defineLine(
  'border',
  SIDES.map((side) => `border-${side}`),
);
defineLine('outline');
defineLine('column-rule');
define('border-radius', 'box', RADII);
for (const name of ['gap', 'grid-gap']) define(name, 'box', ['row-gap', 'column-gap']);
define('grid-row-gap', 'box', ['row-gap']);
define('grid-column-gap', 'box', ['column-gap']);
for (const name of ['items', 'content', 'self']) define(`place-${name}`, 'box', [`align-${name}`, `justify-${name}`]);
define('font', 'font', ['font-style', 'font-weight', 'font-size', 'line-height', 'font-family']);
define('background', 'background', ['background-color', 'background-image']);
define(
  'text-decoration',
  'decoration',
  ['line', 'style', 'color', 'thickness'].map((part) => `text-decoration-${part}`),
);
define('flex', 'other', ['flex-grow', 'flex-shrink', 'flex-basis']);
define('flex-flow', 'other', ['flex-direction', 'flex-wrap']);

export function shorthandOf(property: string): Shorthand | undefined {
  return SHORTHANDS.get(property);
}

export function longhandsOf(property: string): string[] {
  return SHORTHANDS.get(property)?.longhands ?? [property];
}

/** Declarations for some longhands: a shorthand wherever one sets nothing besides them. */
export function packLonghands(values: ReadonlyMap<string, string>): [property: string, value: string][] {
  const left = new Map(values);
  const packed: [string, string][] = [];
  for (const [name, { kind, longhands }] of [...SHORTHANDS].sort(([, a], [, b]) => b.longhands.length - a.longhands.length)) {
    if (longhands.length < 2 || !longhands.every((longhand) => left.has(longhand))) continue;
    const texts = longhands.map((longhand) => left.get(longhand) as string);
    const words = kind === 'box' ? collapseBox(texts) : [...new Set(texts)];
    if (kind !== 'box' && (kind !== 'line' || words.length !== PARTS.length)) continue;
    packed.push([name, words.join(' ')]);
    for (const longhand of longhands) left.delete(longhand);
  }
  return [...packed, ...left];
}

/** The physical longhand behind a logical one, in left-to-right horizontal text. */
export function physicalOf(longhand: string): string {
  if (longhand.startsWith('--') || !/inline|block/.test(longhand)) return longhand;
  return longhand
    .replace(/(inline|block)-(start|end)/, (side) => PHYSICAL[side])
    .replace(/^inset-/, '')
    .replace('inline-size', 'width')
    .replace('block-size', 'height');
}

/** The name under which a property sets a longhand, which differs where one is logical and the other physical. */
export function ownLonghand(property: string, longhand: string): string | undefined {
  const own = longhandsOf(property);
  return own.includes(longhand) ? longhand : own.find((name) => physicalOf(name) === physicalOf(longhand));
}

/** Of one rule's declarations, the one that decides a longhand. */
export function winnerOf(declarations: readonly Declaration[], longhand: string): Declaration | undefined {
  const setters = declarations.filter(
    ({ property, value }) => (property === longhand || ownLonghand(property, longhand)) && !/^-(moz|ms|o)-/.test(value),
  );
  return setters.findLast(isImportant) ?? setters.at(-1);
}

/** Which word of a shorthand's value sets each longhand. A longhand that is left to its initial value is absent. */
export function slotsOf({ kind, longhands }: Shorthand, words: readonly string[]): Map<string, number> | undefined {
  if (kind === 'other' || words.some((word) => /^(inherit|initial|unset|revert)/.test(word))) return undefined;
  if (kind === 'box') {
    if (words.length === 0 || words.length > longhands.length || words.includes('/')) return undefined;
    return new Map(longhands.map((name, side) => [name, [side, side - 2, 0].find((index) => index in words) as number]));
  }
  const parts = PARTS_OF[kind](words);
  return new Map(longhands.flatMap((name) => (parts[partOf(name)] >= 0 ? [[name, parts[partOf(name)]] as const] : [])));
}

/** The last word of a longhand's name: 'width', 'color', 'size'. */
export function partOf(longhand: string): string {
  return longhand.slice(longhand.lastIndexOf('-') + 1);
}

const IMAGE = /^(url|image-set|[\w-]*gradient)\(/;

function isColour(word: string): boolean {
  return /^(currentcolor|color-mix\(|light-dark\(|rgba?\(|hsla?\(|oklch\()/i.test(word) || parseColour(word) !== undefined;
}

const PARTS_OF: Record<Exclude<ShorthandKind, 'box' | 'other'>, (words: readonly string[]) => Record<string, number>> = {
  line(words) {
    const style = words.findIndex((word) => LINE_STYLE.test(word));
    const known = words.findIndex((word) => LENGTH.test(word) || /^(thin|medium|thick)$/.test(word));
    // Of two unresolved words, the first is the width by convention.
    const open = words.flatMap((word, index) => (index === style || index === known || isColour(word) ? [] : [index]));
    const literal = words.findIndex(isColour);
    const width = known < 0 && (literal >= 0 || open.length > 1) ? (open.shift() ?? -1) : known;
    return { width, style, color: literal >= 0 ? literal : (open.at(-1) ?? -1) };
  },
  font(words) {
    const size = words.includes('/') ? words.indexOf('/') - 1 : words.findIndex((word) => FONT_SIZE.test(word));
    const head = words.slice(0, Math.max(size, 0));
    const height = words[size + 1] === '/' ? size + 2 : -1;
    const weight = head.findIndex((word) => /^(\d+|bold|bolder|lighter)$/.test(word));
    const family = size < 0 ? -1 : Math.max(size, height) + 1;
    return { style: head.findIndex((word) => /^(italic|oblique)$/.test(word)), weight, size, height, family };
  },
  background(words) {
    const literal = words.findLastIndex(isColour);
    const color = literal < 0 && words.length === 1 && /^(var\(|[$@{])/.test(words[0]) ? 0 : literal;
    return { color, image: words.findIndex((word) => IMAGE.test(word)) };
  },
  decoration: (words) => ({
    line: words.findIndex((word) => /^(none|underline|overline|line-through)$/.test(word)),
    style: words.findIndex((word) => /^(solid|double|dotted|dashed|wavy)$/.test(word)),
    color: words.findIndex(isColour),
    thickness: words.findIndex((word) => LENGTH.test(word)),
  }),
};

/** The value of each longhand that a declaration spells out. */
export function expand(property: string, value: string): Map<string, string> {
  const shorthand = shorthandOf(property);
  if (!shorthand) return new Map([[property, value]]);
  const words = wordsOf(value).map(({ text }) => text);
  const slots = [...(slotsOf(shorthand, words) ?? [])];
  const valueOf = (name: string, index: number): string => {
    if (name === 'background-image') return words.filter((word) => IMAGE.test(word)).join(', ');
    return name === 'font-family' ? joinWords(words.slice(index)) : words[index];
  };
  return new Map(slots.map(([name, index]) => [name, valueOf(name, index)]));
}

/** The fewest words, but at least `length`, that give these sides. */
export function collapseBox(sides: readonly string[], length = 1): string[] {
  const words = [...sides];
  while (words.length > length && words.at(-1) === words[Math.max(words.length - 3, 0)]) words.pop();
  return words;
}
