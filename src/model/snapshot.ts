import type { Rect, Size } from './geometry.js';

/** Top, right, bottom, left; or the corners, clockwise from the top left. */
export type Sides<T> = [T, T, T, T];

export const SIDES = ['top', 'right', 'bottom', 'left'];
export const RADII = ['top-left', 'top-right', 'bottom-right', 'bottom-left'].map((corner) => `border-${corner}-radius`);

export interface Font {
  family: string;
  sizePx: number;
  weight: number;
  style: string;
  letterSpacingPx: number;
  transform: string;
  decoration: string;
  /** How much higher its text is drawn only because hinting has been turned off for the check. */
  liftPx?: number;
}

/** An element or pseudo-element that takes up room. Its id stays the same in every snapshot of one check. */
export interface PageNode {
  id: number;
  /** -1 for the root. */
  parent: number;
  /** The tag and classes, and the pseudo-element. Nodes that share it usually share their rules. */
  name: string;
  rect: Rect;
  /** The part that no ancestor clips away. */
  visible: Rect;
  /** Set for a pseudo-element whose own box cannot be read; `rect` is then its host's. */
  approximate?: boolean;
  /** Drawn content other than text nodes. `live` content can change without a change to the DOM. */
  content?: 'picture' | 'live' | 'icon' | 'field';
  /** Colours are as the browser computes them, and absent where nothing is painted. */
  fill?: string;
  /** The colour of its text, or of a shape's fill. */
  ink?: string;
  stroke?: string;
  outline?: string;
  backgroundImage?: 'url' | 'gradient';
  /** Whether its background image has its own size and hangs from the top, so that the box's height does not change it. */
  pinned?: boolean;
  /** Its background's gradients in full, also where they lie over an image. */
  gradient?: string;
  shadow?: string;
  borders?: Sides<number>;
  borderColours?: Sides<string>;
  radii?: Sides<number>;
  /** For a drawing that its box squeezes or stretches, or a circle that has become an ellipse: its own ratio of width to height. */
  ownRatio?: number;
  /** For a field: its borders and paddings together. */
  insets?: Sides<number>;
  /** With its ancestors' opacity multiplied in; absent where that is 1. */
  opacity?: number;
  /** Whether it cuts off what overflows it. */
  clips?: boolean;
  /** Whether it is positioned, and so may lie over what follows it. */
  floats?: boolean;
  /** The words of a placeholder or of generated content, and their font. */
  label?: { text: string; font: number };
  /** Set on a scroller: how much of its content is out of sight. */
  hiddenPx?: number;
}

/** A stretch of one text node on one line. */
export interface Word {
  text: string;
  rect: Rect;
  /** The text node, the range in it, and which of the range's boxes this is. */
  range: [text: number, start: number, end: number, box: number];
}

export interface TextLine {
  node: number;
  font: number;
  /** The last node that opened before this line, which gives the line its place in document order. */
  after: number;
  /** Where its glyphs can be. */
  rect: Rect;
  words: Word[];
}

/** What the page paints, in document order and in the coordinates of the capture. */
export interface Snapshot {
  nodes: PageNode[];
  lines: TextLine[];
  fonts: Font[];
}

/** What the capture needs to know about a settled page. */
export interface PageFacts {
  url: string;
  title: string;
  httpStatus: number;
  viewport: Size;
  scrollWidth: number;
  /** The part of the document that is in view. */
  view: Rect;
  /** What is compared, in document coordinates. */
  area: Rect;
  /** The same, with its edges rounded outwards, as Playwright does for an element's screenshot. */
  enclosing: Rect;
  /** How far the shadow of the element under test reaches on each side. */
  shadowReach: Sides<number>;
  devicePixelRatio: number;
  screen: Size;
  mobile: boolean;
  /** Web fonts that failed or never arrived. */
  brokenFonts: string[];
  /** Images and videos that were still loading when the wait ended. */
  loading: string[];
}
