import { LUMA, parseColour } from '../pixels/colour.js';
import type { InkFit } from '../pixels/ink.js';
import { dot, levels, minus, plus, type Rgb } from '../pixels/raster.js';
import { judgeWords } from './judge-words.js';
import { shapeHolds, usualMass, type Limits } from './limits.js';
import type { Finding, Pair, Piece } from './types.js';

/**
 * An icon's box takes in more of its surroundings than a line's, and its image may have been resampled or moved by part of a
 * pixel. A line that has moved over a photo has another part of it behind.
 */
function leewayOf({ kind, offset, ink }: Piece, { level }: Limits): number {
  if (kind === 'icon') return level !== 'exact' ? 1.6 : offset.x ? 2 : 1;
  return (ink?.texture ?? 0) > 2 && (offset.x || offset.y) ? 1.6 : 1;
}

/** What is wrong with a line or an icon, its place aside. */
export function judgeInk(pair: Pair, piece: Piece, limits: Limits): Finding[] {
  const { ink, shape, rect, node, offset } = piece;
  if (!ink) return [];
  const leeway = leewayOf(piece, limits);
  if (shape && shapeHolds(shape, rect, piece.sharp ? { ...limits, worstWindow: limits.worstWindow * 0.85 } : limits, leeway))
    return judgeColour(pair, piece, ink, limits);
  const lost = Math.max(ink.cover * 2, 150) + (piece.line ? 600 : 200);
  // A wrong colour counts already, or mending the font would seem to bring it about.
  const weight =
    colourWeight(ink, ink.inkDelta) + lost * (shape ? Math.min(1, 0.15 + shape.residual + Math.abs(shape.drift) / 20) : 1);
  if (!piece.line) return [{ type: 'image', node: node.id, rect, offset, weight }];
  // Other words would show in some spot. A line that only drifts is in another font.
  const drifts = shape && shape.worst <= limits.worstWindow && piece.found === 'closely';
  const byWords = drifts ? undefined : judgeWords(pair, piece, piece.line.words, limits);
  // Words that are only kerned otherwise still show their colour.
  if (byWords && !piece.words && piece.found === 'closely') return judgeColour(pair, piece, ink, limits);
  return byWords ?? [{ type: 'glyphs', node: node.id, rect, offset, weight, piece }];
}

function judgeColour(pair: Pair, piece: Piece, ink: InkFit, limits: Limits): Finding[] {
  const exact = limits.level === 'exact';
  const contrast = minus(ink.ink, ink.background);
  const usual = usualMass(limits, piece);
  // Translucent ink lets a wrong background show through, which is not its own fault.
  const alpha = parseColour(piece.node.ink)?.alpha;
  const cover = (alpha ?? 1) * (piece.node.opacity ?? 1) || 1;
  const measured = plus(plus(ink.inkDelta, contrast, -usual), ink.backgroundDelta, cover - 1);
  const delta = limits.level === 'lossy' ? withoutFading(measured, contrast) : measured;
  const mass = dot(delta, contrast) / (dot(contrast, contrast) || 1);
  // Little ink, or a busy background, makes for a noisy sum, and rasterisers differ most over an icon's hairlines.
  const noise = exact ? 1 : 1 + 12 / Math.max(ink.cover, 4) + Math.min(1, ink.texture / 10);
  const aligned = exact && (piece.shape?.residual ?? 1) < 0.025;
  const massLevels =
    limits.mass *
      noise *
      (piece.sharp ? 0.6 : aligned ? 0.2 : 1) *
      (piece.kind === 'icon' && (!exact || (piece.offset.x && !aligned)) ? 2.6 : 1) *
      levels(contrast) +
    (limits.level === 'lossy' ? 6 : 1);
  const tintLevels =
    limits.tint * noise * (piece.kind === 'icon' && limits.level === 'lossy' ? 2.2 : 1) +
    (limits.level === 'lossy' ? 0.05 : 0.015) * levels(chromaOf(contrast));
  // Solid ink shows its colour outright, unless it is so thin that few pixels are solid by chance.
  const core =
    limits.level !== 'lossy' &&
    alpha === 1 &&
    cover === 1 &&
    (exact || ink.thinness < 1) &&
    levels(plus(minus(ink.core ?? ink.ink, ink.ink), delta, -1)) < 30
      ? ink.core
      : undefined;
  const wrong = (core && levels(minus(core, ink.ink)) > limits.pixels.levels && levels(delta) > 1) ?? false;
  // A background that differs too, and unevenly, is only partly taken out of the sum.
  const clouded = ink.texture || ink.noise ? levels(ink.backgroundDelta) * 0.4 + (ink.texture && ink.noise) : 0;
  const strays =
    (limits.level === 'lossy' && hasOtherCore(ink, dot(delta, LUMA), pair.tolerance?.text)) ||
    Math.abs(mass) * levels(contrast) > massLevels + clouded ||
    levels(plus(delta, contrast, -mass)) > tintLevels + clouded;
  // Chromium smooths an icon's curves a little differently when it repaints only part of the page.
  const least = Math.max(pair.tolerance?.colour ?? 0, piece.kind === 'icon' && !wrong ? 4 : 0);
  // A photo that was drawn anew behind the text upsets the sum, while the solid strokes show that the colour is right.
  if (core && levels(minus(core, ink.ink)) <= 1 && Math.abs(mass) < 0.08) return [];
  if (!(wrong || strays) || levels(delta) <= least || ink.cover < 3) return [];
  const { node, rect, offset } = piece;
  const design = core && wrong ? core : plus(ink.ink, delta);
  const slack = wrong ? limits.pixels.levels - 0.5 : (exact ? 2 : massLevels * 0.7) + levels(delta) * 0.06;
  const weight = 10 + colourWeight(ink, delta);
  // More ink than any colour could give is a heavier or larger shape.
  if (!piece.line && design.some((level) => level < -80 || level > 335))
    return [{ type: 'image', node: node.id, rect, offset, weight }];
  return [{ type: 'colour', part: 'ink', node: node.id, rect, offset, weight, page: ink.ink, design, slack, piece }];
}

/** Blur can only weaken a thin stroke, so a core that is stronger, or a thick one that is weaker, has another colour. */
function hasOtherCore({ coreLuma, ink, background, thinness }: InkFit, summed: number, factor = 1): boolean {
  const [own, contrast] = [dot(ink, LUMA), dot(minus(ink, background), LUMA)];
  const apart = (coreLuma ?? own) - own;
  const telling = apart * contrast > 0 || thinness < 0.4;
  const limit = (6 + Math.abs(contrast) * 0.04) * factor;
  return telling && apart * summed > 0 && Math.min(Math.abs(apart), Math.abs(summed) * 1.5) > limit;
}

const colourWeight = ({ cover }: InkFit, delta: Rgb): number => (cover * Math.min(64, levels(delta))) / 64;

const chromaOf = (colour: Rgb): Rgb => plus(colour, [1, 1, 1], -dot(colour, LUMA));

/** Compression keeps colour at half the resolution, which changes the saturation of thin strokes by up to this share. */
const MAX_FADING = 0.4;

function withoutFading(delta: Rgb, contrast: Rgb): Rgb {
  const chroma = chromaOf(contrast);
  const faded = -dot(chromaOf(delta), chroma) / (dot(chroma, chroma) || 1);
  return plus(delta, chroma, Math.max(-MAX_FADING, Math.min(MAX_FADING, faded)));
}
