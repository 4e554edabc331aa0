import { expect, test } from '@playwright/test';
import { matching } from '../../../src/look/index.js';
import type { Finding, Look } from '../../../src/look/types.js';
import { blank, paste } from '../../../src/pixels/raster.js';
import type { Fix } from '../../../src/trial/kept.js';
import { withoutCoverUps } from '../../../src/trial/prune.js';
import type { Workbench } from '../../../src/trial/workbench.js';

const square = (y: number) => ({ x: 10, y, width: 10, height: 10 });
const draw = (y: number) => paste(blank({ width: 40, height: 200 }), blank(square(y), [0, 0, 0]), square(y));
const lookAt = (y: number, findings: Finding[]): Look => ({
  ...matching({ page: draw(y), design: draw(40), ignored: [], lossy: false, exact: true }),
  findings,
});
const step = { type: 'step', node: 1, rect: square(10) } as Finding;
const leftAt = (y: number) => ({ type: 'missing', node: 2, rect: square(y) }) as Finding;

for (const [name, movedTo, leftoverAt, kept] of [
  ['is withdrawn where it leaves a difference beside it and as many wrong pixels', 25, 40, false],
  ['stands where fewer pixels are wrong', 38, 40, true],
  ['stands where what is left lies elsewhere', 25, 150, true],
] as const) {
  test(`a patch that closes a step ${name}`, async () => {
    const calls: unknown[] = [];
    const bench = { inPage: { call: (...args: unknown[]) => calls.push(args) } } as unknown as Workbench;
    const start = lookAt(10, [step]);
    const fixes = [{ key: 7, aim: step } as Fix];
    const final = lookAt(movedTo, [leftAt(leftoverAt)]);
    const result = await withoutCoverUps(bench, start, { fixes, final, explanations: new Map(), outOfTime: false });

    expect(result.fixes).toEqual(kept ? fixes : []);
    expect(result.final).toBe(kept ? final : start);
    expect(calls).toEqual(kept ? [] : [['lift', 7]]);
  });
}
