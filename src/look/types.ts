import type { Point, Rect } from '../model/geometry.js';
import type { Axis, Gauge } from '../model/live.js';
import type { DesignOptions } from '../model/options.js';
import type { PageNode, Snapshot, TextLine, Word } from '../model/snapshot.js';
import type { ShapeFit } from '../pixels/glyphs.js';
import type { InkFit } from '../pixels/ink.js';
import type { Raster, Rgb } from '../pixels/raster.js';
import type { Limits } from './limits.js';

/** A page and its design, both with one pixel per CSS px. */
export interface Pair {
  page: Raster;
  design: Raster;
  snapshot: Snapshot;
  ignored: Rect[];
  /** Whether the design's file format or resampling lost detail. */
  lossy: boolean;
  /** Whether the two are already known to come from the same renderer. */
  exact: boolean;
  tolerance?: DesignOptions['tolerance'];
  /** What earlier looks at this design have measured; see `recall`. */
  memory?: Map<string, { at: Point; result: unknown }>;
}

/** Something that the page paints and that can be looked for by its pixels. */
export interface Piece {
  kind: 'text' | 'icon' | 'picture' | 'box';
  node: PageNode;
  line?: TextLine;
  /** Whole pixels. */
  rect: Rect;
  /** Its place in document order. */
  order: number;
  /** Where the design has it or, when not `found`, where its neighbours suggest. */
  offset: Point;
  /** `roughly`: something like it is there, which places it but may not be the same. */
  found: 'identical' | 'closely' | 'roughly' | 'no';
  shape?: ShapeFit;
  ink?: InkFit;
  /** Whether `shape` and `ink` were measured on a supersampled capture. */
  sharp?: boolean;
  /** For a line that the design breaks elsewhere: its words, where they were found. */
  words?: { word: Word; offset: Point }[];
}

/** A coordinate of the page that was found in the design. */
export interface Landmark {
  gauge: Gauge;
  node: number;
  rect: Rect;
  /** Where the layout has it, to a fraction of a pixel. */
  position: number;
  /** From where it is painted to where the design has it. */
  offset: number;
  /** Whether painting rounds it to a whole pixel. */
  snaps: boolean;
}

/** Landmarks in document order. A mistake in the layout shows as a step in their offsets. */
export type Chains = Record<Axis, Landmark[]>;

export type Part = 'ink' | 'fill' | 'border' | 'outline';

export type Finding = {
  node: number;
  rect: Rect;
  /** From `rect` to the same place in the design. */
  offset: Point;
  /** Its share of the mismatch, roughly in fully wrong pixels. */
  weight: number;
} & (
  | { type: 'glyphs'; piece: Piece; /** Set where the font is right and only these words differ. */ words?: string }
  | { type: 'colour'; part: Part; page: Rgb; design: Rgb; slack: number; piece?: Piece; sides?: number[] }
  | { type: 'step'; axis: Axis; before?: Landmark; after: Landmark; step: number }
  | { type: 'corner'; radius: number; corners: number[] }
  | { type: 'shadow' | 'shape' | 'image' }
  /** `pushes` is the step that it is taken to explain. */
  | { type: 'missing'; pushes?: Finding }
  /** `piece` is its first line, where it may be text in another font rather than extra. */
  | { type: 'extra'; piece?: Piece; pushes?: Finding }
  /** Too little of the page is in the design to say more. */
  | { type: 'unrelated' }
);

export type FindingOf<T extends Finding['type']> = Finding & { type: T };

/** One state of the page, held against the design. */
export interface Look {
  pair: Pair;
  limits: Limits;
  nodes: Map<number, PageNode>;
  pieces: Piece[];
  chains: Chains;
  /** For each box, the offsets of the sides that were found: top, right, bottom, left. */
  boxes: Map<number, (number | undefined)[]>;
  findings: Finding[];
  /** The findings' weights, summed. Content that was only pushed along adds little to it. */
  mismatch: number;
  /** Whether the two images are the same, pixel for pixel. */
  identical?: boolean;
}

export type Located = Omit<Look, 'findings' | 'mismatch'>;
export type Survey = Pick<Look, 'pair' | 'pieces' | 'limits'>;
