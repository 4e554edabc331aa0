import fs from 'node:fs/promises';
import path from 'node:path';
import { DesignMatchError, messageOf } from '../model/errors.js';
import { redactUrls } from '../model/redact.js';
import { didYouMean } from '../model/suggest.js';

export const MAX_BYTES = 100 * 1024 * 1024;

export function tooLarge(name: string): DesignMatchError {
  return new DesignMatchError(`${name} is larger than the limit of 100 MB. Export it at a smaller scale, or as JPEG.`);
}

export async function readDesignFile(file: string, name: string): Promise<Buffer> {
  const stats = await fs.stat(file).catch(() => undefined);
  if (!stats?.isFile()) {
    const siblings = await fs.readdir(path.dirname(file)).catch(() => []);
    const hint = didYouMean(path.basename(file), siblings) || ' Export the design and save it there.';
    throw new DesignMatchError(`The design ${name} does not exist.${hint}`);
  }
  if (stats.size > MAX_BYTES) throw tooLarge(`The design ${name}`);
  return fs.readFile(file);
}

export async function downloadDesign(url: string, timeoutMs: number, get: typeof fetch = fetch): Promise<Buffer> {
  const name = `The design ${redactUrls(url)}`;
  const signal = AbortSignal.timeout(Math.ceil(timeoutMs));
  try {
    const response = await get(url, { signal });
    if (!response.ok)
      throw new DesignMatchError(`${name} answered HTTP ${response.status}. Check the link; export links expire.`);
    if (Number(response.headers.get('content-length')) > MAX_BYTES) throw tooLarge(name);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      if ((size += chunk.length) > MAX_BYTES) throw tooLarge(name);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof DesignMatchError) throw error;
    const cause = error instanceof Error && error.cause ? error.cause : error;
    const reason = signal.aborted
      ? `did not arrive within ${Math.round(timeoutMs)} ms`
      : `could not be fetched: ${messageOf(cause)}`;
    throw new DesignMatchError(`${name} ${reason}. Check the link, raise \`timeout\`, or save the file under designs/.`);
  }
}
