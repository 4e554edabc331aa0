import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { loadSidecar, sha256, SIDECAR_SUFFIX } from './sidecar.js';

/** Where a frame that only a link asked for is kept. Hidden, so that it does not become a page of the designs folder. */
export function cachePath(designsDir: string, fileKey: string, nodeId: string): string {
  return path.resolve(designsDir, '.figma', `${fileKey}-${nodeId.replace(/\W/g, '-')}.png`);
}

/** The named exports of one Figma file, by node id. They are known by their sidecars, so users may rename and move them. */
export async function findExports(designsDir: string, fileKey: string): Promise<Map<string, string>> {
  const exports = new Map<string, string>();
  const sidecars = await Array.fromAsync(fs.glob(`**/*${SIDECAR_SUFFIX}`, { cwd: designsDir }));
  for (const name of sidecars.sort()) {
    const image = path.resolve(designsDir, name.slice(0, -SIDECAR_SUFFIX.length));
    // A broken sidecar is reported where its own image is used.
    const source = (await loadSidecar(image).catch(() => undefined))?.source;
    if (source?.fileKey === fileKey && existsSync(image) && !exports.has(source.nodeId)) exports.set(source.nodeId, image);
  }
  return exports;
}

/** Whether writing this frame there loses nothing: the place is empty, or holds our own untouched export of the same frame. */
export async function mayReplace(file: string, fileKey: string, nodeId: string): Promise<boolean> {
  if (!existsSync(file)) return true;
  const sidecar = await loadSidecar(file).catch(() => undefined);
  if (sidecar?.source.fileKey !== fileKey || sidecar.source.nodeId !== nodeId) return false;
  return sidecar.image.sha256 === sha256(await fs.readFile(file));
}

/** "Home / Mobile" becomes "home-mobile". Letters of any script stay, and nothing that could leave the folder does. */
export function slug(name: string): string {
  const words = name
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['frame'];
  // At four bytes a letter, this leaves room for the suffixes within a file name's 255 bytes.
  return Array.from(words.join('-')).slice(0, 50).join('').replace(/-$/, '');
}
