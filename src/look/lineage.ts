import type { PageNode } from '../model/snapshot.js';
import type { FindingOf, Look } from './types.js';

/** A node and its ancestors, nearest first. */
export function lineage({ nodes }: Pick<Look, 'nodes'>, id: number): PageNode[] {
  const chain: PageNode[] = [];
  for (let node = nodes.get(id); node; node = nodes.get(node.parent)) chain.push(node);
  return chain;
}

/** The nodes that hold either end of any of these steps. */
export function holdersOf(look: Pick<Look, 'nodes'>, steps: FindingOf<'step'>[]): Set<number> {
  return new Set(
    steps.flatMap(({ before, after }) => [before, after].flatMap((mark) => lineage(look, mark?.node ?? -1).map(({ id }) => id))),
  );
}
