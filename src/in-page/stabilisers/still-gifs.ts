import { queryAll, setAttribute, type Undo } from '../dom.js';
import type { Stabiliser } from './stabiliser.js';

/** Images whose first frame has not been waited for yet. They go on playing until it has loaded. */
const stilled = new Set<HTMLImageElement>();

export const stillGifs: Stabiliser = {
  apply: ({ roots }) =>
    queryAll<HTMLImageElement>(roots, 'img')
      .filter((image) => image.naturalWidth > 1 && /^data:image\/gif|\.(gif|apng)($|[?#])/i.test(image.currentSrc))
      .flatMap(showFirstFrame),
  pending: ({ roots }) =>
    queryAll<HTMLImageElement>(roots, 'img[srcset^="data:image/png"]')
      .filter((image) => stilled.delete(image))
      .map((image) => ({ what: '', done: image.decode() })),
};

/** A canvas always draws an animated image's first frame. */
function showFirstFrame(image: HTMLImageElement): Undo[] {
  const canvas = Object.assign(document.createElement('canvas'), { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext('2d')?.drawImage(image, 0, 0);
  stilled.add(image);
  try {
    return [setAttribute(image, 'srcset', canvas.toDataURL())];
  } catch {
    // Another origin's pixels cannot be read. If they move, the check names the image as unstable.
    return [];
  }
}
