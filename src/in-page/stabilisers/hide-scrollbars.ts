import { adoptCss } from '../dom.js';
import type { Stabiliser } from './stabiliser.js';

/** Classic scrollbars take width from the layout, and a design has none. */
export const hideScrollbars: Stabiliser = {
  apply({ roots }) {
    const probe = document.createElement('div');
    probe.style.cssText = 'all: initial; position: fixed; overflow: scroll; width: 50px';
    document.documentElement.append(probe);
    const classic = probe.clientWidth < 50;
    probe.remove();
    return classic ? [adoptCss(roots, '* { scrollbar-width: none !important }')] : [];
  },
};
