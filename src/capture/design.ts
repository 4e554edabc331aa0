import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import sharp, { type Metadata, type Sharp } from 'sharp';
import { DesignMatchError, messageOf } from '../model/errors.js';
import { area, type Size } from '../model/geometry.js';
import type { Raster } from '../pixels/raster.js';
import { decode, scaled, toCssPixels } from './images.js';
import { makeRoomFor } from './memory.js';
import { MAX_BYTES, tooLarge } from './read-design.js';

const MAX_PIXELS = 120_000_000;

/** An image file whose header has been read. */
export interface DesignImage extends Size {
  bytes: Buffer;
  /** Whether the file is a PNG that shows the same everywhere, and so can stand for its own pixels. */
  plain: boolean;
  lossy: boolean;
  hasAlpha: boolean;
  /** Whether it is in the colours of print, which cannot hold a screen's. */
  cmyk: boolean;
  /** The scale that the file itself fixes. */
  scale?: number;
  /** The pixels, one per CSS px. */
  pixels(scale: number): Promise<Raster>;
}

const decoded = new LRUCache<string, Promise<Raster>>({ maxSize: 256 * 1024 * 1024 });

/** `what` names the file in errors, as in "The design home.png". */
export async function openImage(bytes: Buffer, what: string, svgDensity = 72): Promise<DesignImage> {
  if (bytes.length > MAX_BYTES) throw tooLarge(what);
  const open = (): Sharp => sharp(bytes, { limitInputPixels: false, density: svgDensity });
  const fail = (error: unknown): never => {
    throw new DesignMatchError(`${what} ${whyUnreadable(bytes, error)}`);
  };
  const meta: Metadata = await (async () => open().metadata())().catch(fail);
  const { width, height } = meta.autoOrient;
  if (width * height > MAX_PIXELS) {
    throw new DesignMatchError(`${what} is ${width}×${height}, over the limit of 120 megapixels. Export it at a smaller scale.`);
  }
  const digest = createHash('sha1').update(bytes).digest('base64');
  return {
    width,
    height,
    bytes,
    plain: meta.format === 'png' && !meta.hasProfile && (meta.orientation ?? 1) === 1,
    lossy: !['png', 'svg'].includes(meta.format),
    hasAlpha: meta.hasAlpha,
    cmyk: meta.space === 'cmyk',
    scale: meta.format === 'svg' && svgDensity !== 72 ? svgDensity / 72 : undefined,
    pixels(scale) {
      const key = `${digest} ${scale} ${svgDensity}`;
      const read = async (): Promise<Raster> => {
        await makeRoomFor({ width, height });
        return toCssPixels(await decode(open().autoOrient()).catch(fail), scale);
      };
      const pixels = decoded.get(key) ?? read();
      // The brightness plane that a search adds to the pixels takes two more bytes apiece.
      decoded.set(key, pixels, { size: area(scaled({ width, height }, 1 / scale)) * 6 });
      return pixels;
    },
  };
}

/** Files that people save in an image's place. */
const IMPOSTORS: [RegExp, string][] = [
  [/^$/, 'is empty. Export it again.'],
  [/^version https:\/\/git-lfs/, 'is a Git LFS pointer, not the image. Run `git lfs pull`, or check out with LFS in CI.'],
  [/^%PDF/, 'is a PDF. Export the frame as PNG.'],
  [/^(fig-|PK)/, "is a design tool's own file or a zip archive. Export the frame as PNG."],
  [/<!doctype html|<html/i, 'is an HTML page, such as a login or error page. Download the image itself.'],
];

function whyUnreadable(bytes: Buffer, error: unknown): string {
  const head = bytes.toString('latin1', 0, 300);
  const known = IMPOSTORS.find(([pattern]) => pattern.test(head));
  const [detail] = messageOf(error).split('\n');
  return (
    known?.[1] ?? `is cut off, damaged or not an image (${detail}). Export it again as PNG, JPEG, WebP, GIF, TIFF, AVIF or SVG.`
  );
}
