/** The entry for `key`, made on first use. */
export function entryOf<K, V>(
  map: Pick<Map<K, V>, 'has' | 'get'> & { set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as V;
}

type Promises<K, V> = Pick<Map<K, Promise<V>>, 'get' | 'delete'> & { set(key: K, value: Promise<V>): unknown };

/** The entry for `key`, loaded on first use. A failure is not kept, so whoever asks next tries again. */
export function loadOnce<K, V>(map: Promises<K, V>, key: K, load: () => Promise<V>): Promise<V> {
  const kept = map.get(key);
  if (kept) return kept;
  const loading = load();
  map.set(key, loading);
  loading.catch(() => map.get(key) === loading && map.delete(key));
  return loading;
}

/** Gives a function that does `work` once for all who call it, and again only if it failed. */
export function onceDone<T>(work: () => Promise<T>): () => Promise<T> {
  const done = new Map<undefined, Promise<T>>();
  return () => loadOnce(done, undefined, work);
}

/** A key whose count comes to nothing is dropped. */
export function addToCount<K>(counts: Map<K, number>, key: K, change: number) {
  const count = (counts.get(key) ?? 0) + change;
  if (count) counts.set(key, count);
  else counts.delete(key);
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) entryOf(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** The latest item for each key. */
export const latestBy = <Item extends { at: number }>(items: Item[], keyOf: (item: Item) => string): Item[] => [
  ...new Map(items.toSorted((a, b) => a.at - b.at).map((item) => [keyOf(item), item])).values(),
];
