import { expect, test } from '@playwright/test';
import * as fc from 'fast-check';
import { formatLike, parseStoredColour, rgbDistance } from '../../../src/source/css/colours.js';
import { collapseBox, expand } from '../../../src/source/css/shorthands.js';
import { roundNumbers } from '../../../src/source/drafts/round-numbers.js';
import { tagsOf } from '../../../src/source/markup/tags.js';
import { SourceFile } from '../../../src/source/repo/source-file.js';

const check = <T>(arbitrary: fc.Arbitrary<T>, holds: (value: T) => void) => fc.assert(fc.property(arbitrary, holds), { seed: 3 });

test('a collapsed box expands to the sides that it was made from', async () => {
  await check(fc.array(fc.constantFrom('0', '1px', 'auto'), { minLength: 4, maxLength: 4 }), (sides) => {
    expect([...expand('margin', collapseBox(sides).join(' ')).values()]).toEqual(sides);
  });
});

test('a colour survives every notation', async () => {
  const level = fc.nat(255);
  const sample = fc.constantFrom('#000', 'rgb(0 0 0)', 'hsl(0, 0%, 0%)', 'oklch(50% 0 0)', '0, 0, 0', '0 0% 0%');
  await check(fc.record({ r: level, g: level, b: level, like: sample }), ({ like, ...channels }) => {
    const colour = { ...channels, alpha: 1 };
    expect(rgbDistance(parseStoredColour(formatLike(colour, like))!, colour)).toBeLessThan(1);
  });
});

test('rounding always gives a number, and none beyond the slack', async () => {
  await check(
    fc.tuple(fc.integer({ min: -9999, max: 99_999 }), fc.integer({ min: 2, max: 400 }), fc.constantFrom(1, 16)),
    ([hundredths, room, perUnit]) => {
      const misses = roundNumbers(hundredths / 100 / perUnit, room / 100, perUnit, perUnit > 1 ? 'fraction' : 'whole').map(
        ({ amount }) => Math.abs(amount * perUnit * 100 - hundredths),
      );
      expect(misses.length).toBeGreaterThan(0);
      expect(Math.max(...misses)).toBeLessThanOrEqual(room + 1e-6);
    },
  );
});

test('in any text, an attribute is read from where it stands', async () => {
  const piece = fc.constantFrom(
    '<a',
    '<B.c ',
    '>',
    '/>',
    '</a>',
    ' x=',
    '"',
    "'",
    '{',
    '}',
    '{{',
    '}}',
    '{%',
    '%}',
    'y',
    '\r\n',
    '<!--',
    '-->',
  );
  await check(
    fc.tuple(fc.string({ unit: piece, maxLength: 40, size: 'max' }), fc.constantFrom('a.html', 'a.jsx')),
    ([text, name]) => {
      const attributes = tagsOf(SourceFile.of(name, text)).flatMap((tag) => tag.attributes);
      expect(attributes.map(({ value, valueStart }) => text.slice(valueStart, valueStart + value.length))).toEqual(
        attributes.map(({ value }) => value),
      );
    },
  );
});
