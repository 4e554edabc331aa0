import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  testMatch: '**/*.test.ts',
  timeout: 120_000,
  fullyParallel: true,
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: process.env.CI ? 'dot' : 'list',
  use: { launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
  projects: ['unit', 'browser', 'projects'].map((name) => ({ name, testDir: `tests/${name}` })),
});
