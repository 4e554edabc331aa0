import { cropWindows, outlinesIn } from '../../../reporter/ui/boxes.js';
import { contains } from '../../../src/model/geometry.js';
import { expect, test } from '../../support/index.js';
import { regionOf } from '../../support/outcomes.js';

const box = (x: number, y: number, width = 100) => ({ x, y, width, height: 20 });

test('elements that share a cause are outlined one by one, and the crops follow the first', () => {
  const elements = [box(0, 100), box(900, 100)].map((element) => ({ ...element, selector: 'h3' }));
  const region = regionOf({ ...box(0, 100, 1000), designBox: box(0, 112, 1000), elements });
  expect(outlinesIn('expected', region)).toEqual([box(0, 112), box(900, 112)]);
  const [design, page] = cropWindows(['expected', 'actual'], region);
  expect(contains(page, box(0, 100))).toBe(true);
  expect(page.width).toBeLessThan(200);
  expect(design).toEqual({ ...page, y: page.y + 12 });
});

test('the crops of a small shift share one window, and those of a large one do not', () => {
  const windows = (y: number) =>
    cropWindows(['expected', 'actual'], regionOf({ kind: 'spacing', ...box(0, 100), designBox: box(0, y) }));
  expect(windows(108)[0]).toEqual(windows(108)[1]);
  expect(windows(900)[0].y - windows(900)[1].y).toBe(800);
});
