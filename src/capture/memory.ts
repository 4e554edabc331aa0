import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { area, type Size } from '../model/geometry.js';

const LARGE_PIXELS = 16_000_000;

let collect: (() => void) | undefined;

/**
 * Call before allocating an image. V8 frees pixels long after they were last used, since they lie outside its heap, and a few
 * dead copies of a very tall page would double a worker's memory. A collection costs little beside capturing such a page.
 */
export async function makeRoomFor(size: Size): Promise<void> {
  if (area(size) < LARGE_PIXELS) return;
  if (!collect) setFlagsFromString('--expose-gc');
  (collect ??= runInNewContext('gc') as () => void)();
  // The pixels themselves are given back only once the collection has ended.
  await setImmediate();
}
