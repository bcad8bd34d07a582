// The API key, bound to the origin that it was entered for. It never travels in a message.
import { fail } from '../failure';
import { read, remove, write } from '../storage/database';
import { changes, sessionItem } from '../storage/session';

export interface StoredKey {
  origin: string;
  key: string;
  /** Kept only until the browser closes. */
  temporary: boolean;
}

const temporaryKey = sessionItem<StoredKey>('key');

/** The key whatever origin it is for, so that it can be removed. */
export const loadAnyKey = async () => (await temporaryKey.get()) ?? read<StoredKey>('user', 'key');

export async function loadKey(origin: string): Promise<StoredKey | undefined> {
  const stored = await loadAnyKey();
  return stored?.origin === origin ? stored : undefined;
}

/** Says nothing of a key's format, only whether HTTP can carry it. */
export function checkKey(key: string) {
  if (/[^\x20-\x7e\xa1-\xff]/.test(key)) {
    fail('bad-input', 'The key has a character that cannot be sent, perhaps an invisible one. Copy it again.');
  }
}

export async function saveKey(stored: StoredKey) {
  if (stored.temporary) await temporaryKey.set(stored).then(() => remove('user', 'key'));
  else await write('user', 'key', stored).then(temporaryKey.clear);
  await changes.key.announce();
}

export async function removeKey() {
  await Promise.all([temporaryKey.clear(), remove('user', 'key')]);
  await changes.key.announce();
}
