import { expect, test } from '@playwright/test';
import { LayoutModel } from '../../../src/fixes/layout/model.js';
import type { FindingOf, Look } from '../../../src/look/types.js';

test('a movement that only takes content from its right place is told from one that mends something too', () => {
  const y = [0, 12, 0.1, 12].map((offset, at) => ({ offset, position: at * 40, gauge: { axis: 'y', kind: 'box' } }));
  const look = { chains: { x: [], y }, limits: { level: 'export', position: 1.45 } } as unknown as Look;
  const model = new LayoutModel(look, { after: y[2] } as FindingOf<'step'>);

  expect(model.movesOnlyPlaced(Float32Array.of(0, 0, -12, 0))).toBe(true);
  expect(model.movesOnlyPlaced(Float32Array.of(0, 12, 12, 12))).toBe(false);
  expect(model.movesOnlyPlaced(Float32Array.of(0, 0, 1, 0))).toBe(false);
});
