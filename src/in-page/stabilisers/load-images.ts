import { queryAll, setAttribute } from '../dom.js';
import type { Stabiliser } from './stabiliser.js';

export const loadImages: Stabiliser = {
  apply: ({ roots }) =>
    queryAll(roots, 'img[loading=lazy], iframe[loading=lazy]').map((one) => setAttribute(one, 'loading', 'eager')),
  pending: ({ roots }) =>
    queryAll<HTMLImageElement>(roots, 'img')
      .filter((image) => !image.complete)
      .map((image) => ({ what: image.currentSrc || image.src, done: image.decode() })),
};
