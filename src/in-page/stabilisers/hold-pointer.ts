import type { Stabiliser } from './stabiliser.js';

const EVENTS = ['mouse', 'pointer'].flatMap((device) => ['over', 'out', 'enter', 'leave', 'move'].map((type) => device + type));

/** Scrolling and capturing move the page under a resting pointer, which would close tooltips and menus. */
export const holdPointer: Stabiliser = {
  apply() {
    const control = new AbortController();
    for (const type of EVENTS)
      addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true, signal: control.signal });
    return [() => control.abort()];
  },
};
