import { expect, test } from '@playwright/test';
import * as fc from 'fast-check';
import { contains, gap, shift } from '../../../src/model/geometry.js';
import { Cells } from '../../../src/pixels/clusters.js';
import { parseColour } from '../../../src/pixels/colour.js';
import { fitShapes } from '../../../src/pixels/glyphs.js';
import { fitInk } from '../../../src/pixels/ink.js';
import { measure } from '../../../src/pixels/metrics.js';
import { blank, crop, paste, shrink, type Rgb } from '../../../src/pixels/raster.js';
import { scaleIn } from '../../../src/pixels/scale.js';
import { search, template } from '../../../src/pixels/template.js';
import { fitTint } from '../../../src/pixels/tint.js';

const SEEDED = { seed: 20270102, numRuns: 60 };
const ORIGIN = { x: 0, y: 0 };
const point = (min: number, max: number) => fc.record({ x: fc.integer({ min, max }), y: fc.integer({ min, max }) });

/** Strokes that stand in for a word, inside WORD. */
const strokes = fc.array(
  fc.record({
    x: fc.integer({ min: 42, max: 84 }),
    y: fc.integer({ min: 42, max: 50 }),
    width: fc.integer({ min: 2, max: 4 }),
    height: fc.integer({ min: 2, max: 8 }),
  }),
  { minLength: 10, maxLength: 16 },
);
const WORD = { x: 39, y: 39, width: 52, height: 22 };

function draw(rects: (typeof WORD)[], ink: Rgb, at = ORIGIN) {
  return rects.reduce((image, rect) => paste(image, blank(rect, ink), shift(rect, at)), blank({ width: 130, height: 100 }));
}

test('clusters hold every pixel once, and near pixels share one', async () => {
  await fc.assert(
    fc.property(fc.uniqueArray(point(0, 99), { selector: ({ x, y }) => x * 100 + y, minLength: 1, maxLength: 80 }), (points) => {
      const cells = new Cells({ width: 100, height: 100 });
      for (const { x, y } of points) cells.add(x, y, ORIGIN);
      const clusters = cells.clusters();
      const dots = points.map((one) => ({ ...one, width: 1, height: 1 }));

      expect(clusters.reduce((sum, cluster) => sum + cluster.pixelCount, 0)).toBe(points.length);
      const apart = dots.flatMap((a) =>
        dots.filter((b) => gap(a, b) <= 7 && !clusters.some(({ rect }) => contains(rect, a) && contains(rect, b))),
      );
      expect(apart).toEqual([]);
      expect(points).toEqual(expect.arrayContaining(clusters.flatMap(({ samples }) => samples.map(({ x, y }) => ({ x, y })))));
    }),
    SEEDED,
  );
});

test('a patch is found wherever it moved, and in whatever colour', async () => {
  await fc.assert(
    fc.property(strokes, point(-30, 30), fc.integer({ min: 0, max: 180 }), (rects, moved, level) => {
      const [match] = search(template(draw(rects, [0, 0, 0]), WORD), draw(rects, [level, 90, level], moved), ORIGIN, {
        x: 32,
        y: 32,
      });
      expect(match.offset).toEqual(moved);
      expect(match.score).toBeGreaterThan(0.99);
    }),
    SEEDED,
  );
});

test("ink that is a pixel aside keeps its shape, and gives the design's colour", async () => {
  await fc.assert(
    fc.property(strokes, point(-1, 1), fc.integer({ min: 0, max: 180 }), (rects, moved, level) => {
      const [page, design] = [draw(rects, [40, 40, 40]), draw(rects, [level, 60, 20], moved)];
      const shape = fitShapes(page, design, WORD, ORIGIN, 26);

      expect(shape.worst).toBeLessThan(0.05);
      expect(Math.hypot(shape.offset.x - moved.x, shape.offset.y - moved.y)).toBeLessThan(0.1);
      expect(fitInk(page, design, WORD, ORIGIN).inkDelta.map(Math.round)).toEqual([level - 40, 20, -20]);
    }),
    SEEDED,
  );
});

test('shrinking averages whole squares', () => {
  const image = paste(blank({ width: 4, height: 2 }, [0, 100, 200]), blank({ width: 1, height: 2 }, [100, 0, 0]), ORIGIN);

  expect([...shrink(image, 2).data]).toEqual([50, 50, 100, 255, 0, 100, 200, 255]);
});

test('metrics count what differs, and leave ignored pixels out of the total', () => {
  const design = blank({ width: 90, height: 90 });
  const page = paste(blank(design), blank({ width: 20, height: 10 }, [255, 0, 255]), { x: 60, y: 5 });

  expect(measure(page, design, [], 0.1).measures).toMatchObject({
    diffRatio: Number((200 / 8100).toFixed(6)),
    metrics: {
      diffPixels: 200,
      bounds: { x: 60, y: 5, width: 20, height: 10 },
      ssimChannels: { r: 1, b: 1 },
      heatGrid: [
        [0, 0, 0.222222],
        [0, 0, 0],
        [0, 0, 0],
      ],
    },
  });
  expect(measure(page, design, [], 0.1).measures.metrics.ssimChannels.g).toBeLessThan(0.96);
  expect(measure(page, design, [{ x: 60, y: 0, width: 10, height: 90 }], 0.1).measures.metrics).toMatchObject({
    diffPixels: 100,
    totalPixels: 7200,
  });
  expect(measure(crop(design, { ...ORIGIN, width: 90, height: 80 }), design, [], 0.1).measures.metrics.diffPixels).toBe(900);
});

test('any text is a colour or nothing, never an error', () => {
  expect(parseColour('oklch(0.546 0.245 262.881 / 0.5)')).toEqual({ rgb: [21, 93, 252], alpha: 0.5 });
  expect(['rgb(', 'rgb(#fff 1px)', 'rgb(1px solid red)', ''].map(parseColour)).toEqual([
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});

test('a drawing is found at twice its size, and not where it is absent', async () => {
  await fc.assert(
    fc.property(strokes, (rects) => {
      const doubled = rects.map(({ x, y, width, height }) => ({
        x: 2 * x - 65,
        y: 2 * y - 50,
        width: 2 * width,
        height: 2 * height,
      }));
      const page = draw(rects, [0, 0, 0]);

      expect(scaleIn(page, WORD, draw(doubled, [30, 60, 200]), ORIGIN)).toBeCloseTo(2, 1);
      expect(scaleIn(page, WORD, draw([], [0, 0, 0]), ORIGIN)).toBeUndefined();
    }),
    { ...SEEDED, numRuns: 6 },
  );
});

test('a translucent layer is read back from any picture under it, and another picture gives none', async () => {
  const level = fc.integer({ min: 0, max: 255 });
  const colour = fc.tuple(level, level, level);
  const tiles = fc.array(colour, { minLength: 64, maxLength: 64 });
  const mosaic = (colours: number[][]) =>
    colours.reduce(
      (image, one, at) => paste(image, blank({ width: 8, height: 8 }, one as Rgb), { x: (at % 8) * 8, y: (at >> 3) * 8 }),
      blank({ width: 64, height: 64 }),
    );
  const all = { ...ORIGIN, width: 64, height: 64 };
  await fc.assert(
    fc.property(tiles, tiles, colour, fc.integer({ min: 10, max: 80 }), (under, other, layer, percent) => {
      const alpha = percent / 100;
      const over = under.map((one) => one.map((value, c) => Math.round(value * (1 - alpha) + layer[c] * alpha)));
      const tint = fitTint(mosaic(under), mosaic(over), all, ORIGIN, [])!;
      expect(tint.kept).toBeCloseTo(1 - alpha, 2);
      tint.added.forEach((value, c) => expect(Math.abs(value - layer[c] * alpha)).toBeLessThan(1));
      expect(fitTint(mosaic(under), mosaic(other), all, ORIGIN, [])).toBeUndefined();
    }),
    SEEDED,
  );
});
