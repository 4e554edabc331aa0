import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { DesignMatchError } from '../model/errors.js';
import { didYouMean } from '../model/suggest.js';
import type { Workspace } from './workspace.js';

const KEPT_PER_LABEL = 5;

/** A label is a folder of PNG files, each named by a rising number and by the viewport: `000007-1280x720.png`. */
const STORE = '.design-match/captures-v1';
const FILE_NAME = /^(\d+)-(\d+)x(\d+)\.png$/;
/** Lower case only, since many file systems would take `Home` and `home` for one folder. */
const LABEL = /^[a-z0-9][a-z0-9._-]{0,79}$/;

export interface Capture {
  /** Absolute. */
  file: string;
  serial: number;
  viewport: { width: number; height: number };
  takenAt: string;
  bytes: number;
}

/** A readable label that differs wherever the URL or anything in `variant` does. */
export function defaultLabel(url: string, variant: unknown): string {
  const route = new URL(url).pathname
    .toLowerCase()
    .slice(-50)
    .match(/[a-z0-9]+/g) ?? ['home'];
  const hash = createHash('sha256').update(JSON.stringify([url, variant]));
  return [...route, hash.digest('hex').slice(0, 6)].join('-');
}

/** A label's captures, newest first. */
export function capturesOf(workspace: Workspace, label: string): Capture[] {
  const folder = folderOf(workspace, label);
  return namesIn(folder)
    .flatMap((name) => {
      const [, serial, width, height] = FILE_NAME.exec(name)?.map(Number) ?? [];
      const file = path.join(folder, name);
      const stats = fs.lstatSync(file, { throwIfNoEntry: false });
      if (!serial || !stats?.isFile()) return [];
      return { file, serial, viewport: { width, height }, takenAt: stats.mtime.toISOString(), bytes: stats.size };
    })
    .sort((a, b) => b.serial - a.serial);
}

export async function storeCapture(
  workspace: Workspace,
  label: string,
  png: Buffer,
  viewport: Capture['viewport'],
): Promise<void> {
  const folder = folderOf(workspace, label);
  const earlier = capturesOf(workspace, label);
  fs.mkdirSync(folder, { recursive: true });
  // Captures of signed-in pages must not be committed, also where `init` was never run.
  fs.writeFileSync(workspace.path(`${STORE}/.gitignore`), '*\n');
  const serial = String((earlier[0]?.serial ?? 0) + 1).padStart(6, '0');
  await writeFileAtomic(workspace.path(`${serial}-${viewport.width}x${viewport.height}.png`, folder), png);
  for (const { file } of earlier.slice(KEPT_PER_LABEL - 1)) fs.rmSync(file, { force: true });
}

export function listCaptures(workspace: Workspace): { label: string; captures: Capture[] }[] {
  return namesIn(workspace.path(STORE))
    .filter((name) => LABEL.test(name))
    .map((label) => ({ label, captures: capturesOf(workspace, label) }))
    .filter(({ captures }) => captures.length);
}

/** Deletes a label's captures, or all for `*`, and gives their number. */
export function forgetCaptures(workspace: Workspace, label: string): number {
  const all = listCaptures(workspace);
  const chosen = all.filter((entry) => label === '*' || entry.label === label);
  if (!chosen.length && label !== '*') {
    const labels = all.map((entry) => entry.label);
    throw new DesignMatchError(`No captures have the label "${label}".${didYouMean(label, labels) || ' List them first.'}`);
  }
  const files = chosen.flatMap(({ captures }) => captures.map(({ file }) => file));
  for (const file of files) fs.rmSync(file, { force: true });
  for (const entry of chosen) {
    const folder = folderOf(workspace, entry.label);
    if (!namesIn(folder).length) fs.rmSync(folder, { recursive: true });
  }
  return files.length;
}

export function describeLabel(label: string, captures: Capture[]): string {
  const [{ viewport, takenAt }] = captures;
  const kilobytes = Math.ceil(captures.reduce((sum, { bytes }) => sum + bytes, 0) / 1000);
  return `${label}: ${captures.length} kept, ${kilobytes} kB, the last at ${viewport.width}×${viewport.height} on ${takenAt}`;
}

function folderOf(workspace: Workspace, label: string): string {
  if (LABEL.test(label)) return workspace.path(`${STORE}/${label}`);
  throw new DesignMatchError(`Invalid label "${label}". Use up to 80 lower-case letters, digits, dots, dashes and underscores.`);
}

function namesIn(folder: string): string[] {
  return fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(folder).sort() : [];
}
