import { expect, test } from '@playwright/test';
import { steadyWidths } from '../../../src/engine/widths.js';

test('the cascade is known to hold only between the nearest breakpoints', () => {
  const breakpoints = ['@media (min-width: 576px)', '@media (width >= 48rem)', '@media (max-width: 1199.98px)'];

  expect(steadyWidths(breakpoints, 1000)).toEqual({ minWidth: 769, maxWidth: 1199 });
  expect(steadyWidths(breakpoints, 768)).toEqual({ minWidth: 768, maxWidth: 768 });
  expect(steadyWidths([], 390)).toEqual({ minWidth: 0, maxWidth: 99_999 });
  expect(steadyWidths(['@container (min-width: 300px)'], 390)).toEqual({ minWidth: 390, maxWidth: 390 });
});
