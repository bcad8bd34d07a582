import { hashKey } from './generations/key-index';
import type { Source } from './source';
import { readerOf } from './store';

/** For each key, in order, the sources that have it in their index. A key is hashed once for all sources. */
export async function holdersOf<T extends Source>(keys: string[], sources: T[]): Promise<(T[] | undefined)[]> {
  if (!sources.length) return [];
  const highs = new Uint32Array(keys.length);
  const lows = new Uint32Array(keys.length);
  for (let place = 0; place < keys.length; place++) {
    const hash = hashKey(keys[place] as string);
    highs[place] = hash[0];
    lows[place] = hash[1];
  }
  const held = await Promise.all(sources.map((source) => readerOf(source).placesHeld(highs, lows)));
  const holders = new Array<T[] | undefined>(keys.length);
  for (const [at, source] of sources.entries()) {
    for (const place of held[at] ?? []) holders[place] = [...(holders[place] ?? []), source];
  }
  return holders;
}
