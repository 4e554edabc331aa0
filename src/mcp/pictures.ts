import type { OverlayOptions, Sharp } from 'sharp';
import { area, intersect, shift, snap, whole, type Point, type Rect, type Size } from '../model/geometry.js';
import type { Picture } from './budget.js';

const LABEL_HEIGHT = 14;
const MIN_PANEL_WIDTH = 48;
const GUTTER = 4;
/** Shows where one image ends before the other. */
const BACKDROP = '#808080';

export interface ImagePair {
  expected: Buffer;
  actual: Buffer;
}

const loadSharp = async (): Promise<typeof import('sharp').default> => (await import('sharp')).default;

/** One whole image, shrunk as far as the budget asks. */
export async function wholePicture(
  label: string,
  image: Buffer,
  { format = 'png', maxSide = Infinity }: { format?: 'png' | 'jpeg'; maxSide?: number },
): Promise<Picture> {
  const sharp = await loadSharp();
  const size = await sharp(image).metadata();
  return {
    label: `${label} of ${size.width}×${size.height}`,
    mimeType: `image/${format}`,
    scale: Math.min(1, maxSide / Math.max(size.width, size.height)),
    minScale: Math.min(1, 200 / Math.max(size.width, size.height)),
    sizeAt: (scale) => scaled(size, scale),
    render: (scale) =>
      sharp(image)
        .resize({ ...scaled(size, scale), fit: 'fill' })
        .flatten({ background: '#fff' })
        .toFormat(format)
        .toBuffer(),
  };
}

export interface Crop {
  label: string;
  /** In page coordinates, as is `origin`, the images' top left corner. */
  box: Rect;
  origin: Point;
  scale: number;
  images: () => Promise<ImagePair>;
}

/** The same box of the design and of the page, each under its name: one above the other if it is wide, else side by side. */
export function cropPicture({ label, box, origin, scale, images }: Crop): Picture {
  const source = snap(shift(box, { x: -origin.x, y: -origin.y }));
  const layout = (by: number): { size: Size; corners: Point[] } => {
    const panel = scaled(source, by);
    const cell = { width: Math.max(MIN_PANEL_WIDTH, panel.width), height: panel.height + LABEL_HEIGHT };
    const second = source.width > source.height ? { x: 0, y: cell.height } : { x: cell.width + GUTTER, y: 0 };
    return { size: { width: second.x + cell.width, height: second.y + cell.height }, corners: [{ x: 0, y: 0 }, second] };
  };

  const render = async (by: number): Promise<Buffer> => {
    const [sharp, { expected, actual }] = await Promise.all([loadSharp(), images()]);
    const { size, corners } = layout(by);
    const panels = await Promise.all([expected, actual].map((image, index) => panelOf(sharp(image), source, by, corners[index])));
    const labels = ['design', 'page'].map((name, index) => {
      const { x, y } = corners[index];
      return `<rect x="${x}" y="${y}" width="100%" height="${LABEL_HEIGHT}"/><text x="${x + 3}" y="${y + 11}" fill="#fff">${name}</text>`;
    });
    const svg = `<svg width="${size.width}" height="${size.height}" font-family="sans-serif" font-size="11">${labels.join('')}</svg>`;
    return sharp({ create: { ...size, channels: 3, background: BACKDROP } })
      .composite([...panels.flat(), { input: Buffer.from(svg), left: 0, top: 0 }])
      .removeAlpha()
      .png()
      .toBuffer();
  };

  const minScale = Math.min(scale, 160 / Math.max(source.width, source.height));
  return { label, mimeType: 'image/png', scale, minScale, sizeAt: (by) => layout(by).size, render };
}

async function panelOf(image: Sharp, source: Rect, scale: number, corner: Point): Promise<OverlayOptions[]> {
  const seen = intersect(source, whole(await image.metadata()));
  if (!area(seen)) return [];
  const { data, info } = await image
    .extract({ left: seen.x, top: seen.y, width: seen.width, height: seen.height })
    .resize({ ...scaled(seen, scale), fit: 'fill', kernel: scale > 1 ? 'nearest' : 'lanczos3' })
    .raw()
    .toBuffer({ resolveWithObject: true });
  const left = corner.x + Math.floor((seen.x - source.x) * scale);
  const top = corner.y + LABEL_HEIGHT + Math.floor((seen.y - source.y) * scale);
  return [{ input: data, raw: { width: info.width, height: info.height, channels: info.channels }, left, top }];
}

function scaled({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}
