import fs from 'node:fs';
import path from 'node:path';

/** In the order in which Playwright looks for them. */
const CONFIG_NAMES = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((extension) => `playwright.config.${extension}`);

export function configIn(folder: string): string | undefined {
  return CONFIG_NAMES.map((name) => path.join(folder, name)).find((file) => fs.existsSync(file));
}
