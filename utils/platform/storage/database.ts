// What outlives the browser. Content scripts cannot reach an extension's IndexedDB, which is why the key and the
// settings are here too. docs/storage.md describes each store.

import { type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { fail } from '../../base/failure';
import { lacksDatabase } from '../browser/platform';
import { MIGRATIONS } from './migrations';

const NAME = 'spoor';

export const DATABASE_VERSION = MIGRATIONS.length;

/** Undoes all that a transaction did, unless it has already ended. */
export function abandon(transaction: Pick<IDBPTransaction, 'abort'>) {
  try {
    transaction.abort();
  } catch {
    // It failed by itself, which undid it too.
  }
}

let opened: Promise<IDBPDatabase> | undefined;

/** All due migrations run in one transaction, so one that fails or is interrupted leaves the old version whole. */
async function open(): Promise<IDBPDatabase> {
  let cause: unknown;
  try {
    if (await lacksDatabase()) fail('read-only');
    return await openDB(NAME, DATABASE_VERSION, {
      async upgrade(database, storedVersion, _version, transaction) {
        // Opening fails with the same error.
        transaction.done.catch(() => {});
        try {
          for (const migrate of MIGRATIONS.slice(storedVersion)) await migrate(database, transaction);
        } catch (error) {
          cause = error;
          abandon(transaction);
        }
      },
      blocking(_current, _next, event) {
        (event.target as IDBDatabase).close();
        opened = undefined;
      },
      terminated() {
        opened = undefined;
      },
    });
  } catch (error) {
    opened = undefined;
    if ((error as Error).name === 'VersionError') fail('newer-data');
    throw cause ?? error;
  }
}

export function database() {
  opened ??= open();
  return opened;
}

/** Whether opening the database would raise its version, after which an older worker could no longer open it. */
export const isMigrationDue = async () =>
  !(await lacksDatabase()) &&
  (await indexedDB.databases()).some(({ name, version = 0 }) => name === NAME && version < DATABASE_VERSION);
