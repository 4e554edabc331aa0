export { backgrounds, computedStyle, elementFacts, imageUrls, pathHashes, selectors, showTarget } from './elements.js';
export {
  addCss,
  afterResize,
  area,
  changed,
  includeOverflow,
  keepScroll,
  pageFacts,
  restore,
  reveal,
  setTarget,
  settle,
} from './settle.js';
export { snapshot } from './snapshot.js';
export { ignoreLayoutOf, layoutFaults, sidewaysOverflow, surveyLayout } from './layout-faults.js';
export { findKnobs } from './knobs.js';
export { mirrorSheet, unreadableSheets } from './overrides.js';
export { breakpoints, fetchSheet, liveSheet } from './rules.js';
export { siteFacts } from './sites.js';
export { drawText, isHinted, unhint, webFonts } from './text.js';
export { apply, lift, movement, probe, reachOf, readStyles, setGauges } from './trials.js';
export { addMask, maskRects } from './masks.js';
