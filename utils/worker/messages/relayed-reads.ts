// The worker's end of `storage/relay.ts`.
import { fail } from '../../base/failure';
import { HIDDEN } from '../../platform/secrets/hide';
import type { Read } from '../../platform/storage/relay';
import { Store } from '../../platform/storage/store';
import type { StoredKey } from '../../service/key';
import type { Secret } from '../../sources/subscriptions/secrets';

/** The store `user` holds secrets, which never travel. Of a key, a view learns only that there is one. */
async function readUserStore(read: Read) {
  if (read.method === 'get' && read.key === 'settings') return new Store('user').get('settings');
  if (read.method === 'get' && typeof read.key === 'string' && read.key.startsWith('secret:provider:')) {
    const secret = await new Store<string, Secret>('user').get(read.key);
    return secret && { origin: secret.origin, value: HIDDEN };
  }
  if (read.method !== 'get' || read.key !== 'key') fail('bad-input', 'This cannot be read from a private window.');
  const stored = await new Store<'key', StoredKey>('user').get('key');
  return stored && { origin: stored.origin, temporary: stored.temporary, key: '' };
}

export function answerRead(read: Read) {
  if (read.store === 'user') return readUserStore(read);
  // Only a plain name will do, since the database would also take `['user']` for that store.
  if (typeof read.store !== 'string') fail('bad-input', 'This is not a store.');
  const store = new Store(read.store);
  if (read.method === 'getAfter') return store.getAfter(read.key, read.count);
  if (read.method === 'getMany') return store.getMany(read.keys);
  if (read.method === 'getAllIn') return store.getAllIn(read.index, read.last);
  return read.method === 'get' ? store.get(read.key) : store.getAll(read.bounds && IDBKeyRange.bound(...read.bounds));
}
