import type { InPage } from '../capture/in-page.js';
import type { Lab } from '../fixes/types.js';
import type { Movement } from '../model/live.js';

/** On a heavy page each probe is a whole layout, so the time is checked after this many. */
const PROBES_PER_CALL = 24;

/** After `until`, a probe finds that nothing moves. */
export function labOf(inPage: InPage, unhinted: boolean, until: number): Lab {
  return {
    knobs: (questions, missing) => inPage.call('findKnobs', questions, missing),
    setGauges: (gauges) => inPage.call('setGauges', gauges),
    async probe(sets, span = []) {
      const movements: Movement[] = [];
      while (movements.length < sets.length && performance.now() < until)
        movements.push(...(await inPage.call('probe', sets.slice(movements.length, movements.length + PROBES_PER_CALL), span)));
      return sets.map((_, at) => movements.at(at) ?? []);
    },
    movement: () => inPage.call('movement'),
    styles: (questions) => inPage.call('readStyles', questions),
    drawText: (samples) => inPage.call('drawText', samples, unhinted),
    webFonts: () => inPage.call('webFonts'),
  };
}
