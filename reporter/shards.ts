import type { Shard } from '../src/report/schema.js';

/** The shards that belong with the given ones and are not among them. A merge may hold runs that were split in different ways. */
export function missingShards(merged: Shard[]): Shard[] {
  const totals = [...new Set(merged.map(({ total }) => total))].sort((a, b) => a - b);
  return totals
    .flatMap((total) => Array.from({ length: total }, (_, index) => ({ current: index + 1, total })))
    .filter(({ current, total }) => !merged.some((shard) => shard.current === current && shard.total === total));
}
