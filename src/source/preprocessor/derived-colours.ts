import { COLOUR_LITERAL, formatLike, hexOf, parseColour, parseStoredColour, rgbDistance, type Colour } from '../css/colours.js';
import { memoByObject } from '../../model/memo.js';
import type { SourceFile } from '../repo/source-file.js';
import { COLOUR_FUNCTIONS, formatColour } from './evaluate.js';

type Derivation = (colour: Colour) => Colour;

/** Sass rounds a channel at most once or twice on the way. */
const TOLERANCE = 0.75;
/** Recent versions of Sass keep fractions, which leave no room for chance. */
const UNROUNDED_TOLERANCE = 0.01;
/** Nearly grey colours are a tint or a shade of too many others. */
const MIN_CHROMA = 8;

const DERIVATIONS: Derivation[] = [...COLOUR_FUNCTIONS].flatMap(([name, apply]) => {
  const percents = Array.from({ length: 199 }, (_, index) => (index + 1) / 2);
  const usual = /^(darken|lighten)$/.test(name)
    ? percents.filter((one) => one <= 50)
    : /^(tint|shade)$/.test(name)
      ? percents.filter((one) => one % 5 === 0 || one % 4 === 0)
      : [];
  return usual.map((percent) => (colour: Colour) => apply(colour, percent / 100));
});

/** How often each opaque colour is written out in a file. */
const literalsIn = memoByObject((file: SourceFile) => {
  const colours = (file.text.replace(/^\s*\/\/.*/gm, '').match(COLOUR_LITERAL) ?? []).flatMap((text) => parseColour(text) ?? []);
  return Map.groupBy(colours, (colour) => hexOf({ ...colour, alpha: 1 }));
});

export function timesWritten(files: readonly SourceFile[], colour: Colour): number {
  const hex = hexOf({ ...colour, alpha: 1 });
  return files.reduce((sum, file) => sum + (literalsIn(file).get(hex)?.length ?? 0), 0);
}

/**
 * A framework's mixins and loops cannot be followed without compiling them, but their results can be recognised: a colour
 * that no source spells out, and that is exactly a usual tint or shade of `base`, was computed from it.
 */
export function derivationsFrom(base: Colour, files: readonly SourceFile[]): (colour: Colour) => Derivation | undefined {
  const results = DERIVATIONS.map((derive) => ({ derive, result: derive(base) }));
  return (colour) => {
    if (rgbDistance(colour, base) <= 0.5) return (same) => same;
    const isUnrounded = Math.abs(colour.g - Math.round(colour.g)) > UNROUNDED_TOLERANCE && chromaOf(base) > 0;
    if (!isUnrounded && Math.min(chromaOf(colour), chromaOf(base)) < MIN_CHROMA) return undefined;
    const close = results.filter(({ result }) => rgbDistance(result, colour) <= (isUnrounded ? UNROUNDED_TOLERANCE : TOLERANCE));
    if (close.length === 0 || timesWritten(files, colour) > 0) return undefined;
    return close.sort((a, b) => rgbDistance(a.result, colour) - rgbDistance(b.result, colour))[0].derive;
  };
}

/** Rewrites a built value as it would be compiled with `to` in place of `from`. */
export function recolouring(from: Colour, to: Colour, files: readonly SourceFile[]): (property: string, value: string) => string {
  const derivationOf = derivationsFrom(from, files);
  const known = new Map<string, Colour | undefined>();
  const follow = (text: string): Colour | undefined =>
    known.getOrInsertComputed(text, () => {
      const colour = parseStoredColour(text);
      const derive = colour && derivationOf(colour);
      return colour && derive && { ...derive(to), alpha: Math.abs(colour.alpha - from.alpha) < 0.005 ? to.alpha : colour.alpha };
    });
  const respell = (text: string, write: (colour: Colour) => string): string => {
    const colour = follow(text);
    return colour ? write(colour) : text;
  };
  return (property, value) =>
    property.startsWith('--') && /^[\d.]+[, ][\d., ]+$/.test(value)
      ? respell(value, (colour) => formatLike(colour, value))
      : value
          .replace(COLOUR_LITERAL, (text) => respell(text, formatColour))
          .replace(/(?<=%23)[\da-f]{6}\b/gi, (digits) => respell(`#${digits}`, hexOf).slice(1));
}

function chromaOf({ r, g, b }: Colour): number {
  return Math.max(r, g, b) - Math.min(r, g, b);
}
