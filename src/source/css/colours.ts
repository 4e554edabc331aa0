import { colorsNamed, converter } from 'culori';
import { readColour } from '../../model/colour.js';
import { formatNumber } from './numbers.js';

/** sRGB channels from 0 to 255, not rounded, and alpha from 0 to 1. */
export interface Colour {
  r: number;
  g: number;
  b: number;
  alpha: number;
}

const toRgb = converter('rgb');
const toHsl = converter('hsl');
const toOklch = converter('oklch');

/** Channels without their function, as themes store them for use with an alpha: `13, 110, 253` or `222 47% 11%`. */
const BARE_RGB = /^[\d.]+(\s*,\s*|\s+)[\d.]+[\s,]+[\d.]+$/;
const BARE_HSL = /^[\d.]+(?:deg)?(\s*,\s*|\s+)[\d.]+%[\s,]+[\d.]+%$/;

export const COLOUR_LITERAL = /#[\da-f]{3,8}\b|\b(?:rgba?|hsla?|oklch)\([^()]*\)|(?<![\w$@.#-])(?:white|black)(?![\w-])/gi;

export function parseColour(text: string): Colour | undefined {
  const lower = text.trim().toLowerCase();
  // culori reads any three or six digits as hex, and looks names up in a plain object.
  if (!/^(#|(rgb|hsl|hwb|ok|lab|lch|color\())/.test(lower) && lower !== 'transparent' && !Object.hasOwn(colorsNamed, lower))
    return undefined;
  if (/var\(|calc\(|[$@]/.test(lower)) return undefined;
  const parsed = readColour(lower);
  return parsed && fromUnitRgb(parsed);
}

/** Also reads bare channels, which only a custom property can hold. */
export function parseStoredColour(text: string): Colour | undefined {
  return parseColour(BARE_RGB.test(text) ? `rgb(${text})` : BARE_HSL.test(text) ? `hsl(${text})` : text);
}

function fromUnitRgb({ r = 0, g = 0, b = 0, alpha = 1 }: Partial<Colour>): Colour {
  const [red, green, blue] = [r, g, b].map((channel) => clamp(channel) * 255);
  return { r: red, g: green, b: blue, alpha };
}

export function clamp(share: number): number {
  return Math.min(1, Math.max(0, share));
}

/** The largest difference of a channel, in 8-bit levels. */
export function rgbDistance(a: Colour, b: Colour): number {
  return Math.max(Math.abs(a.r - b.r), Math.abs(a.g - b.g), Math.abs(a.b - b.b));
}

export function colourDistance(a: Colour, b: Colour): number {
  return Math.max(a.alpha || b.alpha ? rgbDistance(a, b) : 0, Math.abs(a.alpha - b.alpha) * 255);
}

export function hexOf({ r, g, b, alpha }: Colour): string {
  const channels = alpha < 1 ? [r, g, b, alpha * 255] : [r, g, b];
  return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`;
}

/** Hue in degrees; saturation and lightness from 0 to 1. */
export function hslOf({ r, g, b }: Colour): { h: number; s: number; l: number } {
  const { h = 0, s, l } = toHsl({ mode: 'rgb', r: r / 255, g: g / 255, b: b / 255 });
  return { h, s, l };
}

export function shiftHsl(colour: Colour, { lightness = 0, saturation = 0 }): Colour {
  const { h, s, l } = hslOf(colour);
  return fromUnitRgb(toRgb({ mode: 'hsl', h, s: clamp(s + saturation), l: clamp(l + lightness), alpha: colour.alpha }));
}

export function mix(a: Colour, b: Colour, share: number): Colour {
  const blend = (key: keyof Colour): number => a[key] * share + b[key] * (1 - share);
  return { r: blend('r'), g: blend('g'), b: blend('b'), alpha: blend('alpha') };
}

/** The shortest decimal that gives the same 8-bit alpha. */
export function formatAlpha(alpha: number): string {
  const short = formatNumber(alpha, 2);
  return Math.abs(Number(short) - alpha) * 255 <= 0.51 ? short : formatNumber(alpha, 3);
}

/** Writes a colour in the notation of a sample, as briefly as stays within `slack` levels. */
export function formatLike(colour: Colour, sample: string, slack = 0): string {
  const bare = BARE_RGB.exec(sample) ?? BARE_HSL.exec(sample);
  const notation = bare ? (sample.includes('%') ? 'hsl' : 'rgb') : /^(rgb|hsl|oklch)/i.exec(sample)?.[1].toLowerCase();
  if (colour.alpha === 0) return 'transparent';
  if (!notation && (colour.alpha === 1 || /^#(\w{4}|\w{8})$/.test(sample))) return hexLike(colour, sample);
  const commas = !notation || sample.includes(',');
  const separator = !commas ? ' ' : /,\S/.test(sample) ? ',' : ', ';
  const write = (digits: number): string => {
    const channels = channelsOf(colour, notation ?? 'rgb', digits, sample).join(separator);
    if (bare) return channels;
    if (colour.alpha === 1) return `${notation}(${channels})`;
    const alpha = formatAlpha(colour.alpha);
    return commas ? `${notation ?? 'rgb'}a(${channels}${separator}${alpha})` : `${notation}(${channels} / ${alpha})`;
  };
  const room = Math.max(Math.min(slack, 1), slack / 2) + 0.5;
  const isClose = (text: string): boolean => rgbDistance(parseStoredColour(text) ?? colour, colour) <= room;
  return [0, 1].map(write).find(isClose) ?? write(2);
}

function channelsOf(colour: Colour, notation: string, digits: number, sample: string): string[] {
  if (notation === 'rgb') return [colour.r, colour.g, colour.b].map((channel) => formatNumber(channel, 0));
  if (notation === 'hsl') {
    const { h, s, l } = hslOf(colour);
    return [formatNumber(h, digits), `${formatNumber(s * 100, digits)}%`, `${formatNumber(l * 100, digits)}%`];
  }
  const { l, c, h = 0 } = toOklch({ mode: 'rgb', r: colour.r / 255, g: colour.g / 255, b: colour.b / 255 });
  const lightness = /^oklch\(\s*[\d.]+%/.test(sample) ? `${formatNumber(l * 100, digits)}%` : formatNumber(l, digits + 2);
  return [lightness, formatNumber(c, digits + 2), formatNumber(h, digits)];
}

function hexLike(colour: Colour, sample: string): string {
  const hex = hexOf(colour);
  const short =
    /^#\w{6}/.test(sample) && hex !== '#ffffff' && hex !== '#000000' ? hex : hex.replace(/^#(.)\1(.)\2(.)\3$/, '#$1$2$3');
  return /^#.*[A-F]/.test(sample) ? short.toUpperCase() : short;
}
