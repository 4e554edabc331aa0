import path from 'node:path';
import { defineConfig } from '@playwright/test';

export default defineConfig({
  outputDir: path.join(JSON.parse(process.env.BENCH ?? '{ "scratch": "" }').scratch, 'test-results'),
  fullyParallel: true,
  workers: 2,
  reporter: './timed-reporter.mjs',
});
