import { expect, test } from '@playwright/test';
import { optionsSchema, parseInput } from '../../../src/model/options.js';
import { redactUrls } from '../../../src/model/redact.js';

test('a wrong option is named, with its value or a likely spelling', () => {
  const parse = (options: object) => () => parseInput(optionsSchema, options, 'option');

  expect(parse({ fullpage: true })).toThrow('Unknown option "fullpage". Did you mean "fullPage"?');
  expect(parse({ tolerance: { color: 3 } })).toThrow('Unknown option "tolerance.color". Did you mean "colour"?');
  expect(parse({ threshold: 20 })).toThrow(/Invalid option "threshold": got 20\. .*<=1/);
  expect(parse({ mask: ['.clock'] })).toThrow('Invalid option "mask.0": got ".clock". expected a Locator');
});

test('URLs lose their credentials, query values and fragments', () => {
  expect(redactUrls('GET https://me:pw@host/a?key=s3cret&t0ken#access_token=x failed')).toBe('GET https://host/a?key=…&… failed');
  expect(redactUrls('http://host/#/orders?session=s3cret')).toBe('http://host/#/orders?session=…');
});
