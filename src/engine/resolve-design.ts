import path from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { openImage, type DesignImage } from '../capture/design.js';
import { scaleInName } from '../capture/framing.js';
import { downloadDesign, readDesignFile } from '../capture/read-design.js';
import { isFigmaLink } from '../figma/link.js';
import { readSidecar } from '../figma/sidecar.js';
import { isLocator, type DesignInput, type DesignOptions } from '../model/options.js';
import type { CheckContext } from '../model/outcome.js';
import { redactUrls } from '../model/redact.js';

export interface Design extends DesignImage {
  /** What the sidecar and the options say of it together. */
  context: NonNullable<DesignOptions['designContext']>;
  /** The user's tolerance, widened where the file calls for it, and why. */
  tolerance: DesignOptions['tolerance'];
  warnings: string[];
}

/** How far the trip to CMYK and back moves a colour that print can show. */
const CMYK_LEVELS = 48;

const isUrl = (text: string): boolean => /^https?:\/\//i.test(text);

/** A bare name is looked for in designs/, and so is the same name written with that folder. */
function designPath(name: string, rootDir: string): string {
  return path.resolve(rootDir, 'designs', name.replace(/^(\.\/)?designs[/\\]/, ''));
}

export function designName(input: DesignInput | undefined, context: CheckContext): string {
  if (context.name) return context.name;
  if (typeof input !== 'string')
    return !input || Buffer.isBuffer(input) ? 'the design' : isLocator(input) ? String(input) : redactUrls(input.url());
  if (isUrl(input)) return redactUrls(input);
  const relative = path.relative(context.rootDir, designPath(input, context.rootDir));
  return (relative.startsWith('..') ? input : relative).replaceAll(path.sep, '/');
}

export async function resolveDesign(
  input: DesignInput,
  options: DesignOptions,
  context: CheckContext,
  timeoutMs: number,
  capture: (live: Page | Locator) => Promise<Buffer>,
): Promise<Design> {
  const name = designName(input, context);
  const open = async (bytes: Buffer, known: Design['context'] = {}, fileName = ''): Promise<Design> => {
    const image = await openImage(bytes, name === 'the design' ? 'The design' : `The design ${name}`, options.svgDensity);
    const merged = { ...known, ...options.designContext };
    const tolerance = image.cmyk ? { colour: CMYK_LEVELS, ...options.tolerance } : options.tolerance;
    const warnings = image.cmyk
      ? [
          `The design is in CMYK, which cannot hold screen colours, so they were judged to within ${tolerance?.colour} levels. Export it in RGB.`,
        ]
      : [];
    return { ...image, tolerance, warnings, context: merged, scale: merged.scale ?? image.scale ?? scaleInName(fileName) };
  };
  if (Buffer.isBuffer(input)) return open(input);
  if (typeof input !== 'string') return open(await capture(input), { scale: 1 });
  if (isUrl(input) && !isFigmaLink(input)) return open(await downloadDesign(input, timeoutMs, context.fetch), {}, input);
  const designsDir = path.join(context.rootDir, 'designs');
  const file = isUrl(input)
    ? await (
        await import('../figma/index.js')
      ).resolveFigmaLink(input, { designsDir, fetch: context.fetch, deadline: context.deadline })
    : designPath(input, context.rootDir);
  const [bytes, sidecar] = await Promise.all([readDesignFile(file, name), readSidecar(file)]);
  return open(bytes, sidecar, file);
}
