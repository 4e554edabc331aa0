import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { withLock } from '../auth/lock.js';
import { DesignMatchError, messageOf } from '../model/errors.js';
import { connect, type ConnectionOptions } from './api.js';
import { fetchFrames } from './frames.js';
import { parseFigmaLink } from './link.js';
import { cachePath, findExports } from './store.js';

/** The path of the linked frame's image. Figma is asked only where there is none, and then by one worker. */
export async function resolveFigmaLink(text: string, options: ConnectionOptions & { designsDir: string }): Promise<string> {
  const link = parseFigmaLink(text);
  const { fileKey, nodeId } = link;
  if (!nodeId) throw notOneFrame('a whole file');
  const exported = (await findExports(options.designsDir, fileKey)).get(nodeId);
  const file = exported ?? cachePath(options.designsDir, fileKey, nodeId);
  if (existsSync(file)) return file;

  const connection = connect(options);
  await fs.mkdir(path.dirname(file), { recursive: true }).catch((error: unknown) => {
    throw new DesignMatchError(`Cannot keep the Figma frame: ${messageOf(error)}. Export it beforehand, and commit it.`);
  });
  return withLock(file, connection.deadline, async () => {
    if (existsSync(file)) return file;
    const [frame] = await fetchFrames(link, connection);
    if (frame?.node.id !== nodeId) throw notOneFrame('a page or a section');
    const { saveFrames } = await import('./render.js');
    const [failure] = (await saveFrames([{ frame, file }], 1, connection)).failures;
    if (failure) throw new DesignMatchError(failure);
    return file;
  });
}

function notOneFrame(what: string): DesignMatchError {
  return new DesignMatchError(`The Figma link leads to ${what}. Select one frame and choose "Copy link to selection".`);
}
