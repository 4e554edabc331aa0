import { area, grow, intersect, shift, union, whole, type Rect } from '../model/geometry.js';
import type { Raster } from '../pixels/raster.js';
import { measureInk } from './measure-ink.js';
import { spreadOf, usualMass } from './limits.js';
import type { Piece, Survey } from './types.js';

/** Text drawn this many times as large and averaged down comes close to a design tool's true area coverage. */
export const SUPERSAMPLE = 4;
const MAX_CLIPS = 3;
const MAX_CLIP_AREA = 60_000;

export interface Clip {
  rect: Rect;
  pieces: Piece[];
}

/** The parts of the page whose text is near enough to a limit, or whose colour matters enough, to be worth a second capture. */
export function clipsInDoubt({ pair, pieces, limits }: Survey): Clip[] {
  if (limits.level !== 'export') return [];
  const doubt = (piece: Piece): number => {
    const { shape, ink } = piece;
    if (
      piece.kind !== 'text' ||
      !shape ||
      !ink ||
      shape.worst > limits.worstWindow * 1.3 ||
      Math.abs(shape.drift) > limits.drift * 2
    )
      return 0;
    return Math.max(
      shape.worst / limits.worstWindow / 0.9,
      Math.abs(ink.mass - usualMass(limits, piece)) / limits.mass / 0.75,
      Math.abs(ink.mass - spreadOf(limits, piece)) / limits.mass,
      ink.tint / limits.tint,
    );
  };
  const clips: Clip[] = [];
  for (const piece of pieces.filter((one) => doubt(one) > 1).sort((a, b) => doubt(b) - doubt(a))) {
    const rect = intersect(grow(piece.rect, 4), whole(pair.page));
    const clip = clips.find((other) => area(union([other.rect, rect])) <= MAX_CLIP_AREA);
    if (clip) Object.assign(clip, { rect: union([clip.rect, rect]), pieces: [...clip.pieces, piece] });
    else if (clips.length < MAX_CLIPS) clips.push({ rect, pieces: [piece] });
  }
  return clips;
}

/** Measures a clip's pieces again, on its supersampled pixels. */
export function sharpen({ pair }: Survey, { rect, pieces }: Clip, page: Raster): void {
  for (const piece of pieces) {
    const local = {
      ...piece,
      rect: shift(piece.rect, { x: -rect.x, y: -rect.y }),
      offset: { x: piece.offset.x + rect.x, y: piece.offset.y + rect.y },
    };
    measureInk({ ...pair, page }, local);
    // The place stays as first measured, since the layout rounds it at one pixel per CSS px.
    if (piece.shape && local.shape)
      Object.assign(piece, { sharp: true, ink: local.ink, shape: { ...local.shape, offset: piece.shape.offset } });
  }
}
