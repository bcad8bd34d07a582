// Stores and removes a subscription together with all that is kept beside its list.

import { deleteList } from '../lists/store';
import type { List } from '../source';
import { loadLastSync, saveLastSync, syncChanges } from '../sync/state';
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
