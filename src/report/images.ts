import fs from 'node:fs/promises';
import { messageOf } from '../model/errors.js';
import type { CheckResult } from '../model/report.js';
import type { ReportFolder } from './folder.js';
import type { Images } from './record.js';
import type { Artifacts } from './schema.js';
import { THUMBNAIL, thumbnailRect } from './thumbnail.js';

/** An image's bytes, or the path of its file. */
export type ImageSource = Buffer | string;

/** Copies one check's images into the report. An image that cannot be had becomes a warning. */
export async function storeImages(
  folder: ReportFolder,
  images: Images<ImageSource>,
  result: CheckResult,
): Promise<{ artifacts: Artifacts; warnings: string[] }> {
  const artifacts: Artifacts = {};
  const warnings: string[] = [];
  const store = async (name: keyof Artifacts, load: () => Promise<Buffer | undefined>): Promise<Buffer | undefined> => {
    const bytes = await load().catch(
      (error: unknown) => void warnings.push(`The ${name} image is not in the report: ${messageOf(error)}`),
    );
    if (bytes) artifacts[name] = await folder.addImage(bytes, name === 'thumbnail' ? 'jpg' : 'png');
    return bytes;
  };

  for (const name of ['expected', 'actual', 'diff', 'patched'] as const) {
    const source = images[name];
    const bytes = await store(name, async () => (typeof source === 'string' ? fs.readFile(source) : source));
    if (name === 'actual' && bytes) await store('thumbnail', () => thumbnailOf(bytes, result));
  }
  return { artifacts, warnings };
}

async function thumbnailOf(png: Buffer, result: CheckResult): Promise<Buffer | undefined> {
  const rect = thumbnailRect(result);
  if (!rect) return undefined;
  const { default: sharp } = await import('sharp');
  return sharp(png)
    .extract({ left: rect.x, top: rect.y, width: rect.width, height: rect.height })
    .resize({ width: THUMBNAIL.width, withoutEnlargement: true })
    .flatten({ background: 'white' })
    .jpeg({ quality: 85 })
    .toBuffer();
}
