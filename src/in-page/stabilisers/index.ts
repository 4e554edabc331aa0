import { hideCaret } from './hide-caret.js';
import { hideScrollbars } from './hide-scrollbars.js';
import { holdPointer } from './hold-pointer.js';
import { holdViewport } from './hold-viewport.js';
import { loadFonts } from './load-fonts.js';
import { loadImages } from './load-images.js';
import { placeTarget } from './place-target.js';
import { skipTransitions } from './skip-transitions.js';
import type { Stabiliser } from './stabiliser.js';
import { stillAnimations } from './still-animations.js';
import { stillGifs } from './still-gifs.js';
import { stillVideos } from './still-videos.js';

export const stabilisers: Stabiliser[] = [
  holdPointer,
  holdViewport,
  hideScrollbars,
  hideCaret,
  loadImages,
  loadFonts,
  stillGifs,
  stillVideos,
  stillAnimations,
  skipTransitions,
  placeTarget,
];
