/** Keeps a function's result for as long as its argument lives. */
export function memoByObject<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  // This also runs in pages, whose browser may lack `getOrInsertComputed`.
  const results = new WeakMap<K, V>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as V;
  };
}

export function lazy<V>(compute: () => V): () => V {
  let result: [V] | undefined;
  return () => (result ??= [compute()])[0];
}
