import { differenceEuclidean, formatHex, formatHex8 } from 'culori';
import { LRUCache } from 'lru-cache';
import { readColour } from '../model/colour.js';
import { dot, levels, plus, minus, type Rgb } from './raster.js';

export interface Colour {
  rgb: Rgb;
  alpha: number;
}

export const LUMA: Rgb = [0.299, 0.587, 0.114];

const oklabDistance = differenceEuclidean('oklab');
const clamp = (level: number): number => Math.min(255, Math.max(0, level));
const fromRgb = ([r, g, b]: Rgb): { mode: 'rgb'; r: number; g: number; b: number } => ({
  mode: 'rgb',
  r: clamp(r) / 255,
  g: clamp(g) / 255,
  b: clamp(b) / 255,
});

const parsed = new LRUCache<string, { colour?: Colour }>({ max: 2000 });

/** Undefined for any text that is no colour. */
export function parseColour(css: string | undefined): Colour | undefined {
  if (css === undefined) return undefined;
  const known = parsed.get(css) ?? { colour: read(css) };
  parsed.set(css, known);
  return known.colour;
}

function read(css: string): Colour | undefined {
  const colour = readColour(css);
  return (
    colour && {
      rgb: [colour.r, colour.g, colour.b].map((channel) => Math.round(clamp(channel * 255))) as Rgb,
      alpha: colour.alpha ?? 1,
    }
  );
}

/** Whether two colours differ mostly in hue or saturation, which compression smears over thin lines. */
export function differsInChromaAlone(delta: Rgb): boolean {
  return Math.abs(dot(delta, LUMA)) < levels(delta) * 0.35;
}

export function hex(rgb: Rgb, alpha = 1): string {
  return alpha < 1 ? formatHex8({ ...fromRgb(rgb), alpha }) : formatHex(fromRgb(rgb));
}

/** The OKLab distance: 1 is black against white, and about 0.01 is just visible side by side. */
export function distance(a: Rgb, b: Rgb): number {
  return oklabDistance(fromRgb(a), fromRgb(b));
}

export function blend(top: Colour, under: Rgb, opacity = 1): Rgb {
  return plus(under, minus(top.rgb, under), top.alpha * opacity);
}
