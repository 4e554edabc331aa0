import { defineConfig } from '@playwright/test';

export default defineConfig({
  timeout: 300_000,
  workers: 1,
  outputDir: '../../test-results/bench',
  reporter: './output-reporter.mjs',
  use: { viewport: { width: 1280, height: 800 }, launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
});
