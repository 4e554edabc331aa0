import { contains, fromEdges, grow, snap, whole, type Rect } from '../model/geometry.js';
import type { PageNode, Snapshot } from '../model/snapshot.js';
import { hex } from '../pixels/colour.js';
import { backgroundOf } from '../pixels/ink.js';
import { levels, minus, rgbAt, words, type Raster } from '../pixels/raster.js';
import { unexplained } from '../pixels/residual.js';
import { busyness } from './classify.js';

const LINE_MAX_HEIGHT_PX = 64;

/** A stand-in for the DOM of an image that has none: its connected outlines, each taken for a line of text, a box or a picture. */
export function snapshotFromPixels(image: Raster): Snapshot {
  const all = whole(image);
  const root: PageNode = { id: 0, parent: -1, name: 'image', rect: all, visible: all, fill: hex(backgroundOf(image, all)) };
  const snapshot: Snapshot = { nodes: [root], lines: [], fonts: [] };
  // An image differs from itself, moved by one pixel, exactly along its outlines.
  const leeway = { levels: 4, ringing: 0, soft: false };
  const outlines = unexplained(image, image, {
    offsetsAt: () => [{ x: -1, y: -1 }],
    skip: new Uint8Array(words(image).length),
    leeway,
  });
  for (const { rect: outline } of outlines.sort((a, b) => a.rect.y - b.rect.y || a.rect.x - b.rect.x)) {
    const rect: Rect = fromEdges(outline.x, outline.y, outline.x + outline.width - 1, outline.y + outline.height - 1);
    const node: PageNode = { id: snapshot.nodes.length, parent: 0, name: `shape-${snapshot.nodes.length}`, rect, visible: rect };
    snapshot.nodes.push(node);
    const inside = grow(rect, -3);
    const [fill, around] = [
      inside.height ? backgroundOf(image, inside) : rgbAt(image, rect.x, rect.y),
      backgroundOf(image, grow(rect, 2)),
    ];
    const holds =
      rect.height > 20 &&
      rect.height <= LINE_MAX_HEIGHT_PX &&
      outlines.some((other) => other.rect !== outline && contains(outline, other.rect));
    const busy = !holds && inside.height > 0 && busyness(image, inside) > 24;
    // A label that comes close to the sides of its button belongs to the same outline.
    const boxed = !busy || (levels(minus(fill, around)) > 4 && busyness(image, { ...grow(inside, -4, 0), height: 1 }) <= 4);
    if (boxed || rect.height > LINE_MAX_HEIGHT_PX)
      node.fill = hex(holds ? backgroundOf(image, snap(grow(rect, -rect.height / 4))) : fill);
    if (!busy || rect.height > LINE_MAX_HEIGHT_PX) continue;
    const line = boxed ? inside : grow(rect, 1, 2);
    const font =
      snapshot.fonts.push({
        family: '',
        sizePx: line.height,
        weight: 400,
        style: '',
        letterSpacingPx: 0,
        transform: '',
        decoration: '',
      }) - 1;
    snapshot.lines.push({
      node: node.id,
      font,
      after: node.id,
      rect: line,
      words: [{ text: '', rect: line, range: [0, 0, 0, 0] }],
    });
  }
  return snapshot;
}
