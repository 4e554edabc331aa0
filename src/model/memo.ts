/** Keeps a function's result for as long as its argument lives. */
export function memoByObject<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const results = new WeakMap<K, V>();
  return (key) => remember(results, key, () => compute(key));
}

/** A Map, a WeakMap or an LRU cache. */
interface Store<K, V> {
  has(key: K): boolean;
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The stored value, computed first where there is none. */
export function remember<K, V>(store: Store<K, V>, key: K, compute: () => V): V {
  if (store.has(key)) return store.get(key) as V;
  const value = compute();
  store.set(key, value);
  return value;
}

export function lazy<V>(compute: () => V): () => V {
  let result: [V] | undefined;
  return () => (result ??= [compute()])[0];
}
