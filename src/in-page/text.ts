import type { DrawnText } from '../model/live.js';
import type { Font } from '../model/snapshot.js';
import { adoptCss, sleep, undoAll, type Undo } from './dom.js';
import { scene, undos } from './settle.js';
import { fontFaces } from './stabilisers/load-fonts.js';

const MARGIN = 4;
const FONT_WAIT_MS = 1000;

let shared: CanvasRenderingContext2D | null | undefined;
const shorthand = (font: Font): string => `${font.style} ${font.weight} ${font.sizePx}px ${font.family}`;

function pen(font: Font, textRendering: CanvasTextRendering): CanvasRenderingContext2D {
  shared ??= Object.assign(document.createElement('canvas'), { width: 2000, height: 400 }).getContext('2d', {
    willReadFrequently: true,
  });
  if (!shared) throw new Error('The page gave no 2D canvas.');
  return Object.assign(shared, { font: shorthand(font), letterSpacing: `${font.letterSpacingPx}px`, textRendering });
}

/** Whether the browser fits glyphs to the pixel grid, which no design tool does. */
export function isHinted(fonts: Font[]): boolean {
  const width = (font: Font, mode: CanvasTextRendering): number => pen(font, mode).measureText('nlmo').width;
  return fonts.slice(0, 3).some((font) => Math.abs(width(font, 'optimizeLegibility') - width(font, 'geometricPrecision')) > 0.01);
}

const unhinting: Undo[] = [];

/** Has the page draw its text without hinting, or as it did. */
export function unhint(on: boolean): void {
  undoAll(unhinting);
  if (on) unhinting.push(adoptCss(scene.roots, '*, ::placeholder { text-rendering: geometricPrecision !important }'));
  undos.push(() => undoAll(unhinting));
}

/** Without hinting, Chromium on Linux moves a pixel from some fonts' ascent to their descent. */
export function liftOf(font: Font): number | undefined {
  const ascent = (mode: CanvasTextRendering): number => pen(font, mode).measureText('x').fontBoundingBoxAscent;
  return unhinting.length ? Math.round(ascent('optimizeLegibility') - ascent('geometricPrecision')) : undefined;
}

/** Draws text off screen, so that other fonts can be held against the design without a screenshot. */
export async function drawText(samples: [text: string, font: Font][], unhinted: boolean): Promise<DrawnText[]> {
  const unloaded = samples.filter(([text, font]) => !document.fonts.check(shorthand(font), text));
  if (unloaded.length)
    await Promise.race([
      sleep(FONT_WAIT_MS),
      Promise.allSettled(unloaded.map(([text, font]) => document.fonts.load(shorthand(font), text))),
    ]);
  return samples.map(([text, font]) => {
    const context = pen(font, unhinted ? 'geometricPrecision' : 'optimizeLegibility');
    const metrics = context.measureText(text);
    const ascent = Math.ceil(metrics.actualBoundingBoxAscent);
    const width = Math.min(context.canvas.width, Math.ceil(metrics.width) + 2 * MARGIN);
    const height = Math.min(context.canvas.height, ascent + Math.ceil(metrics.actualBoundingBoxDescent) + 2 * MARGIN);
    context.clearRect(0, 0, width, height);
    context.fillText(text, MARGIN, MARGIN + ascent);
    const { data } = context.getImageData(0, 0, width, height);
    let bytes = '';
    for (let at = 3; at < data.length; at += 4) bytes += String.fromCharCode(data[at]);
    return { width, height, advance: metrics.width, margin: MARGIN, base64: btoa(bytes) };
  });
}

/** The web fonts that the page declares: each family with the weights that it has. */
export function webFonts(): Record<string, number[]> {
  const families: Record<string, number[]> = {};
  for (const face of fontFaces(scene.roots)) {
    const [low, high = low] = face.weight.replace('normal', '400').replace('bold', '700').split(' ').map(Number);
    const weights = [100, 200, 300, 400, 500, 600, 700, 800, 900].filter((weight) => weight >= low && weight <= high);
    const family = face.family.replaceAll('"', '');
    families[family] = [...new Set([...(families[family] ?? []), ...weights])];
  }
  return families;
}
