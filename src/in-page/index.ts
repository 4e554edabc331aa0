export { backgrounds, computedStyle, elementFacts, pathHashes, showTarget } from './elements.js';
export { addCss, afterResize, changed, keepScroll, pageFacts, restore, reveal, setTarget, settle } from './settle.js';
export { snapshot } from './snapshot.js';
export { ignoreLayoutOf, layoutFaults, sidewaysOverflow, surveyLayout } from './layout-faults.js';
