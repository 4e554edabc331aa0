import sharp, { type ResizeOptions, type Sharp } from 'sharp';
import type { Size } from '../model/geometry.js';
import { shrink, type Raster } from '../pixels/raster.js';
import { makeRoomFor } from './memory.js';

export async function decode(image: Sharp | Buffer): Promise<Raster> {
  const source = Buffer.isBuffer(image) ? sharp(image, { limitInputPixels: false }) : image;
  const { data, info } = await source.toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

function open({ data, width, height }: Raster): Sharp {
  return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
}

/** The fastest compression: these files live for one test run. */
export async function encodePng(raster: Raster): Promise<Buffer> {
  await makeRoomFor(raster);
  return open(raster).png({ compressionLevel: 1 }).toBuffer();
}

export function resize(raster: Raster, { width, height }: Size, options: ResizeOptions = {}): Promise<Raster> {
  return decode(open(raster).resize(width, height, { fit: 'fill', kernel: 'linear', ...options }));
}

export function scaled({ width, height }: Size, factor: number): Size {
  return { width: Math.max(1, Math.round(width * factor)), height: Math.max(1, Math.round(height * factor)) };
}

/** Brings an image with `scale` pixels per CSS px to one. */
export async function toCssPixels(raster: Raster, scale: number): Promise<Raster> {
  return Number.isInteger(scale) ? shrink(raster, scale) : resize(raster, scaled(raster, 1 / scale));
}

/** Whether two images are the same, byte for byte. */
export function identical(a: Raster, b: Raster): boolean {
  return a.width === b.width && Buffer.compare(a.data, b.data) === 0;
}
