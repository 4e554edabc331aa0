import { queryAll, setAttribute, sleep, type Undo } from '../dom.js';
import type { Stabiliser } from './stabiliser.js';

const ANIMATED = /^data:image\/gif|\.(gif|apng)($|[?#])/i;

/** The images that have been given their first frame, each with its loading until that is over. */
const stilled = new Map<HTMLImageElement, Promise<unknown> | undefined>();

export const stillGifs: Stabiliser = {
  apply: ({ roots }) =>
    queryAll<HTMLImageElement>(roots, 'img')
      .filter(
        (image) =>
          image.complete &&
          image.naturalWidth > 1 &&
          !stilled.has(image) &&
          [image.currentSrc, image.src].some((url) => ANIMATED.test(url)),
      )
      .flatMap(showFirstFrame),
  pending: () => [...stilled.values()].flatMap((done) => (done ? { what: '', done } : [])),
};

/** A canvas always draws an animated image's first frame. */
function showFirstFrame(image: HTMLImageElement): Undo[] {
  const canvas = Object.assign(document.createElement('canvas'), { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext('2d')?.drawImage(image, 0, 0);
  stilled.set(image, undefined);
  try {
    const url = canvas.toDataURL();
    const undo = setAttribute(image, 'srcset', url);
    stilled.set(
      image,
      shows(image, url).then(() => stilled.set(image, undefined)),
    );
    return [undo];
  } catch {
    // Another origin's pixels cannot be read, so such an image plays on.
    return [];
  }
}

/** A policy or a <source> can keep the frame out, so the wait is bounded. */
async function shows(image: HTMLImageElement, url: string): Promise<void> {
  for (let polls = 0; polls < 20 && !(polls > 1 && image.complete && image.currentSrc === url); polls++) await sleep(10);
}
