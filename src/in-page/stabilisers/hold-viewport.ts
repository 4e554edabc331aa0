import { sleep } from '../dom.js';
import type { Stabiliser } from './stabiliser.js';

let holding = false;

/** To capture beyond the viewport, Chromium shrinks it to 1×1 and back. The page only hears of sizes that are meant. */
export const holdViewport: Stabiliser = {
  apply() {
    if (holding) return [];
    holding = true;
    const size = (): string => `${innerWidth}×${innerHeight}`;
    let heard = size();
    const filter = (event: Event): void => {
      if (!event.isTrusted) return;
      if (size() === heard || size() === '1×1') event.stopImmediatePropagation();
      else heard = size();
    };
    // The mark lets the camera put this listener ahead of the page's own.
    addEventListener('resize', Object.assign(filter, { goesFirst: true }), true);
    return [
      () => {
        holding = false;
        // The last capture's event comes with a later frame.
        void sleep(100).then(() => removeEventListener('resize', filter, true));
      },
    ];
  },
};
