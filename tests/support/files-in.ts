import fs from 'node:fs';
import path from 'node:path';

/** Every file under a folder, hidden ones too, sorted and with forward slashes. */
export const filesIn = (folder: string) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'))
    .sort();
