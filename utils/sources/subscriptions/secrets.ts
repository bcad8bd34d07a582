// What a subscription must not show. It is kept as the key is: bound to an origin, on disk or only in memory.

import { sessionItem } from '../../platform/storage/session';
import { Store } from '../../platform/storage/store';
import { areKeysTemporary, makeKeysTemporary } from '../../service/key';
import { listStore } from '../store';

export interface Secret {
  origin: string;
  /** The whole address, if a part of it is masked. */
  address?: string;
  /** The value of the secret header. */
  value?: string;
}

const onDisk = new Store<`secret:${string}`, Secret>('user');

/** This also hands the worker the secret of a preview, which must not travel in a message. */
export const secretInMemory = (id: string) => sessionItem<Secret>(`secret:${id}`);

export const loadSecret = async (id: string) => (await secretInMemory(id).get()) ?? onDisk.get(`secret:${id}`);

export async function removeSecret(id: string) {
  await Promise.all([secretInMemory(id).clear(), onDisk.delete(`secret:${id}`)]);
}

export async function saveSecret(id: string, secret?: Secret) {
  if (!secret?.address && !secret?.value) return removeSecret(id);
  if (await areKeysTemporary()) {
    await secretInMemory(id).set(secret);
    await onDisk.delete(`secret:${id}`);
  } else {
    await onDisk.put(`secret:${id}`, secret);
    await secretInMemory(id).clear();
  }
}

/** Keeps the key and every subscription's secret only until the browser closes, or else on disk. */
export async function makeSecretsTemporary(temporary: boolean) {
  await makeKeysTemporary(temporary);
  for (const { id, subscription } of await listStore.getAll())
    if (subscription) await saveSecret(id, await loadSecret(id));
}
