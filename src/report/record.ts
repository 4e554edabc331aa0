import fs from 'node:fs';
import path from 'node:path';
import type { CheckImages, Outcome } from '../model/outcome.js';

/** The hidden attachment that carries a check, as gzipped JSON, from a worker to the reporter. */
export const RECORD_ATTACHMENT = '_design-match';

export type ImageName = keyof CheckImages;
export type Images<T> = Partial<Record<ImageName, T>>;

/** All that a report needs of an outcome, besides its images. It holds no absolute path, so it can change machines. */
export interface CheckRecord extends Omit<Outcome, 'images'> {
  /** Relative to the config's folder. */
  repoRoot: string;
  /** From the root of the git repository to `repoRoot`. */
  gitPrefix: string;
  negated: boolean;
}

export interface AttachedRecord extends CheckRecord {
  /** Relative to `repoRoot`. */
  testFile: string;
  /** From the config's folder to Playwright's `rootDir`. */
  testRoot: string;
  /** Attachment names, since paths do not survive `merge-reports`. */
  images: Images<string>;
}

export function toRecord({ images, repoRoot, ...outcome }: Outcome, configDir: string, negated = false): CheckRecord {
  const prefix = outcome.result.patches.length ? gitPrefix(repoRoot) : '';
  return { ...outcome, repoRoot: relativePath(configDir, repoRoot) || '.', gitPrefix: prefix, negated };
}

export function relativePath(from: string, to: string): string {
  return path.relative(from, to).split(path.sep).join('/');
}

export function mapImages<T, U>(images: Images<T>, convert: (image: T, name: ImageName) => U): Images<U> {
  const present = Object.entries(images).filter(([, image]) => image !== undefined);
  return Object.fromEntries(present.map(([name, image]) => [name, convert(image, name as ImageName)]));
}

function gitPrefix(repoRoot: string): string {
  const start = fs.realpathSync(repoRoot);
  for (let folder = start; ; folder = path.dirname(folder)) {
    if (fs.existsSync(path.join(folder, '.git'))) return relativePath(folder, start);
    if (folder === path.dirname(folder)) return '';
  }
}
