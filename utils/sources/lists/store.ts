import { throwIfCancelled } from '../../base/attempt';
import { inBatches, nextTask } from '../../base/slices';
import { holdShared } from '../../platform/browser/long-work';
import type { Listing } from '../listing';
import type { List } from '../source';
import { listStore, lockOf, readerOf, sourceChanges, storeSource, sweep } from '../store';

export type ListChoices = Pick<List, 'name' | 'enabled' | 'private' | 'harmless'>;

/** Nothing is stored if `signal` is aborted before the end. `keep` is as for `storeSource`. */
export function saveList(
  about: ListChoices & Partial<Omit<List, 'kind' | 'generation'>>,
  listings: Listing[] | AsyncIterable<Listing[]>,
  signal?: AbortSignal,
  keep?: (replaced: List) => Partial<List>,
): Promise<List> {
  return storeSource<List>(async (writer) => {
    for await (const batch of Array.isArray(listings) ? inBatches(listings) : listings) await writer.add(batch);
    const generation = await writer.finish(async () => {
      await nextTask();
      throwIfCancelled(signal);
    });
    throwIfCancelled(signal);
    return { kind: 'list', id: `list:${crypto.randomUUID()}`, storedAt: Date.now(), ...about, generation };
  }, keep);
}

export async function changeList(id: string, change: Partial<ListChoices>) {
  await listStore.update(id, (list) => list && { ...list, ...change });
  await sourceChanges.announce();
}

/** The list's blocks stay until `settle` is called or the view is closed, so that `undo` can bring it back. */
export async function deleteList(id: string) {
  const list = await listStore.get(id);
  const release = list && (await holdShared(lockOf(list.generation.id)));
  await listStore.delete(id);
  await sourceChanges.announce();
  return {
    async undo() {
      if (list) await listStore.put(id, list);
      await sourceChanges.announce();
    },
    async settle() {
      await release?.();
      await sweep();
    },
  };
}

export async function listingsIn(list: List): Promise<Listing[]> {
  const all: Listing[] = [];
  for await (const listings of readerOf(list).allListings()) all.push(...listings);
  return all;
}
