// What outlives the browser. Content scripts cannot reach an extension's IndexedDB, which is why the key and the
// settings are here too. docs/storage.md describes each store.

import { type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { fail } from '../../base/failure';
import { lacksDatabase } from '../browser/platform';
import type { Migration } from './schema';
import { joinRecords } from './version-4';

const createStores: Migration = (database) => {
  for (const name of ['user', 'state', 'sources', 'blocks', 'lookups', 'replies']) database.createObjectStore(name);
};

/** Pins and notes were a part of each service's history. They are the user's own, so they get a store with no origin. */
const moveAnnotations: Migration = async (database, transaction) => {
  database.createObjectStore('annotations');
  const [lookups, annotations] = [transaction.objectStore('lookups'), transaction.objectStore('annotations')];
  for (const { pinned, note, ...entry } of await lookups.getAll()) {
    const { origin, subject, at, wasKnown } = entry;
    await lookups.put(entry, [origin, subject.value]);
    if (!pinned && !note) continue;
    // Another service's history may have had the same host.
    const other = await annotations.get(subject.value);
    const notes = [...new Set([other?.note, note])].filter(Boolean);
    const merged = {
      pinned: Boolean(pinned || other?.pinned),
      note: notes.join('\n\n'),
      at: Math.max(at, other?.at ?? 0),
    };
    await annotations.put({ indicator: subject, subject: subject.value, wasKnown, ...merged }, subject.value);
  }
};

const addVerdictsAndCases: Migration = (database) => {
  for (const name of ['verdicts', 'cases', 'case-values', 'case-entries', 'case-replies', 'case-first-replies'])
    database.createObjectStore(name);
  database.createObjectStore('case-hosts').createIndex('host', 'host.value');
};

/** The database's version is their number. */
export const MIGRATIONS: Migration[] = [createStores, moveAnnotations, addVerdictsAndCases, joinRecords];

const NAME = 'spoor';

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
    return await openDB(NAME, MIGRATIONS.length, {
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
  (await indexedDB.databases()).some(({ name, version = 0 }) => name === NAME && version < MIGRATIONS.length);
