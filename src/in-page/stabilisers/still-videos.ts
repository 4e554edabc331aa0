import { queryAll, sleep } from '../dom.js';
import type { Stabiliser } from './stabiliser.js';

const playing = (video: HTMLVideoElement): boolean =>
  !video.paused || (video.autoplay && video.readyState < video.HAVE_CURRENT_DATA);

export const stillVideos: Stabiliser = {
  apply: ({ roots }) =>
    queryAll<HTMLVideoElement>(roots, 'video')
      .filter(playing)
      .map((video) => {
        const { currentTime } = video;
        video.pause();
        video.currentTime = 0;
        return () => {
          video.currentTime = currentTime;
          // A browser may refuse to play, as it may have refused the page.
          video.play().catch(() => undefined);
        };
      }),
  pending: ({ roots }) =>
    queryAll<HTMLVideoElement>(roots, 'video')
      .filter(
        (video) =>
          video.seeking ||
          (video.autoplay && video.networkState === video.NETWORK_LOADING && video.readyState < video.HAVE_CURRENT_DATA),
      )
      .map((video) => ({
        what: video.currentSrc,
        done: new Promise((resolve) => {
          for (const type of ['seeked', 'loadeddata', 'error'])
            video.addEventListener(type, resolve, { once: true, capture: true });
          // The frame is shown a moment after the seek has ended.
        }).then(() => sleep(50)),
      })),
};
