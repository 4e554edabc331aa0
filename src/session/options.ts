import { z } from 'zod';
import { optionsSchema, parseInput, type DesignOptions } from '../model/options.js';
import type { CheckContext } from '../model/outcome.js';
import type { Session } from './session.js';

/** There is no `expect` timeout outside a test. */
const DEFAULT_TIMEOUT_MS = 10_000;
/** 8K. Larger viewports exhaust the browser's memory. */
const side = z.int().min(1).max(8192);

export const viewportSchema = z.strictObject({ width: side, height: side });

/** The matcher's options in the form that JSON can carry. */
export const plainOptionsSchema = optionsSchema.omit({ baseline: true }).extend({
  mask: z.array(z.string().min(1)).optional(),
  viewports: z
    .array(viewportSchema.extend({ design: z.string().min(1).optional() }))
    .min(1)
    .optional(),
});

export type PlainOptions = z.infer<typeof plainOptionsSchema>;

/** The given options over the config's `use.design`, with the caller's paths checked. Masks are left to the caller. */
export async function engineOptions(session: Session, given: PlainOptions): Promise<DesignOptions> {
  const { workspace } = session;
  const defaults = parseInput(optionsSchema, (await session.settings()).use.design ?? {}, 'use.design option');
  const own: DesignOptions = {
    ...given,
    mask: undefined,
    repoRoot: given.repoRoot && workspace.path(given.repoRoot),
    stylePath: given.stylePath && [given.stylePath].flat().map((file) => workspace.path(file)),
    viewports: given.viewports?.map((entry) => ({ ...entry, design: entry.design && workspace.design(entry.design) })),
  };
  const set = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined));
  return { timeout: DEFAULT_TIMEOUT_MS, ...defaults, baseline: undefined, ...set };
}

export async function engineContext(session: Session, details: boolean): Promise<CheckContext> {
  return { rootDir: session.workspace.configDir, details, fetch: (await session.guard())?.fetch };
}
