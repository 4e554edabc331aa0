import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

/** Imports one of our TypeScript modules, given from the root of the checkout, into a script. */
export async function importSource(file) {
  const root = path.join(import.meta.dirname, '..');
  // Inside the package, where its dependencies and its # imports resolve, in a folder that git ignores.
  const scratch = path.join(root, 'test-results');
  fs.mkdirSync(scratch, { recursive: true });
  const folder = fs.mkdtempSync(path.join(scratch, 'import-'));
  const outfile = path.join(folder, 'module.mjs');
  try {
    await build({
      entryPoints: [path.join(root, file)],
      outfile,
      bundle: true,
      packages: 'external',
      platform: 'node',
      format: 'esm',
    });
    return await import(pathToFileURL(outfile).href);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
