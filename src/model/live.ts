import type { Word } from './snapshot.js';

export type Axis = 'x' | 'y';

/** A coordinate that the page can read back without a screenshot. */
export type Gauge = { axis: Axis } & (
  | { kind: 'word'; range: Word['range'] }
  /** A side or the middle of a node's border box, of its padding box (`inner`) or of its content box (`padded`). */
  | { kind: 'box'; node: number; side: 'start' | 'end' | 'middle'; inner?: boolean; padded?: boolean }
  /** The far side of what is captured. */
  | { kind: 'extent' }
);

/** A declaration that can be changed in the live page, or a place where one can be added. */
export interface Knob {
  id: number;
  /** The node that it was found for: the one that was asked about, or the ancestor from which that inherits. */
  node: number;
  /** Knobs with the same site are edited in the same place. */
  site: string;
  kind: 'rule' | 'inline' | 'attribute' | 'utility';
  /** The physical longhand that was asked about. */
  asked: string;
  /** What it sets, all to one value: longhands as the rule names them, or a custom property. */
  properties: string[];
  /** As the rule has it; empty where the declaration is missing or is part of a shorthand with var(). */
  declared: string;
  computed: string;
  missing: boolean;
  /** Whether it would add to a reset's long list of tags what only one of them may need. */
  sweeping?: boolean;
  selector: string;
  condition?: string;
  /** How many elements it reaches. */
  elements: number;
}

/** A knob with a value to try. */
export type Turn = [knob: number, value: string];

/** How far the gauges moved: each run gives its first gauge and the distance that holds until the next run. */
export type Movement = [gauge: number, distance: number][];

/** A grey picture of some text, where 255 is full ink. */
export interface DrawnText {
  width: number;
  height: number;
  /** The width of the text itself, which starts `margin` px from the left. */
  advance: number;
  margin: number;
  base64: string;
}
