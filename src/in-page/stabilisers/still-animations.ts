import { queryAll, type Undo } from '../dom.js';
import type { Stabiliser } from './stabiliser.js';

/** Late enough for any one-off SMIL animation to have ended, and a whole number of most loops. */
const SMIL_TIME_S = 3600;

export const stillAnimations: Stabiliser = {
  apply: ({ roots }) => [
    ...roots.flatMap((root) => root.getAnimations()).flatMap(still),
    ...[
      ...new Set(queryAll<SVGElement>(roots, 'animate, animateTransform, animateMotion, set').map((one) => one.ownerSVGElement)),
    ].flatMap(stillSmil),
  ],
};

function still(animation: Animation): Undo[] {
  const { playbackRate, currentTime } = animation;
  const end = animation.effect?.getComputedTiming().endTime;
  // An end that is no number belongs to a scroll timeline, which stands still by itself.
  if (animation.playState !== 'running' || playbackRate === 0 || typeof end !== 'number') return [];
  if (Number.isFinite(end)) {
    animation.finish();
    return [];
  }
  // pause() would detach a CSS animation from its animation-play-state for good.
  Object.assign(animation, { playbackRate: 0, currentTime: 0 });
  return [() => Object.assign(animation, { playbackRate, currentTime })];
}

function stillSmil(svg: SVGSVGElement | null): Undo[] {
  if (!svg || svg.animationsPaused()) return [];
  const time = svg.getCurrentTime();
  svg.pauseAnimations();
  svg.setCurrentTime(SMIL_TIME_S);
  return [
    () => {
      svg.setCurrentTime(time);
      svg.unpauseAnimations();
    },
  ];
}
