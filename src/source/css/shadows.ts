import { shadeAt, SHADOW_REACH_PX } from '../../model/shadow.js';
import { parseColour } from './colours.js';
import { DEFAULT_UNITS, measure } from './numbers.js';
import { sameValue } from './values.js';
import { splitList, wordsOf } from './words.js';

/** A shadow list in the order that authors write: offsets, blur, spread where there is one, then the colour. */
export function shadowsOf(value: string): string[][] {
  const shadows = splitList(value).map(({ text }) => {
    const words = wordsOf(text).map((word) => word.text);
    const lengths = words.filter((word) => measure(word, {})).map((word) => (measure(word, {})?.amount === 0 ? '0' : word));
    while (lengths.length > 2 && lengths.at(-1) === '0') lengths.pop();
    const rest = words.filter((word) => word !== 'inset' && !measure(word, {}));
    return [...(words.includes('inset') ? ['inset'] : []), ...lengths, ...rest];
  });
  // Tailwind pads every shadow with transparent ones.
  return shadows.filter((words) => !words.some((word) => parseColour(word)?.alpha === 0));
}

/** The most that the darkness around a box differs between two shadow lists, from 0 to 1; Infinity where that cannot be told. */
export function shadowDistance(a: string, b: string): number {
  const [first, second] = [shadowsOf(a), shadowsOf(b)];
  if (sameValue(first.flat().join(' '), second.flat().join(' '))) return 0;
  const [one, other] = [darknessOf(first), darknessOf(second)];
  return one && other ? Math.max(...one.map((darkness, at) => Math.abs(darkness - other[at]))) : Infinity;
}

function darknessOf(shadows: string[][]): number[] | undefined {
  const layers = shadows.flatMap((words) => {
    const colour = parseColour(words.at(-1) ?? '');
    const [x, y, blur = 0, spread = 0] = words.slice(0, -1).map((word) => measure(word, DEFAULT_UNITS)?.amount ?? NaN);
    return colour && !isNaN(x + y)
      ? { x, y, blur, spread, depth: colour.alpha * (1 - (colour.r + colour.g + colour.b) / 3 / 255) }
      : [];
  });
  if (!layers.length || layers.length < shadows.length) return undefined;
  return Array.from({ length: 4 * SHADOW_REACH_PX }, (_, at) =>
    layers.reduce((sum, layer) => sum + (1 - sum) * layer.depth * shadeAt(layer, at % 4, at >> 2), 0),
  );
}
