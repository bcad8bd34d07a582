// What outlives the browser. Content scripts cannot reach an extension's IndexedDB, which is why the key and the
// settings are here too. docs/storage.md describes each store; a change of shape needs a version and a migration.
import { type IDBPDatabase, openDB } from 'idb';

/** Each subject's module gives its own records their type. */
interface Stores {
  user: { key: string; value: unknown };
  state: { key: string[]; value: unknown };
  sources: { key: string; value: unknown };
  blocks: { key: [generation: string, table: string, index: number]; value: unknown };
  lookups: { key: [origin: string, subject: string]; value: unknown };
  replies: { key: [origin: string, host: string]; value: unknown };
}

const STORES = ['user', 'state', 'sources', 'blocks', 'lookups', 'replies'] as const;

let opened: Promise<IDBPDatabase<Stores>> | undefined;

export function database() {
  opened ??= openDB<Stores>('spoor', 1, {
    upgrade(db) {
      for (const name of STORES) db.createObjectStore(name);
    },
    blocking(_current, _next, event) {
      (event.target as IDBDatabase).close();
      opened = undefined;
    },
    terminated() {
      opened = undefined;
    },
  });
  return opened;
}

type Name = keyof Stores;

export const read = async <T>(store: Name, key: Stores[Name]['key']) =>
  (await (await database()).get(store, key)) as T | undefined;

export const readAll = async <T>(store: Name, range?: IDBKeyRange) =>
  (await (await database()).getAll(store, range)) as T[];

export async function write(store: Name, key: Stores[Name]['key'], value: unknown) {
  await (await database()).put(store, value, key);
}

export async function remove(store: Name, key: Stores[Name]['key'] | IDBKeyRange) {
  await (await database()).delete(store, key);
}

/** Reads and writes in one transaction, so two views cannot undo each other. Returning nothing writes nothing. */
export async function update<T>(store: Name, key: Stores[Name]['key'], change: (old?: T) => T | undefined) {
  const transaction = (await database()).transaction(store, 'readwrite');
  const value = change((await transaction.store.get(key)) as T | undefined);
  await Promise.all([value !== undefined && transaction.store.put(value, key), transaction.done]);
}

/** Every key that starts with these parts. An array sorts after any string or number. */
export const under = (...parts: string[]) => IDBKeyRange.bound(parts, [...parts, []]);
