import fs from 'node:fs/promises';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import type { TestInfo } from '@playwright/test';
import type { Outcome } from '../src/model/outcome.js';
import {
  mapImages,
  RECORD_ATTACHMENT,
  relativePath,
  toRecord,
  type AttachedRecord,
  type ImageName,
} from '../src/report/record.js';

const prefixesByTest = new WeakMap<TestInfo, Set<string>>();

/** Hands a check to the reporter, and its images to Playwright's own report too. */
export async function attachOutcome(testInfo: TestInfo, outcome: Outcome, { negated = false } = {}): Promise<void> {
  const { configFile, rootDir } = testInfo.config;
  const configDir = configFile ? path.dirname(configFile) : rootDir;
  const prefix = outcome.images && uniquePrefix(testInfo, outcome.result.design);
  const mismatch = outcome.result.status === 'diff' && !negated;
  // Playwright pairs these suffixes into its slider, which it heads "Image mismatch". An underscore hides an attachment.
  const nameOf = (image: ImageName): string => `${mismatch && image !== 'patched' ? '' : '_'}${prefix}-${image}.png`;

  const record: AttachedRecord = {
    ...toRecord(outcome, configDir, negated),
    testFile: relativePath(outcome.repoRoot, testInfo.file),
    testRoot: relativePath(configDir, rootDir),
    images: mapImages<Buffer, string>(outcome.images ?? {}, (_, image) => nameOf(image)),
  };
  for (const [image, name] of Object.entries(record.images))
    await attachImage(testInfo, name, outcome.images?.[image as ImageName]);
  await testInfo.attach(RECORD_ATTACHMENT, { body: gzipSync(JSON.stringify(record)), contentType: 'application/gzip' });
}

function uniquePrefix(testInfo: TestInfo, design: string): string {
  const taken = prefixesByTest.get(testInfo) ?? new Set();
  const name = design.replace(/[?#].*|^.*[\\/]/g, '').replace(/\.\w+$/, '');
  const base =
    name
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 40) || 'design';
  let prefix = base;
  for (let count = 2; taken.has(prefix); count++) prefix = `${base}-${count}`;
  prefixesByTest.set(testInfo, taken.add(prefix));
  return prefix;
}

/** The runner holds a body in memory to the end of the run, so images go as files unless it is set to delete those. */
async function attachImage(testInfo: TestInfo, name: string, body: Buffer | undefined): Promise<void> {
  if (!body || testInfo.config.preserveOutput !== 'always') return testInfo.attach(name, { body, contentType: 'image/png' });
  const file = testInfo.outputPath(name);
  await fs.writeFile(file, body);
  await testInfo.attach(name, { path: file, contentType: 'image/png' });
  await fs.rm(file);
}
