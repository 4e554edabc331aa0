import type { CheckResult } from './report.js';

/** PNG files with one pixel per CSS px, whose top left corner is at `capture.origin`. Their sizes may differ. */
export interface CheckImages {
  expected: Buffer;
  actual: Buffer;
  diff: Buffer;
  /** The page with all patches applied. */
  patched?: Buffer;
}

/**
 * Elements, each as a hash of the tags and classes from the root down to it, and the viewport widths between which the
 * page's cascade stays the same. A passing check relies on a patched declaration where both parts overlap.
 */
export interface Footprint {
  paths: number[];
  minWidth: number;
  maxWidth: number;
}

/** Everything that one comparison produces. */
export interface Outcome {
  result: CheckResult;
  /** Present for a `diff`, and for a `match` where the caller asked for details. */
  images?: CheckImages;
  /** Absolute. */
  repoRoot: string;
  /** The whole text of each file that a patch edits, by its path in the patch. */
  sources: Record<string, string>;
  /** For a `match`, what the page showed. */
  footprint?: Footprint;
  /** What each patch reaches, in the order of `result.patches`. */
  patchFootprints: Footprint[];
}

/** What the caller knows about its surroundings. */
export interface CheckContext {
  /** The folder that holds `designs/`, and the default `repoRoot`. */
  rootDir: string;
  /** The `Date.now()` by which the check must be over. */
  deadline?: number;
  /** Downloads designs, in place of the global `fetch`. */
  fetch?: typeof fetch;
  /** Gives a passing check its metrics, images and health list too. */
  details?: boolean;
  /** The design's name in messages, where the design is not a path or URL. */
  name?: string;
}
