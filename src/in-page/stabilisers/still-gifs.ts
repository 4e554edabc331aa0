import { queryAll, setAttribute, type Undo } from '../dom.js';
import type { Stabiliser } from './stabiliser.js';

export const stillGifs: Stabiliser = {
  apply: ({ roots }) =>
    queryAll<HTMLImageElement>(roots, 'img')
      .filter((image) => image.naturalWidth > 1 && /^data:image\/gif|\.(gif|apng)($|[?#])/i.test(image.currentSrc))
      .flatMap(showFirstFrame),
};

/** A canvas always draws an animated image's first frame. */
function showFirstFrame(image: HTMLImageElement): Undo[] {
  const canvas = Object.assign(document.createElement('canvas'), { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext('2d')?.drawImage(image, 0, 0);
  try {
    return [setAttribute(image, 'srcset', canvas.toDataURL())];
  } catch {
    // Another origin's pixels cannot be read. If they move, the check names the image as unstable.
    return [];
  }
}
