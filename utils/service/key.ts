// The API key, bound to the origin that it was entered for. It never travels in a message.

import { fail } from '../base/failure';
import { sessionItem, topic } from '../platform/storage/session';
import { Store } from '../platform/storage/store';

export interface StoredKey {
  origin: string;
  key: string;
  /** Kept only until the browser closes. */
  temporary: boolean;
}

export const keyChanges = topic('key');

const lastingKey = new Store<'key', StoredKey>('user');
const temporaryKey = sessionItem<StoredKey>('key');

/** The choice is on disk though the key is not, so that the next key is temporary too. */
const temporaryChoice = new Store<'temporary-keys', true>('user');

export const areKeysTemporary = async () => Boolean(await temporaryChoice.get('temporary-keys'));

/** The key whatever origin it is for, so that it can be removed. */
export const loadAnyKey = async () => (await temporaryKey.get()) ?? lastingKey.get('key');

export async function loadKey(origin: string): Promise<StoredKey | undefined> {
  const stored = await loadAnyKey();
  return stored?.origin === origin ? stored : undefined;
}

/** Says nothing of a key's format, only whether HTTP can carry it. */
export function refuseUnsendableKey(key: string) {
  if (/[^\x20-\x7e\xa1-\xff]/.test(key)) {
    fail('bad-input', 'The key has a character that cannot be sent, perhaps an invisible one. Copy it again.');
  }
}

export async function saveKey(stored: StoredKey) {
  if (stored.temporary) await temporaryKey.set(stored).then(() => lastingKey.delete('key'));
  else await lastingKey.put('key', stored).then(temporaryKey.clear);
  await keyChanges.announce();
}

/** Applies to the keys to come, and to the one that is stored, whatever origin it is for. */
export async function makeKeysTemporary(temporary: boolean) {
  await (temporary ? temporaryChoice.put('temporary-keys', true) : temporaryChoice.delete('temporary-keys'));
  const stored = await loadAnyKey();
  if (stored && stored.temporary !== temporary) await saveKey({ ...stored, temporary });
  else await keyChanges.announce();
}

export async function removeKey() {
  await Promise.all([temporaryKey.clear(), lastingKey.delete('key')]);
  await keyChanges.announce();
}
