// Earlier lookups and the answers to them, on disk. The answers are also the cache.

import { addToCount, groupBy } from '../../base/maps';
import { type Canonical, subjectOf, subjectsOfValue, withHost } from '../../indicators/canonical';
import type { Indicator } from '../../indicators/indicator';
import { plainSpelling } from '../../indicators/record-key';
import { indicatorOfRecord, loadNotedRecords } from '../../matching/records/store';
import { addSeen, changingNews, noteArrivals, seenId, seenStore, storeAsSeen } from '../../matching/seen';
import { withoutSecrets } from '../../platform/secrets/place';
import { topic } from '../../platform/storage/session';
import { Store, type Transaction, transact, under } from '../../platform/storage/store';
import { isFrom, type Reply } from '../../providers/answer';
import {
  ANSWER_STORES,
  answerKey,
  answerStore,
  keyOfAnswer,
  loadReply,
  putReply,
  withChanges,
  wouldErase,
} from '../../providers/replies';
import { PROVIDERS } from '../../providers/table';

/** Of lookups that are neither noted nor of the latest run. */
export const HISTORY_LIMITS = { entries: 1000, megabytes: 200 };

export interface Entry {
  /** Of the service that was connected. */
  origin: string;
  subject: Indicator;
  /** When it was last looked up. */
  at: number;
  /** The latest URLs and mailboxes that were looked up on it, but none with a secret. */
  values?: string[];
  /** It was last looked up for the sake of the first of those. */
  isForValue?: boolean;
  /** Whether the feed or a list had it then. Only versions up to 1.1.0 recorded this. */
  wasKnown?: boolean;
}

export const entryStore = new Store<[origin: string, subject: string], Entry>('lookups');
const HISTORY_STORES = [entryStore, ...ANSWER_STORES];

/** Entries were added, looked up again or removed. */
export const entryChanges = topic('entries');

/** What the latest run asked about, whose answers are not evicted. */
export const SPARED_HOSTS = 'bulk-hosts';
export type SparedHosts = { origin: string; hosts: string[] };

const keysOfEntry = ({ origin, subject }: Entry) => PROVIDERS.map((provider) => answerKey(origin, provider, subject));

/** The latest first. With no origin, those of every service. */
export async function loadEntries(origin?: string): Promise<Entry[]> {
  return (await entryStore.getAll(origin ? under(origin) : undefined)).sort((a, b) => b.at - a.at);
}

export const isInHistory = async (origin: string, { value }: Indicator) =>
  Boolean(await entryStore.get([origin, value]));

/** An answer goes with the last lookup that has its question. Gives the function that puts them all back. */
async function remove(entries: Entry[]): Promise<() => Promise<void>> {
  const removed = await transact(HISTORY_STORES, async (transaction) => {
    await Promise.all(entries.map(({ origin, subject }) => entryStore.delete([origin, subject.value], transaction)));
    const needed = new Set((await entryStore.getAll(undefined, transaction)).flatMap(keysOfEntry).map(String));
    const keys = entries.flatMap(keysOfEntry).filter((key) => !needed.has(String(key)));
    const replies = await Promise.all(keys.map(async (key) => ({ key, reply: await loadReply(key, transaction) })));
    await Promise.all(keys.flatMap((key) => ANSWER_STORES.map((store) => store.delete(key, transaction))));
    return replies;
  });
  await entryChanges.announce();
  return async () => {
    // What has been looked up since then is newer.
    await transact(HISTORY_STORES, async (transaction) => {
      for (const entry of entries) {
        const key: [string, string] = [entry.origin, entry.subject.value];
        if (!(await entryStore.get(key, transaction))) await entryStore.put(key, entry, transaction);
      }
      for (const { key, reply } of removed)
        if (reply && !(await answerStore.get(key, transaction))) await putReply(key, reply, transaction);
    });
    await entryChanges.announce();
  };
}

export const valuesOfEntry = ({ subject, values = [] }: Entry) => [subject.value, ...values];

/** The next check for news then drops what was seen of these values, unless they are watched for another reason. */
export async function forget(entries: Entry[]): Promise<() => Promise<void>> {
  const seen = await seenStore.getMany(entries.flatMap(valuesOfEntry).map((value) => ['seen', seenId(value)]));
  const putBack = await remove(entries);
  await transact([seenStore], (transaction) => noteArrivals([], transaction));
  await entryChanges.announce();
  return async () => {
    await changingNews(async () => {
      await transact([seenStore], async (transaction) => {
        await addSeen(
          seen.filter((each) => each !== undefined),
          transaction,
        );
        await noteArrivals([], transaction);
      });
      await putBack();
    });
  };
}

export async function evict(origin: string, spared: string[]) {
  const noted = (await loadNotedRecords()).flatMap(({ value }) => subjectsOfValue(withHost(indicatorOfRecord(value))));
  const kept = new Set([...noted.map(({ value }) => value), ...spared]);
  const sizes = new Map<string, number>();
  const answers = await answerStore.getAll(under(origin));
  for (const { question, bytes } of answers) addToCount(sizes, question.value, bytes);
  const answered = new Set(answers.map((answer) => String(keyOfAnswer(origin, answer))));
  const entries = (await loadEntries(origin)).filter(({ subject }) => !kept.has(subject.value));
  // They are counted apart, so that a long paste pushes no evidence out.
  const kinds = groupBy(entries, (entry) => keysOfEntry(entry).some((key) => answered.has(String(key))));
  let bytes = 0;
  const surplus = [
    ...(kinds.get(false) ?? []).slice(HISTORY_LIMITS.entries),
    ...(kinds.get(true) ?? []).filter(({ subject }, at) => {
      bytes += sizes.get(subject.value) ?? 0;
      return at >= HISTORY_LIMITS.entries || bytes > HISTORY_LIMITS.megabytes * 1e6;
    }),
  ];
  if (surplus.length) await remove(surplus);
}

/** What the cache has once it is given `reply`. Each copy of an answer is compared with the one that it replaces. */
export function nextInCache(stored: Reply | undefined, reply: Reply): Reply {
  const present = stored && isFrom(stored, reply.address) ? stored : undefined;
  if (!present) return reply;
  return present.at === reply.at || wouldErase(present, reply) ? present : withChanges(present, reply);
}

const MOST_VALUES_ON_HOST = 500;

/** What `entry` does not say of its URLs and mailboxes stays as it is stored. */
async function putEntry(entry: Entry, transaction: Transaction) {
  const key: [string, string] = [entry.origin, entry.subject.value];
  const { values: earlier = [], isForValue } = (await entryStore.get(key, transaction)) ?? {};
  const values = [...new Set([...(entry.values ?? []), ...earlier])].slice(0, MOST_VALUES_ON_HOST);
  await entryStore.put(key, { isForValue, ...entry, values: values.length > 0 ? values : undefined }, transaction);
}

/** Puts values into the history as soon as they are asked about, whether or not anyone will answer. */
export async function noteLookups({ origin, isOnDisk }: { origin: string; isOnDisk: boolean }, asked: Indicator[]) {
  if (!isOnDisk || asked.length === 0) return;
  const entries = [...groupBy(asked.map(withHost), (value) => subjectOf(value).value).values()].map((same) => {
    const values = same
      .flatMap(({ indicator, host }) => (host ? plainSpelling(indicator.value) : []))
      .filter((value) => withoutSecrets(value) === value);
    return { origin, subject: subjectOf(same[0] as Canonical), at: Date.now(), values, isForValue: values.length > 0 };
  });
  await storeAsSeen([...asked.filter((each) => withHost(each).host), ...entries.map(({ subject }) => subject)], () =>
    transact([entryStore], (transaction) => Promise.all(entries.map((entry) => putEntry(entry, transaction)))),
  );
  await entryChanges.announce();
}

/** Gives the reply as it is cached. */
export async function saveLookup(entry: Entry, reply: Reply) {
  const save = () =>
    transact(HISTORY_STORES, async (transaction) => {
      await putEntry(entry, transaction);
      const key = keyOfAnswer(entry.origin, reply);
      const stored = await loadReply(key, transaction);
      const next = nextInCache(stored, reply);
      if (next !== stored) await putReply(key, next, transaction);
      return next;
    });
  return (await isInHistory(entry.origin, entry.subject)) ? save() : storeAsSeen([entry.subject], save);
}
