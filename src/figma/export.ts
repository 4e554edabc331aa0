import path from 'node:path';
import { DesignMatchError } from '../model/errors.js';
import { connect, type ConnectionOptions } from './api.js';
import { fetchFrames, type Frame } from './frames.js';
import { parseFigmaLink } from './link.js';
import type { FigmaExport, Target } from './render.js';
import { findExports, mayReplace, slug } from './store.js';

export interface ExportOptions extends ConnectionOptions {
  designsDir: string;
  /** Image pixels per CSS px. Defaults to 1. */
  scale?: number;
  /** The file's name in `designsDir`, where the link leads to one frame. */
  name?: string;
  /** Also replaces files that are not our own exports. */
  force?: boolean;
}

/** All ids go into one URL and one render job, both of which Figma limits. */
const MAX_FRAMES = 200;

/** Exports the linked frame, or the frames of the linked section, page or file. */
export async function exportFigma(text: string, options: ExportOptions): Promise<FigmaExport> {
  const { designsDir, scale = 1, name, force } = options;
  const link = parseFigmaLink(text);
  if (!(scale >= 0.01 && scale <= 4)) throw new DesignMatchError(`Figma renders at scales from 0.01 to 4, not ${scale}.`);
  const named = name === undefined ? undefined : fileNamed(designsDir, name);

  const connection = connect(options);
  const frames = await fetchFrames(link, connection);
  if (frames.length > (named ? 1 : MAX_FRAMES)) {
    const limit = named ? 'a name fits only one' : `one export takes ${MAX_FRAMES}`;
    throw new DesignMatchError(`The link leads to ${frames.length} frames, but ${limit}. Link to a frame or a smaller section.`);
  }

  const targets: Target[] = [];
  const refused: string[] = [];
  const planned = named ? frames.map((frame) => ({ frame, file: named })) : await chooseFiles(frames, designsDir, link.fileKey);
  for (const { frame, file } of planned) {
    if (force || (await mayReplace(file, frame.fileKey, frame.node.id))) targets.push({ frame, file });
    else refused.push(`"${frame.node.name}" was not exported: ${file} holds another image. Move it, or replace it with --force.`);
  }
  const { saveFrames } = await import('./render.js');
  const saved = await saveFrames(targets, scale, connection);
  return { ...saved, failures: [...refused, ...saved.failures] };
}

function fileNamed(designsDir: string, name: string): string {
  const file = path.resolve(designsDir, `${name.replace(/\.png$/i, '')}.png`);
  if (name && file.startsWith(path.resolve(designsDir) + path.sep)) return file;
  throw new DesignMatchError(`The name "${name}" is not a file inside ${designsDir}. Use one such as "home" or "blog/post".`);
}

/** A frame keeps the file of its earlier export, whatever either is called now. Namesakes are told apart by their ids. */
async function chooseFiles(frames: Frame[], designsDir: string, fileKey: string): Promise<Target[]> {
  const earlier = await findExports(designsDir, fileKey);
  const taken = new Set(earlier.values());
  return frames.map((frame) => {
    const { id, name } = frame.node;
    const plain = path.resolve(designsDir, `${slug(name)}.png`);
    const file = earlier.get(id) ?? (taken.has(plain) ? path.resolve(designsDir, `${slug(id)}-${slug(name)}.png`) : plain);
    taken.add(file);
    return { frame, file };
  });
}
