import type { Locator, Page } from '@playwright/test';
import { z } from 'zod';
import { DesignMatchError } from './errors.js';
import { PLATFORMS } from './styles.js';
import { didYouMean } from './suggest.js';

/** A path, an http(s) URL, a Figma link, an image, or another page or element. */
export type DesignInput = string | Buffer | Page | Locator;

export function isLocator(value: unknown): value is Locator {
  return typeof value === 'object' && value !== null && 'elementHandles' in value;
}

export function isPage(value: unknown): value is Page {
  return typeof value === 'object' && value !== null && 'mainFrame' in value;
}

export const designInput = z.custom<DesignInput>(
  (value) => (typeof value === 'string' && value !== '') || Buffer.isBuffer(value) || isPage(value) || isLocator(value),
  'expected a file name, a URL, a Buffer, a Page or a Locator',
);

const share = z.number().min(0).max(1);
const box = { x: z.number(), y: z.number(), width: z.number().min(0), height: z.number().min(0) };

export const optionsSchema = z.strictObject({
  /** Elements to leave out of the comparison. */
  mask: z.array(z.custom<Locator>(isLocator, 'expected a Locator')).optional(),
  /** Rectangles to leave out, in CSS px from the top left corner of what is compared. */
  ignoreRegions: z.array(z.strictObject(box)).optional(),
  /** Waits until this selector is visible before the capture. */
  waitForSelector: z.string().min(1).optional(),
  /** Whether to compare the whole scrolling page, which is the default, or only the viewport. */
  fullPage: z.boolean().optional(),
  /** Style sheets applied during the capture. */
  stylePath: z.union([z.string(), z.array(z.string())]).optional(),
  /** How long the page and the design may take to be ready, in ms. Defaults to the `expect` timeout. */
  timeout: z.number().min(0).optional(),
  /** Loosens the verdict: `position` in CSS px, `colour` in 8-bit levels, `text` as a factor on the limits for glyph shapes. */
  tolerance: z
    .strictObject({
      position: z.number().min(0).max(100).optional(),
      colour: z.number().min(0).max(255).optional(),
      text: z.number().min(1).max(100).optional(),
    })
    .optional(),
  /** pixelmatch's threshold for the pixel count and the diff image. When set, a region with no pixel above it is dropped. */
  threshold: share.optional(),
  /** The same, for regions of text alone. */
  textRegionThreshold: share.optional(),
  /** Passes when at most this many pixels differ. */
  maxDiffPixels: z.int().min(0).optional(),
  /** Passes when at most this share of the pixels differs. */
  maxDiffPixelRatio: share.optional(),
  /** Fails when the structural similarity is lower. */
  minSsim: share.optional(),
  /** The density at which an SVG design is drawn; 72 is one pixel per CSS px. */
  svgDensity: z.number().min(1).max(2400).optional(),
  /** How an image of another size is fitted to the design. Only where the received value is an image. */
  resizeFit: z.enum(['contain', 'fill', 'cover', 'pad', 'crop']).optional(),
  /** What the design tool knows: the export's scale, its tokens, and its layers in CSS px. */
  designContext: z
    .strictObject({
      scale: z.number().min(0.01).max(8).optional(),
      tokens: z.array(z.object({ name: z.string(), value: z.string(), kind: z.string().optional() })).optional(),
      nodes: z.array(z.object({ name: z.string(), ...box })).optional(),
    })
    .optional(),
  /** Checks several widths in one assertion, each against its own design. */
  viewports: z
    .array(z.strictObject({ width: z.int().min(1), height: z.int().min(1), design: designInput.optional() }))
    .min(1)
    .optional(),
  /** Stores the page as the reference on the first run, under Playwright's snapshot path. */
  baseline: z.boolean().optional(),
  /** Where the sources are. Defaults to the folder of the Playwright config. */
  repoRoot: z.string().min(1).optional(),
  /** Which files are searched first. */
  platform: z.enum(PLATFORMS).optional(),
  /** How much of each element's computed style is reported. */
  computedStyle: z.enum(['minimal', 'full', 'none']).optional(),
  /** The time that finding and trying patches may take, in ms, or false for none. Defaults to 10,000. */
  diagnosis: z.union([z.literal(false), z.number().min(0)]).optional(),
  /** Adds serious axe-core violations to the health list of a failing check. */
  accessibility: z.boolean().optional(),
});

export type DesignOptions = z.infer<typeof optionsSchema>;

/** Parses user input with a strict schema, naming the first wrong key or value. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown, what: string): T {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues as [z.core.$ZodIssue];
  const path = issue.path.map(String);
  if (issue.code === 'unrecognized_keys') {
    const key = issue.keys[0] ?? '';
    const known = keysAt(schema, issue.path);
    const hint = didYouMean(key, known) || ` Known names: ${known.join(', ')}.`;
    throw new DesignMatchError(`Unknown ${what} "${[...path, key].join('.')}".${hint}`);
  }
  const value = issue.input;
  const shown =
    typeof value === 'object' && value !== null ? `${Array.isArray(value) ? 'a list' : 'an object'}` : JSON.stringify(value);
  throw new DesignMatchError(`Invalid ${what}${path.length ? ` "${path.join('.')}"` : ''}: got ${shown}. ${issue.message}.`);
}

function keysAt(schema: unknown, path: readonly PropertyKey[]): string[] {
  if (schema instanceof z.ZodOptional) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) return keysAt(schema.element, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  return path.length ? keysAt(schema.shape[String(path[0])], path.slice(1)) : Object.keys(schema.shape);
}
