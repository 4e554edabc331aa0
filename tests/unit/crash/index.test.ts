import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { writeCrashReport } from '../../../src/crash/index.js';
import { expect, test } from '../auth/with-env.js';

const fileIn = (sentence: string) => /A report is in (.*); nothing was sent/.exec(sentence)![1]!;

test('writes a private report without secrets or the home path', async ({ env }) => {
  env.SHOP_API_KEY = 'plain-looking-value';
  const cause = new Error('GET https://example.test/a?sig=signature with plain-looking-value');
  const error = Object.assign(new TypeError(`cannot read ${path.join(os.homedir(), 'shop')}`, { cause }), { body: 'private' });
  const file = fileIn(await writeCrashReport(error, 'check'));
  const report = fs.readFileSync(file, 'utf8');
  expect(report).toMatch(/Where: check\nplaywright-design-match \d/);
  expect(report).toContain(`TypeError: cannot read ${path.join('~', 'shop')}`);
  expect(report).toContain('GET https://example.test/a?sig=… with [redacted]');
  for (const secret of [os.homedir(), 'signature', 'private']) expect(report).not.toContain(secret);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
});

test('keeps one file per fault, and twenty in all', async () => {
  const file = fileIn(await writeCrashReport('same', 'check'));
  expect(fileIn(await writeCrashReport('same', 'check'))).toBe(file);
  for (let i = 0; i < 25; i++) expect(fs.existsSync(fileIn(await writeCrashReport(`fault ${i}`, 'check')))).toBe(true);
  expect(fs.readdirSync(path.dirname(file))).toHaveLength(20);
});

test('says so where the report cannot be saved', async ({ env, makeFolder }) => {
  env.DESIGN_MATCH_STATE_DIR = path.join(makeFolder({ file: '' }), 'file');
  expect(await writeCrashReport(new Error('x'), 'check')).toContain('could not be saved');
});
