import fs from 'node:fs/promises';
import path from 'node:path';
import type { GetImagesResponse, GetLocalVariablesResponse } from '@figma/rest-api-spec';
import sharp from 'sharp';
import writeFileAtomic from 'write-file-atomic';
import { DesignMatchError, messageOf } from '../model/errors.js';
import type { Size } from '../model/geometry.js';
import { callApi, downloadRender, type Connection } from './api.js';
import { layersOf, type Frame } from './frames.js';
import { sha256, SIDECAR_SUFFIX, SIDECAR_VERSION, type Sidecar } from './sidecar.js';
import { tokensOf, type Variables } from './tokens.js';

export interface Target {
  frame: Frame;
  file: string;
}

export interface FigmaExport {
  /** Sizes are in CSS px, and files are absolute. */
  frames: (Size & { name: string; nodeId: string; file: string; scale: number })[];
  warnings: string[];
  /** A sentence for each frame that was not written. */
  failures: string[];
}

/** Renders frames of one file in one call, since quotas count calls, and saves each with its sidecar. */
export async function saveFrames(targets: Target[], scale: number, connection: Connection): Promise<FigmaExport> {
  const result: FigmaExport = { frames: [], warnings: [], failures: [] };
  if (!targets[0]) return result;
  const { fileKey, fileVersion } = targets[0].frame;
  const query = {
    ids: targets.map(({ frame }) => frame.node.id).join(','),
    format: 'png',
    scale: String(scale),
    // Both keep the picture in step with the layer boxes: no margin for shadows, and no edit made since they were read.
    use_absolute_bounds: 'true',
    version: fileVersion,
  };
  const { images } = await callApi<GetImagesResponse>(`/v1/images/${fileKey}`, query, connection);
  const variables = await callApi<GetLocalVariablesResponse>(`/v1/files/${fileKey}/variables/local`, {}, connection).then(
    ({ meta }) => meta,
    (error: unknown) => {
      const cause = messageOf(error).split('. ')[0] ?? '';
      result.warnings.push(
        `Tokens come from colour styles alone. Variables need an Enterprise plan and the file_variables:read scope: ${cause}.`,
      );
      return undefined;
    },
  );

  for (const { frame, file } of targets) {
    const { name, id } = frame.node;
    try {
      const sidecar = await saveFrame({ frame, file }, await fetchImage(images[id], connection), scale, variables);
      result.frames.push({ name, nodeId: id, file, scale: sidecar.scale, width: frame.box.width, height: frame.box.height });
      if (sidecar.scale < scale) {
        result.warnings.push(
          `Figma shrank "${name}" to scale ${sidecar.scale.toFixed(2)}. Export its sections for a finer check.`,
        );
      }
    } catch (error) {
      if (!(error instanceof DesignMatchError)) throw error;
      result.failures.push(`"${name}" (${id}) was not exported. ${error.message}`);
    }
  }
  return result;
}

async function fetchImage(url: string | null | undefined, connection: Connection): Promise<Size & { bytes: Buffer }> {
  if (!url) throw new DesignMatchError('Figma rendered nothing for it. Check that it is visible and not fully transparent.');
  const bytes = await downloadRender(url, connection);
  const { width, height } = await sharp(bytes)
    .metadata()
    .catch(() => {
      throw new DesignMatchError('What Figma sent is not an image. Try again.');
    });
  return { bytes, width, height };
}

async function saveFrame(
  { frame, file }: Target,
  { bytes, ...size }: Size & { bytes: Buffer },
  scale: number,
  variables: Variables | undefined,
): Promise<Sidecar> {
  const sidecar: Sidecar = {
    version: SIDECAR_VERSION,
    source: { fileKey: frame.fileKey, nodeId: frame.node.id, name: frame.node.name, fileVersion: frame.fileVersion },
    image: { ...size, sha256: sha256(bytes) },
    scale: trueScale(size, frame.box, scale),
    tokens: tokensOf(frame, variables),
    nodes: layersOf(frame),
  };
  try {
    await fs.mkdir(path.dirname(file), { recursive: true });
    // The image comes last, so that whoever finds it finds its sidecar too.
    await writeFileAtomic(file + SIDECAR_SUFFIX, `${JSON.stringify(sidecar, null, 2)}\n`);
    await writeFileAtomic(file, bytes);
  } catch (error) {
    throw new DesignMatchError(`Cannot write ${file}: ${messageOf(error)}. Check that the folder is writable.`);
  }
  return sidecar;
}

/** Measured along the longer side, where rounding to whole pixels matters least. */
function trueScale(image: Size, frame: Size, asked: number): number {
  const side = frame.height > frame.width ? 'height' : 'width';
  // A box at a fractional position can gain a pixel at each end.
  return Math.abs(image[side] - frame[side] * asked) <= 2 ? asked : image[side] / frame[side];
}
