import type { PageNode } from '../model/snapshot.js';
import type { Look } from './types.js';

/** A node and its ancestors, nearest first. */
export function lineage({ nodes }: Pick<Look, 'nodes'>, id: number): PageNode[] {
  const chain: PageNode[] = [];
  for (let node = nodes.get(id); node; node = nodes.get(node.parent)) chain.push(node);
  return chain;
}
