import { adoptCss, type StyleRoot } from '../dom.js';
import type { Stabiliser } from './stabiliser.js';

const CSS = `*, ::before, ::after {
  transition-duration: 0s !important; transition-delay: 0s !important;
  animation-duration: 0s !important; animation-delay: 0s !important;
}`;

const stilled = new Set<StyleRoot>();

/** A trial, a change of viewport and Chromium's own resize for a capture would each start transitions and fade-ins anew. */
export const skipTransitions: Stabiliser = {
  apply({ roots }) {
    const fresh = roots.filter((root) => !stilled.has(root));
    if (!fresh.length) return [];
    for (const root of fresh) stilled.add(root);
    const release = adoptCss(fresh, CSS);
    return [
      () => {
        // The last changes must be over before transitions are back, or they would play.
        document.documentElement.getBoundingClientRect();
        release();
      },
    ];
  },
};
