import type { StyleRoot } from '../dom.js';
import type { Stabiliser } from './stabiliser.js';

export function fontFaces(roots: StyleRoot[]): FontFace[] {
  return roots.flatMap((root) => ('fonts' in root ? [...(root.fonts as unknown as Iterable<FontFace>)] : []));
}

export const loadFonts: Stabiliser = {
  pending({ roots }) {
    // A font is only requested once layout needs it.
    document.documentElement.getBoundingClientRect();
    return fontFaces(roots)
      .filter((face) => face.status === 'loading')
      .map((face) => ({ what: '', done: face.loaded }));
  },
};
