import type { StyleRoot, Undo } from '../dom.js';

export interface Scene {
  roots: StyleRoot[];
  /** The element under test, where it is not the page. */
  target: Element | null;
  fullPage: boolean;
}

export interface Wait {
  what: string;
  done: Promise<unknown>;
}

/** One source of flakiness. `apply` may run again while the page settles, so it skips what it has already stilled. */
export interface Stabiliser {
  apply?(scene: Scene): Undo[];
  pending?(scene: Scene): Wait[];
}
