// Typed access to the database. Each subject declares the stores that it owns, with their keys and values, once.

import type { IDBPTransaction } from 'idb';
import { lacksDatabase } from '../browser/platform';
import { abandon, database } from './database';
import { boundsOf, readThroughWorker } from './relay';
import type { StoreName } from './schema';
import { type SessionItem, sessionItem, type Watchable } from './session';

export type Transaction = IDBPTransaction<unknown, StoreName[], 'readwrite'>;

/** Runs `work` as one change: all of it is stored, or none. It may await only the stores, given the transaction. */
export async function transact<T>(
  stores: { name: StoreName }[],
  work: (transaction: Transaction) => Promise<T>,
  options?: IDBTransactionOptions,
): Promise<T> {
  const names = stores.map(({ name }) => name);
  const transaction = (await database()).transaction(names, 'readwrite', options);
  try {
    const [, result] = await Promise.all([transaction.done, work(transaction)]);
    return result;
  } catch (error) {
    abandon(transaction);
    // The transaction's own error names the cause, such as a full disk.
    throw transaction.error ?? error;
  }
}

/** A method that is given no transaction makes its own. */
export class Store<Key extends IDBValidKey, Value> {
  constructor(readonly name: StoreName) {}

  async get(key: Key, transaction?: Transaction): Promise<Value | undefined> {
    if (transaction) return transaction.objectStore(this.name).get(key);
    if (await lacksDatabase()) return readThroughWorker({ store: this.name, method: 'get', key });
    return (await database()).get(this.name, key);
  }

  async getAll(range?: IDBKeyRange, transaction?: Transaction): Promise<Value[]> {
    if (transaction) return transaction.objectStore(this.name).getAll(range);
    if (await lacksDatabase())
      return readThroughWorker({ store: this.name, method: 'getAll', bounds: boundsOf(range) });
    return (await database()).getAll(this.name, range);
  }

  /** The next `count` in the order of their keys. */
  async getAfter(key: Key, count: number): Promise<Value[]> {
    if (await lacksDatabase()) return readThroughWorker({ store: this.name, method: 'getAfter', key, count });
    return (await database()).getAll(this.name, IDBKeyRange.lowerBound(key, true), count);
  }

  /** In the order of the keys, and in one transaction. */
  async getMany(keys: Key[]): Promise<(Value | undefined)[]> {
    if (await lacksDatabase()) return readThroughWorker({ store: this.name, method: 'getMany', keys });
    const { store } = (await database()).transaction(this.name);
    return Promise.all(keys.map((key) => store.get(key)));
  }

  /** All that one of the store's indexes has, in its order, or only as many as `last` from its end. */
  async getAllIn(index: string, last?: number): Promise<Value[]> {
    if (await lacksDatabase()) return readThroughWorker({ store: this.name, method: 'getAllIn', index, last });
    const filed = (await database()).transaction(this.name).store.index(index);
    if (last === undefined) return filed.getAll();
    const values: Value[] = [];
    for await (const { value } of filed.iterate(null, 'prev')) {
      values.unshift(value);
      if (values.length === last) break;
    }
    return values;
  }

  /** The keys of the records that one of the store's indexes files under `value`. */
  async keysBy(index: string, value: IDBValidKey): Promise<Key[]> {
    return (await database()).getAllKeysFromIndex(this.name, index, value) as Promise<Key[]>;
  }

  count(range: IDBKeyRange | undefined, transaction: Transaction): Promise<number> {
    return transaction.objectStore(this.name).count(range);
  }

  async keys(): Promise<Key[]> {
    return (await database()).getAllKeys(this.name) as Promise<Key[]>;
  }

  async firstKey(range: IDBKeyRange): Promise<Key | undefined> {
    return (await database()).getKey(this.name, range) as Promise<Key | undefined>;
  }

  async put(key: Key, value: Value, transaction?: Transaction): Promise<void> {
    if (transaction) await transaction.objectStore(this.name).put(value, key);
    else await (await database()).put(this.name, value, key);
  }

  async delete(key: Key | IDBKeyRange, transaction?: Transaction): Promise<void> {
    if (transaction) await transaction.objectStore(this.name).delete(key);
    else await (await database()).delete(this.name, key);
  }

  /** Reads and writes in one transaction, so two views cannot undo each other. Returning nothing writes nothing. */
  update(key: Key, change: (old?: Value) => Value | undefined): Promise<void> {
    return transact([this], async (transaction) => {
      const value = change(await this.get(key, transaction));
      if (value !== undefined) await this.put(key, value, transaction);
    });
  }
}

/** Every key that starts with these parts. An array sorts after any string or number. */
export const under = (...parts: string[]) => IDBKeyRange.bound(parts, [...parts, []]);

export type ItemKey = string | string[];
export type StoredItem<T> = Omit<SessionItem<T>, 'watch'> & Watchable;

const state = new Store<ItemKey, unknown>('state');

/** A record of the store `state` that tells its watchers of each write. */
export function storedItem<T>(key: ItemKey): StoredItem<T> {
  const lastWrite = sessionItem<string>(String(key));
  return {
    key: lastWrite.key,
    watch: lastWrite.watch,
    get: () => state.get(key) as Promise<T | undefined>,
    set: (value) => state.put(key, value).then(() => lastWrite.set(crypto.randomUUID())),
    clear: () => state.delete(key).then(() => lastWrite.set(crypto.randomUUID())),
  };
}
