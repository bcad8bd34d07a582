// A source is something to match against: a service's feed, or one of the user's lists. It points to a generation of
// blocks, so replacing a feed is one small write that either happens or does not.
import { entryOf } from '../maps';
import { database, read, readAll, remove, under } from '../storage/database';
import { changes } from '../storage/session';
import { GenerationReader } from './generation-reader';
import { GenerationWriter } from './generation-writer';
import { FORMAT, type Generation } from './layout';
import type { Skipped } from './skipped';

interface Stored {
  id: string;
  name: string;
  generation: Generation;
  storedAt: number;
}

export interface Feed extends Stored {
  kind: 'feed';
  days: number;
  publicationDomain: string;
  sample: boolean;
  /** Indicators that the feed before this one did not have. Absent on a first sync. */
  added?: number;
  skipped: Skipped;
}

export interface List extends Stored {
  kind: 'list';
  enabled: boolean;
  /** Its matches are never painted. */
  private: boolean;
}

export type Source = Feed | List;

export const feedId = (origin: string) => `feed:${origin}`;

/** A feed in another format counts as absent, and is downloaded again. */
export async function loadFeed(origin: string): Promise<Feed | undefined> {
  const feed = await read<Feed>('sources', feedId(origin));
  return feed?.generation.format === FORMAT ? feed : undefined;
}

export async function loadLists(): Promise<List[]> {
  const lists = await readAll<List>('sources', IDBKeyRange.bound('list:', 'list;'));
  return lists.sort((a, b) => a.storedAt - b.storedAt);
}

/** The feed of `origin`, if there is one, then the lists that are switched on. */
export async function activeSources(origin: string): Promise<Source[]> {
  const [feed, lists] = await Promise.all([loadFeed(origin), loadLists()]);
  return [...(feed ? [feed] : []), ...lists.filter((list) => list.enabled)];
}

const readers = new Map<string, GenerationReader>();

export function readerOf({ id, generation }: Source): GenerationReader {
  if (readers.get(id)?.generation.id !== generation.id) readers.delete(id);
  return entryOf(readers, id, () => new GenerationReader(generation));
}

/** Deletes every generation that no source points to and nobody is writing. */
export async function sweep() {
  const db = await database();
  for (let after: IDBValidKey = ['']; ; ) {
    const key = (await db.getKey('blocks', IDBKeyRange.lowerBound(after))) as [string] | undefined;
    if (!key) return;
    const id: string = key[0];
    await navigator.locks.request(`generation:${id}`, { ifAvailable: true }, async (lock) => {
      const isInUse = !lock || (await readAll<Source>('sources')).some(({ generation }) => generation.id === id);
      if (!isInUse) await remove('blocks', under(id));
    });
    after = [id, []];
  }
}

/** Stores the source that `fill` writes and returns. If it fails, what was stored before stays in use. */
export async function storeSource<T extends Source>(fill: (writer: GenerationWriter) => Promise<T>): Promise<T> {
  const id = crypto.randomUUID();
  try {
    return await navigator.locks.request(`generation:${id}`, async () => {
      const source = await fill(new GenerationWriter(id));
      const transaction = (await database()).transaction('sources', 'readwrite', { durability: 'strict' });
      await Promise.all([transaction.store.put(source, source.id), transaction.done]);
      await changes.sources.announce();
      return source;
    });
  } finally {
    // What cannot be swept now, on a full disk for one, is swept when the worker next starts.
    await sweep().catch(() => {});
  }
}
