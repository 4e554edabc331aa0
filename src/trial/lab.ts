import type { InPage } from '../capture/in-page.js';
import type { Lab } from '../fixes/types.js';

export function labOf(inPage: InPage, unhinted: boolean): Lab {
  return {
    knobs: (questions, missing) => inPage.call('findKnobs', questions, missing),
    setGauges: (gauges) => inPage.call('setGauges', gauges),
    probe: async (sets) => (sets.length ? inPage.call('probe', sets) : []),
    movement: () => inPage.call('movement'),
    styles: (questions) => inPage.call('readStyles', questions),
    drawText: (samples) => inPage.call('drawText', samples, unhinted),
    webFonts: () => inPage.call('webFonts'),
  };
}
