// A source points to a generation of blocks, so replacing a feed is one small write that either happens or does not.

import { attempt } from '../base/attempt';
import type { Hash } from '../base/hash';
import { entryOf } from '../base/maps';
import { topic } from '../platform/storage/session';
import { Store, type Transaction, transact, under } from '../platform/storage/store';
import { GenerationReader } from './generations/generation-reader';
import { GenerationWriter } from './generations/generation-writer';
import { eachIndicator, shardHas } from './generations/key-index';
import { blockStore } from './generations/layout';
import type { Feed, List, Source } from './source';

export const sourceChanges = topic('sources');

export const feedStore = new Store<string, Feed>('sources');
export const listStore = new Store<string, List>('sources');
const sourceStore = new Store<string, Source>('sources');

const readers = new Map<string, GenerationReader>();

export function readerOf({ id, generation }: Source): GenerationReader {
  if (readers.get(id)?.generation.id !== generation.id) readers.delete(id);
  return entryOf(readers, id, () => new GenerationReader(generation));
}

/** How many indicators of a new shard `previous` does not have. */
export async function countAdded(shard: Uint32Array, previous: Source): Promise<number> {
  const hashes: Hash[] = [];
  eachIndicator(shard, (hash) => hashes.push(hash));
  const shardFor = await readerOf(previous).shardsFor(hashes);
  return hashes.filter((hash) => !shardHas(shardFor(hash), hash)).length;
}

/** Whoever holds it keeps the generation from being swept. Those that are written together share one. */
export const lockOf = (generationId: string) => `generation:${generationId.split('/')[0]}`;

/** Deletes every generation that no source points to and nobody is writing. */
export async function sweep() {
  for (let after: IDBValidKey = ['']; ; ) {
    const key = await blockStore.firstKey(IDBKeyRange.lowerBound(after));
    if (!key) return;
    const id: string = key[0];
    await navigator.locks.request(lockOf(id), { ifAvailable: true }, async (lock) => {
      const isNeeded = !lock || (await sourceStore.getAll()).some(({ generation }) => generation.id === id);
      if (!isNeeded) await blockStore.delete(under(id));
    });
    after = [id, []];
  }
}

/** The generations that `work` writes are swept afterwards, unless it has made a source point to them. */
export async function writingGenerations<T>(work: (newWriter: () => GenerationWriter) => Promise<T>): Promise<T> {
  const id = crypto.randomUUID();
  let count = 0;
  try {
    return await navigator.locks.request(lockOf(id), () => work(() => new GenerationWriter(`${id}/${count++}`)));
  } finally {
    // What cannot be swept now, on a full disk for one, is swept when the worker next starts.
    await attempt(sweep);
  }
}

/**
 * Stores the source that `fill` writes and returns. If it fails, what was stored before stays in use. `keep` gives what
 * is to stay of the source that is replaced, which may have been changed while `fill` ran.
 */
export const storeSource = <T extends Source>(
  fill: (writer: GenerationWriter) => Promise<T>,
  keep?: (replaced: T) => Partial<T>,
): Promise<T> =>
  writingGenerations(async (newWriter) => {
    const filled = await fill(newWriter());
    async function put(transaction: Transaction) {
      const replaced = keep && (await sourceStore.get(filled.id, transaction));
      const source = { ...filled, ...(replaced && keep(replaced as T)) };
      await sourceStore.put(source.id, source, transaction);
      return source;
    }
    const source = await transact([sourceStore], put, { durability: 'strict' });
    await sourceChanges.announce();
    return source;
  });
