import type { Rect } from '../model/geometry.js';
import type { Level } from '../model/report.js';
import type { ShapeFit } from '../pixels/glyphs.js';
import type { Leeway } from '../pixels/residual.js';
import { median } from '../pixels/raster.js';
import type { Pair, Piece } from './types.js';

/** How far the page may stray from the design before it counts. */
export interface Limits {
  level: Level;
  /** In CSS px. */
  position: number;
  /** The OKLab distance between two flat colours. */
  colour: number;
  pixels: Leeway;
  /** The fewest stray pixels that make a finding. */
  clusterPixels: number;
  /** See `ShapeFit`. */
  worstWindow: number;
  drift: number;
  /** See `InkFit`. A rasteriser adds `spread` times its thinness to all text's mass: dark on light, then light on dark. */
  mass: number;
  spread: [number, number];
  tint: number;
}

type Base = Omit<Limits, 'level' | 'spread'>;

const BASE: Record<Level, Base> = {
  exact: {
    position: 0.2,
    colour: 0.003,
    pixels: { levels: 1, ringing: 0, soft: false },
    clusterPixels: 1,
    worstWindow: 0.14,
    drift: 0.45,
    mass: 0.015,
    tint: 1.5,
  },
  export: {
    position: 1.45,
    colour: 0.008,
    pixels: { levels: 3, ringing: 0.05, soft: true },
    clusterPixels: 6,
    worstWindow: 0.17,
    drift: 1.5,
    mass: 0.06,
    tint: 3,
  },
  lossy: {
    position: 1.45,
    colour: 0.011,
    pixels: { levels: 4, ringing: 0.2, soft: true },
    clusterPixels: 10,
    worstWindow: 0.23,
    drift: 1.8,
    mass: 0.1,
    tint: 10,
  },
};

function isLightOnDark({ ink }: Piece): boolean {
  return !!ink && ink.ink[1] > ink.background[1];
}

/** What this pair's rasteriser usually adds to the mass of such a line. */
export function spreadOf({ spread }: Limits, piece: Piece): number {
  return piece.kind === 'text' ? spread[Number(isLightOnDark(piece))] * (piece.ink?.thinness ?? 0) : 0;
}

/**
 * The part of a line's mass that its rasteriser accounts for: anything from none to what is usual in this pair. The usual may be
 * a mistake that most lines share, so a line that shows none of it is right too.
 */
export function usualMass(limits: Limits, piece: Piece): number {
  const usual = spreadOf(limits, piece);
  // Text that comes out too strong at one pixel per CSS px does not when it is supersampled.
  return Math.max(piece.sharp ? 0 : Math.min(0, usual), Math.min(Math.max(0, usual), piece.ink?.mass ?? 0));
}

export function shapeHolds({ worst, drift }: ShapeFit, rect: Rect, limits: Limits, leeway = 1): boolean {
  return (
    worst <= limits.worstWindow * leeway &&
    Math.abs(drift) <= (limits.drift + (limits.level === 'exact' ? 0 : rect.width * 0.002)) * leeway
  );
}

/** Text that two renderers drew never has quite the same shapes, so text that has means one renderer. */
export function isExact(pair: Pair, pieces: Piece[]): boolean {
  if (pair.exact) return true;
  const found = pieces.filter((piece) => piece.found !== 'no');
  const text = found.filter((piece) => piece.kind === 'text');
  if (text.length)
    return (
      text.filter((piece) => piece.found === 'identical' || (!pair.lossy && (piece.shape?.worst ?? 1) < 0.012)).length >=
      text.length / 4
    );
  const soft =
    pieces.some((piece) => piece.kind !== 'box') ||
    pair.snapshot.nodes.some((node) => node.radii ?? node.shadow ?? node.backgroundImage);
  return !pair.lossy && !soft;
}

/** Limits that follow the noise of this pair, measured on the text that was found. */
export function limitsFor(pair: Pair, pieces: Piece[], exact: boolean): Limits {
  const text = pieces.filter(
    (piece) => piece.kind === 'text' && piece.found === 'closely' && piece.ink && Math.abs(piece.shape?.drift ?? Infinity) < 1,
  );
  const typical = (value: (piece: Piece) => number | undefined, among = text): number =>
    median(among.map((piece) => value(piece) ?? 0));
  const level = exact
    ? 'exact'
    : pair.lossy ||
        typical(
          (piece) => piece.ink?.noise,
          text.filter((piece) => !piece.ink?.texture),
        ) > 1
      ? 'lossy'
      : 'export';
  const base = BASE[level];
  const limits: Limits = { ...base, level, spread: [0, 0] };
  // Fewer lines than this say more about their own mistakes than about the pair.
  if (!exact && text.length >= 4) {
    const usual = (light: boolean): number => {
      const alike = text.filter(
        (piece) => isLightOnDark(piece) === light && (level === 'lossy' || (piece.ink?.tint ?? 0) < base.tint),
      );
      const spread = typical(({ ink }) => ink && ink.mass / Math.max(0.2, ink.thinness), alike);
      return alike.length >= 3 ? Math.max(-0.04, Math.min(level === 'lossy' ? 0.13 : 0.035, spread)) : 0;
    };
    limits.spread = [usual(false), usual(true)];
    const follow = (floor: number, noise: number): number => Math.min(floor * 1.5, Math.max(floor, noise));
    limits.worstWindow = follow(base.worstWindow, (level === 'lossy' ? 2.2 : 1.6) * typical((piece) => piece.shape?.worst));
    limits.mass = follow(base.mass, 4 * typical((piece) => Math.abs((piece.ink?.mass ?? 0) - usualMass(limits, piece))));
    limits.tint = follow(base.tint, 3 * typical((piece) => piece.ink?.tint));
  }
  const { position = 0, colour = 0, text: factor = 1 } = pair.tolerance ?? {};
  return {
    ...limits,
    position: Math.max(limits.position, position && position + 0.45),
    pixels: { ...limits.pixels, levels: Math.max(limits.pixels.levels, colour), soft: limits.pixels.soft || position >= 1 },
    worstWindow: limits.worstWindow * factor,
    drift: limits.drift * factor,
    mass: limits.mass * factor,
  };
}
