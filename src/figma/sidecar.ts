import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import { z } from 'zod';
import { DesignMatchError, messageOf } from '../model/errors.js';
import { parseInput, type DesignOptions } from '../model/options.js';
import { schemas } from '../model/report.js';

export const SIDECAR_SUFFIX = '.figma.json';
export const SIDECAR_VERSION = 1;

const sidecarSchema = z.object({
  version: z.literal(SIDECAR_VERSION, `This release reads version ${SIDECAR_VERSION}`),
  source: z.object({ fileKey: z.string(), nodeId: z.string(), name: z.string(), fileVersion: z.string() }),
  /** The image as exported, by which we tell our own file from one that the user saved over it. */
  image: schemas.size.extend({ sha256: z.string() }),
  /** Image pixels per CSS px, as measured: Figma shrinks large renders without saying so. */
  scale: z.number().min(0.01).max(8),
  tokens: z.array(schemas.designToken),
  /** In CSS px from the frame's top left corner. */
  nodes: z.array(schemas.rect.extend({ name: z.string() })),
});

export type Sidecar = z.infer<typeof sidecarSchema>;

export function sha256(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** What the export beside an image knows about it; undefined where there is no sidecar. */
export async function readSidecar(imagePath: string): Promise<DesignOptions['designContext']> {
  const sidecar = await loadSidecar(imagePath);
  if (!sidecar) return undefined;
  await checkSize(imagePath, sidecar);
  return { scale: sidecar.scale, tokens: sidecar.tokens, nodes: sidecar.nodes };
}

export async function loadSidecar(imagePath: string): Promise<Sidecar | undefined> {
  const file = imagePath + SIDECAR_SUFFIX;
  try {
    return parseInput(sidecarSchema, JSON.parse(new TextDecoder().decode(await fs.readFile(file))), 'field');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    const cause = messageOf(error).replace(/\.$/, '');
    throw new DesignMatchError(`Cannot read ${file}: ${cause}. Export the frame again with --force, or delete that file.`);
  }
}

/** An optimiser may rewrite the image harmlessly, but at another size the sidecar's scale and boxes would be wrong. */
async function checkSize(imagePath: string, { image }: Sidecar): Promise<void> {
  const { default: sharp } = await import('sharp');
  // Whoever decodes the image explains an unreadable one. From a buffer, because sharp caches files by name.
  const size = await fs
    .readFile(imagePath)
    .then((bytes) => sharp(bytes).metadata())
    .catch(() => image);
  if (size.width === image.width && size.height === image.height) return;
  throw new DesignMatchError(
    `${imagePath} is ${size.width}×${size.height}, but its sidecar describes an export of ${image.width}×${image.height}. ` +
      `Delete ${imagePath}${SIDECAR_SUFFIX}, or export the frame again with --force.`,
  );
}
