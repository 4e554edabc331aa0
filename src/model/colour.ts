import { converter, parse, type Rgb } from 'culori';

const toRgb = converter('rgb');

/** A CSS colour in sRGB, with channels from 0 to 1; undefined for any other text. */
export function readColour(css: string): Rgb | undefined {
  try {
    return toRgb(parse(css));
  } catch {
    // culori throws on some unfinished functions, where it returns nothing for other nonsense.
    return undefined;
  }
}
