import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import { filesIn } from './files-in.js';
import { runOrThrow } from './process.js';

export const checkout = path.dirname(createRequire(import.meta.url).resolve('playwright-design-match/package.json'));

const readJson = (file: string) => JSON.parse(fs.readFileSync(path.join(checkout, file), 'utf8'));
const installedVersion = (name: string): string => readJson(`node_modules/${name}/package.json`).version;

/** What a consumer installs beside the package. CI sets TEST_PLAYWRIGHT_VERSION to try the oldest release that we support. */
export const companions = [
  `@playwright/test@${process.env.TEST_PLAYWRIGHT_VERSION ?? installedVersion('@playwright/test')}`,
  `@types/node@${installedVersion('@types/node')}`,
];

export const NPM_INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];

/**
 * Packs the current build and installs it outside the checkout, and gives that node_modules folder.
 * Workers and later runs share the install until a packed file changes.
 */
export async function installPacked(): Promise<string> {
  if (!fs.existsSync(path.join(checkout, 'dist'))) throw new Error('There is no dist/ to pack. Run `npm run build` first.');
  const manifest = readJson('package.json');
  const files = [
    'README.md',
    'LICENSE',
    ...manifest.files.flatMap((name: string) => filesIn(path.join(checkout, name)).map((file) => path.join(name, file))),
  ];
  const stamp = digest(['package.json', ...files.sort()].map((file) => fs.readFileSync(path.join(checkout, file))));
  const home = path.join(os.tmpdir(), `design-match-packed-${digest([checkout, ...companions])}`);
  const stampFile = path.join(home, 'node_modules', '.stamp');

  fs.mkdirSync(home, { recursive: true });
  const release = await lockfile.lock(home, { stale: 30_000, retries: { retries: 1200, factor: 1, minTimeout: 250 } });
  try {
    if (!fs.existsSync(stampFile) || fs.readFileSync(stampFile, 'utf8') !== stamp) {
      const tarball = await pack(home, manifest, files, stamp);
      fs.writeFileSync(path.join(home, 'package.json'), '{ "private": true }');
      await runOrThrow('npm', [...NPM_INSTALL, tarball, ...companions], { cwd: home });
      fs.rmSync(tarball);
      fs.writeFileSync(stampFile, stamp);
    }
  } finally {
    await release();
  }
  return path.join(home, 'node_modules');
}

// Packs a copy without scripts: npm 10 runs `prepare` even under --ignore-scripts, which would rebuild dist/ under other workers.
async function pack(home: string, manifest: object, files: string[], stamp: string): Promise<string> {
  const copy = path.join(home, 'copy');
  fs.rmSync(copy, { recursive: true, force: true });
  for (const file of files) fs.cpSync(path.join(checkout, file), path.join(copy, file));
  fs.writeFileSync(path.join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const packed = (await runOrThrow('npm', ['pack', '--silent'], { cwd: copy })).trim();
  // Under an unchanged file name, npm would keep the copy that it installed before.
  const tarball = path.join(home, `${stamp}.tgz`);
  fs.renameSync(path.join(copy, packed), tarball);
  return tarball;
}

function digest(parts: (string | Buffer)[]): string {
  return parts
    .reduce((hash, part) => hash.update(part), createHash('sha256'))
    .digest('hex')
    .slice(0, 12);
}
