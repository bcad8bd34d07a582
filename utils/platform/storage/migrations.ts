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

export const MIGRATIONS: Migration[] = [createStores, moveAnnotations, addVerdictsAndCases, joinRecords];
