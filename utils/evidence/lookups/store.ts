// Earlier lookups and the service's replies to them, on disk. The replies are also the cache.

import { subjectOf, withHost } from '../../indicators/canonical';
import { indicatorOfRecord, loadNotedRecords } from '../../matching/records/store';
import { topic } from '../../platform/storage/session';
import { Store, transact, under } from '../../platform/storage/store';
import { keepAnswersOn } from '../../providers/rdap/cache';
import { announceCases, EVIDENCE_STORES, offerResult } from './case-evidence';
import { type Entry, hasData, type StoredReply } from './entry';

/** Of entries that are neither noted nor of the latest bulk run. */
export const HISTORY_LIMITS = { entries: 1000, megabytes: 200 };

type Key = [origin: string, subject: string];

export const entryStore = new Store<Key, Entry>('lookups');
export const replyStore = new Store<Key, StoredReply>('replies');

const runHosts = new Store<'bulk-hosts', { origin: string; hosts: string[] }>('state');

/** Entries were added, looked up again or removed. */
export const entryChanges = topic('entries');

const keyOfEntry = ({ origin, subject }: Entry): Key => [origin, subject.value];

/** The latest first. With no origin, those of every service. */
export async function loadEntries(origin?: string): Promise<Entry[]> {
  return (await entryStore.getAll(origin ? under(origin) : undefined)).sort((a, b) => b.at - a.at);
}

/** Gives the function that puts them back. */
export async function forget(entries: Entry[]): Promise<() => Promise<void>> {
  const removed = await transact([entryStore, replyStore], (transaction) =>
    Promise.all(
      entries.map(async (entry) => {
        const key = keyOfEntry(entry);
        const reply = await replyStore.get(key, transaction);
        await Promise.all([entryStore.delete(key, transaction), replyStore.delete(key, transaction)]);
        return { key, entry, reply };
      }),
    ),
  );
  const remaining = async () => (await loadEntries()).map(({ subject }) => subject);
  const restoreAnswers = entries.length ? await keepAnswersOn(remaining) : undefined;
  await entryChanges.announce();
  return async () => {
    await restoreAnswers?.();
    await transact([entryStore, replyStore], async (transaction) => {
      for (const { key, entry, reply } of removed) {
        // A lookup made since then is newer.
        if (await entryStore.get(key, transaction)) continue;
        await entryStore.put(key, entry, transaction);
        if (reply) await replyStore.put(key, reply, transaction);
      }
    });
    await entryChanges.announce();
  };
}

async function hostsOfRun(origin: string) {
  const run = await runHosts.get('bulk-hosts');
  return run?.origin === origin ? run.hosts : [];
}

export async function evict(origin: string) {
  const noted = (await loadNotedRecords()).map(({ value }) => subjectOf(withHost(indicatorOfRecord(value))).value);
  const kept = new Set([...noted, ...(await hostsOfRun(origin))]);
  let bytes = 0;
  const surplus = (await loadEntries(origin))
    .filter(({ subject }) => !kept.has(subject.value))
    .filter(({ reply }, at) => {
      bytes += reply?.bytes ?? 0;
      return at >= HISTORY_LIMITS.entries || bytes > HISTORY_LIMITS.megabytes * 1e6;
    });
  await forget(surplus);
}

/** Spares these hosts' results from eviction, in place of those of the run before. */
export async function keepForRun(origin: string, hosts: string[]) {
  if (hosts.length) await runHosts.put('bulk-hosts', { origin, hosts });
  else await runHosts.delete('bulk-hosts');
  await evict(origin);
}

/** `reply` is given when it is new. It goes to the case that asked, if one did, and to each that lacks a result. */
export async function saveLookup(entry: Entry, reply?: StoredReply, askingCase?: string) {
  const key = keyOfEntry(entry);
  const caseIds = await transact([entryStore, replyStore, ...EVIDENCE_STORES], async (transaction) => {
    // A case from a file may lack evidence that the history has, and then be told that there is none.
    const wouldErase = askingCase && !hasData(entry.reply) && hasData((await entryStore.get(key, transaction))?.reply);
    if (!wouldErase) {
      await entryStore.put(key, entry, transaction);
      if (reply) await replyStore.put(key, reply, transaction);
    }
    return offerResult(entry, async () => reply ?? replyStore.get(key, transaction), askingCase, transaction);
  });
  await announceCases(caseIds);
  // A run's result does not count towards the limits, so the whole history need not be read for each of its hosts.
  // What a case asked for counts from the next lookup or run on.
  if (askingCase || (await hostsOfRun(entry.origin)).includes(entry.subject.value)) await entryChanges.announce();
  else await evict(entry.origin);
}
