import { expect, test } from '@playwright/test';
import { elementScale, pageScales, scaleInName } from '../../../src/capture/framing.js';

test('a scale is read from the name', () => {
  expect(
    ['home@2x.png', 'Home@1.5X.PNG', 'a@0,5x.jpg', 'https://host/a@3x.png?v=1', 'me@2xl/home.png', 'home.png'].map(scaleInName),
  ).toEqual([2, 1.5, 0.5, 3, undefined, undefined]);
});

test("the likeliest scale of a page's design comes first", () => {
  expect([1280, 2560, 1440, 2880, 750, 1170].map((width) => pageScales(width, 1280)[0])).toEqual([1, 2, 1, 2, 2, 3]);
  expect(pageScales(1920, 1280).slice(0, 2)).toEqual([1, 1.5]);
  expect(pageScales(1108, 1440)).toContain(1108 / 1440);
});

test('an element of the wrong size is not taken for another scale', () => {
  const scaleOf = (width: number, height: number) => elementScale({ width, height }, { width: 200, height: 100 }, [0, 0, 0, 0]);

  expect([scaleOf(200, 100), scaleOf(400, 216), scaleOf(300, 150), scaleOf(300, 100), scaleOf(260, 130)]).toEqual([
    1, 2, 1.5, 1, 1,
  ]);
});
