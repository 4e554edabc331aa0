import { createHash } from 'node:crypto';

/** A name that depends on the content alone, so that runs and shards agree on it. */
export function contentId(content: string | Buffer, length = 12): string {
  return createHash('sha1').update(content).digest('hex').slice(0, length);
}
