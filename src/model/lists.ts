/** The first item of each key. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...Map.groupBy(items, keyOf).values()].map(([first]) => first);
}

/** All the items that share the highest score, in their order. An item that scores -Infinity is out. */
export function bestOf<T>(items: readonly T[], scoreOf: (item: T) => number): T[] {
  const scores = items.map(scoreOf);
  const top = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return items.filter((_, index) => scores[index] > top - 1e-9);
}

/** Row n takes the nth alternative of each list, or its last. There is no row where a list is empty. */
export function zipAlternatives<T>(lists: readonly (readonly T[])[]): T[][] {
  if (lists.length === 0 || lists.some((list) => list.length === 0)) return [];
  const length = Math.max(...lists.map((list) => list.length));
  return Array.from({ length }, (_, row) => lists.map((list) => list[Math.min(row, list.length - 1)]));
}
