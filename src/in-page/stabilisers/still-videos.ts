import { queryAll, sleep } from '../dom.js';
import type { Stabiliser, Wait } from './stabiliser.js';

/** A video that is out of sight, or is a stream, may never show its first frame. */
const FRAME_WAIT_MS = 2000;

const waits = new Set<Wait>();
const stilled = new WeakSet<HTMLVideoElement>();
const playing = (video: HTMLVideoElement): boolean =>
  !video.paused || (video.autoplay && video.readyState < video.HAVE_CURRENT_DATA);

export const stillVideos: Stabiliser = {
  apply: ({ roots }) =>
    queryAll<HTMLVideoElement>(roots, 'video')
      .filter((video) => playing(video) && !stilled.has(video))
      .map((video) => {
        const { currentTime } = video;
        stilled.add(video);
        video.pause();
        const wait: Wait = {
          what: '',
          done: Promise.race([firstFrame(video), sleep(FRAME_WAIT_MS)]).then(() => waits.delete(wait)),
        };
        waits.add(wait);
        return () => {
          video.currentTime = currentTime;
          // A browser may refuse to play, as it may have refused the page.
          video.play().catch(() => undefined);
        };
      }),
  pending: () => [...waits],
};

/** A video that has only just been paused can paint one more frame over the one that it seeks to. */
async function firstFrame(video: HTMLVideoElement): Promise<void> {
  const next = (type: string): Promise<unknown> =>
    new Promise((resolve) => video.addEventListener(type, resolve, { once: true }));
  if (video.readyState < video.HAVE_CURRENT_DATA) await next(video.seeking ? 'seeked' : 'loadeddata');
  // The wait may end meanwhile, and the video be the page's again.
  for (let attempt = 0; attempt < 5 && video.paused; attempt++) {
    let shown = Infinity;
    const note: VideoFrameRequestCallback = (_, { mediaTime }) => {
      shown = mediaTime;
      handle = video.requestVideoFrameCallback(note);
    };
    let handle = video.requestVideoFrameCallback(note);
    // A seek to where the video already stands would be skipped.
    video.currentTime = attempt * 1e-5;
    await next('seeked');
    await sleep(60);
    video.cancelVideoFrameCallback(handle);
    if (shown < 0.001 && attempt > 0) return;
  }
}
