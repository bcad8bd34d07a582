// Stores and removes a subscription together with all that is kept beside its list.

import { deleteList, saveList } from '../lists/store';
import { loadLists } from '../load';
import type { List } from '../source';
import { loadLastSync, saveLastSync, syncChanges } from '../sync/state';
import type { PublicList } from './catalogue';
import { shareKey } from './catalogue-keys';
import { type Edition, loadEdition, saveEdition } from './edition';
import { loadSecret, removeSecret, type Secret, saveSecret } from './secrets';

interface FirstEdition extends Pick<List, 'id' | 'isManaged'> {
  address: string;
  secret: Secret;
  edition: Edition;
}

/** `saveRows` stores the list itself. The sync is recorded before it, so that no refresh is due when it appears. */
export async function subscribe(
  { id, isManaged, address, secret, edition }: FirstEdition,
  saveRows: () => Promise<unknown>,
) {
  const before = await loadLastSync(id);
  await saveLastSync(id, { at: edition.checkedAt, query: address, failures: 0 });
  try {
    await saveRows();
  } catch (error) {
    await saveLastSync(id, before);
    throw error;
  }
  if (!isManaged) await saveSecret(id, secret).then(() => shareKey(address, secret));
  await saveEdition(id, edition);
  await syncChanges.announce();
}

/** Subscribes with no preview, to each that is not there yet. The schedule then downloads them, as it does a policy's. */
export const subscribeToPublic = (entries: PublicList[]) =>
  navigator.locks.request('public-lists', async () => {
    const present = new Set((await loadLists()).map(({ subscription }) => subscription?.address));
    for (const { name, address, hours, harmless = false } of entries.filter(({ address }) => !present.has(address)))
      await saveList(
        { name, enabled: true, private: false, harmless, subscription: { address, hours, isReviewed: true } },
        [],
      );
  });

/** Removes any list. A subscription's secret leaves storage at once, and is held in memory while Undo is offered. */
export async function removeList(id: string) {
  const [secret, edition, lastSync] = await Promise.all([loadSecret(id), loadEdition(id), loadLastSync(id)]);
  const deletion = await deleteList(id);
  await Promise.all([removeSecret(id), saveEdition(id, undefined), saveLastSync(id, undefined)]);
  return {
    settle: deletion.settle,
    async undo() {
      const ended = lastSync && { ...lastSync, running: false };
      await Promise.all([saveSecret(id, secret), saveEdition(id, edition), saveLastSync(id, ended)]);
      await deletion.undo();
    },
  };
}
