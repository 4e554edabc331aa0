import type { Rect } from './geometry.js';

/** Something wrong with a layout that can be told without a design. */
export interface Fault {
  kind: 'overflow' | 'overlap' | 'misalignment' | 'vanished';
  selector: string;
  /** The second element, where the fault lies between two. */
  other?: string;
  /** CSS px in the page. For a hidden element, where it lies at the wider viewport. */
  rect: Rect;
  message: string;
}

export interface ViewportFaults {
  faults: Fault[];
  /** How many more there are beyond the cap. */
  omitted: number;
}
