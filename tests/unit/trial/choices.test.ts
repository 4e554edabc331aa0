import { expect, test } from '@playwright/test';
import { matching } from '../../../src/look/index.js';
import type { Finding, Look } from '../../../src/look/types.js';
import type { PageNode } from '../../../src/model/snapshot.js';
import { blank } from '../../../src/pixels/raster.js';
import { agenda } from '../../../src/trial/agenda.js';
import { attemptOf } from '../../../src/trial/gain.js';

const rect = { x: 0, y: 0, width: 40, height: 40 };
const nodes = ['main', 'a', 'a', 'a'].map((name, id): PageNode => ({ id, parent: -1, name, rect, visible: rect }));
const lookWith = (findings: Finding[], mismatch = 0): Look => ({
  ...matching(
    { page: blank(rect), design: blank(rect), ignored: [], lossy: false, exact: true },
    { nodes, lines: [], fonts: [] },
  ),
  findings,
  mismatch,
});
const stepAt = (node: number, step: number) =>
  ({ type: 'step', axis: 'x', node, step, rect, weight: 0, after: { node, rect, gauge: { axis: 'x', kind: 'box' } } }) as Finding;

test('sideways steps that recur go first, unless they follow a much larger one', () => {
  const firstOf = (lead: number) => agenda(lookWith([stepAt(0, lead), ...[1, 2, 3].map((node) => stepAt(node, 3))]))[0].node;

  expect(firstOf(-6)).toBe(1);
  expect(firstOf(-16)).toBe(0);
});

test('closing a step is not blamed for a fill that was wrong before, but is for one that was right', () => {
  const step = stepAt(0, 8);
  const stray = { type: 'shape', node: 1, rect, weight: 200 } as Finding;
  const fillOf = (node: number) => ({ type: 'colour', part: 'fill', node, rect, weight: 1300 }) as Finding;
  const before = lookWith([step, stray], 500);
  const after = lookWith([fillOf(1)], 1300);
  const repainted = { ...after, nodes: new Map(after.nodes).set(1, { ...nodes[1], fill: 'rgb(0, 0, 0)' }) };

  expect(attemptOf([], before, after, 3, step)?.left).toBe(0);
  expect(attemptOf([], before, repainted, 3, step)).toBeUndefined();
});
