// The stored sources, always in the latest format.

import { attempt } from '../base/attempt';
import { type Failure, failure } from '../base/failure';
import { hashKey } from '../base/hash';
import { withHost } from '../indicators/canonical';
import { keptAlive } from '../platform/browser/long-work';
import { FORMAT } from './generations/layout';
import { type Feed, feedId, isInUse, type List, type Source } from './source';
import { feedStore, listStore, readerOf, storeSource } from './store';

/** A feed in another format counts as absent, and is downloaded again. */
export async function loadFeed(origin: string): Promise<Feed | undefined> {
  const feed = await feedStore.get(feedId(origin));
  return feed?.generation.format === FORMAT ? feed : undefined;
}

/** Writes the list anew beside its old blocks, which go only once it points to the new ones. */
async function migrateList(id: string): Promise<List | undefined> {
  // Whoever held the lock before may have done it.
  const list = await listStore.get(id);
  if (!list || list.generation.format === FORMAT) return list;
  return storeSource(async (writer) => {
    for await (const listings of readerOf(list).allListings()) {
      await writer.add(listings.map((listing) => ({ ...listing, ...withHost(listing.indicator) })));
    }
    return { ...list, generation: await writer.finish() };
  });
}

/** The migrations that failed, as on a full disk, by generation. They are not tried again at every match. */
const failures = new Map<string, Failure>();

async function inLatestFormat(list: List): Promise<List | undefined> {
  const { id, generation } = list;
  if (generation.format === FORMAT) return list;
  const known = generation.format > FORMAT ? failure('newer-data') : failures.get(generation.id);
  if (known) return { ...list, failure: known };
  const outcome = await attempt(() => navigator.locks.request(id, () => keptAlive(() => migrateList(id))));
  if (!outcome.failure) return outcome.value;
  failures.set(generation.id, outcome.failure);
  return { ...list, failure: outcome.failure };
}

/** The oldest first. A list is the user's own and cannot be downloaded again, so one in an older format is migrated. */
export async function loadLists(): Promise<List[]> {
  const lists: List[] = [];
  for (const stored of await listStore.getAll(IDBKeyRange.bound('list:', 'list;'))) {
    const list = await inLatestFormat(stored);
    if (list) lists.push(list);
  }
  return lists.sort((a, b) => a.storedAt - b.storedAt);
}

/** The feed, if there is one, then the lists that are switched on. */
export const inUse = (feed: Feed | undefined, lists: List[]): Source[] => [
  ...(feed ? [feed] : []),
  ...lists.filter(isInUse),
];

export const activeSources = async (origin: string) => inUse(...(await Promise.all([loadFeed(origin), loadLists()])));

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
