import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium } from '@playwright/test';
import { importSource } from './import-source.mjs';
import { root } from './setup.mjs';

/** Makes a scratch copy of examples/shop as a user would have it: served, with the package installed and designs in place. */
export async function copyExample() {
  const { installPacked } = await importSource('tests/support/packed.ts');
  const { serve } = await importSource('tests/support/server.ts');
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'design-match-demo-'));
  fs.cpSync(path.join(root, 'examples/shop'), folder, { recursive: true });
  fs.symlinkSync(await installPacked(), path.join(folder, 'node_modules'), 'junction');
  for (const [file, family] of fs
    .readFileSync(path.join(folder, 'site/fonts.css'), 'utf8')
    .matchAll(/(\w+)-latin-[\w-]+\.woff2/g)) {
    fs.cpSync(path.join(root, 'node_modules/@fontsource', family, 'files', file), path.join(folder, 'site/fonts', file));
  }
  const server = await serve(path.join(folder, 'site'));
  await drawDesigns(server.url, path.join(folder, 'designs'));
  return { folder, server };
}

/** Stands in for the designer's export. */
async function drawDesigns(url, designs) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH });
  const page = await browser.newPage();
  await page.goto(url);
  await page.addStyleTag({ path: path.join(root, 'examples/shop-as-designed.css') });
  await page.screenshot({ path: path.join(designs, 'home.png'), fullPage: true });
  await page.getByRole('banner').screenshot({ path: path.join(designs, 'banner.png') });
  await browser.close();
}
