// Earlier lookups and the service's replies to them. The replies are also the cache.
import type { Indicator } from '../indicators/indicator';
import { filterText } from '../indicators/refang';
import type { Section } from '../service/enrichment';
import { database, read, readAll, under, update } from '../storage/database';
import { changes, clearSessionItems, sessionItem } from '../storage/session';
import type { Differences } from './differences';
import { type Traits, traitsOf } from './traits';

/** Of entries that are neither pinned nor noted. */
export const HISTORY_LIMITS = { entries: 1000, megabytes: 200 };

/** Of each kind, the most recently seen. */
export const TRAITS_KEPT = 200;

export interface Entry {
  origin: string;
  subject: Indicator;
  /** When it was last looked up. */
  at: number;
  pinned: boolean;
  note: string;
  /** Whether the feed or a list had it then. */
  wasKnown: boolean;
  traits: Traits;
  /** Absent if nothing was fetched, as for a hash. `counts` is absent if the service had no data. */
  reply?: { at: number; bytes: number; sample: boolean; lastSeen?: number; counts?: Record<Section, number> };
}

export interface StoredReply {
  at: number;
  sample: boolean;
  /** As the service sent it, so that a later version can read more from it. Absent for a 404. */
  raw?: string;
  differences?: Differences;
}

export const blankEntry = (origin: string, subject: Indicator): Entry => ({
  origin,
  subject,
  at: Date.now(),
  pinned: false,
  note: '',
  wasKnown: false,
  traits: traitsOf(subject, undefined),
});

export const PRIVATE_PREFIX = 'private:';

const privateEntry = (origin: string, subject: string) => sessionItem<Entry>(`${PRIVATE_PREFIX}${origin} ${subject}`);

/** Replies for private windows stay in the worker's memory, and only the latest few. */
const privateReplies = new Map<string, StoredReply>();
const PRIVATE_REPLIES_KEPT = 20;

export async function forgetPrivateLookups() {
  privateReplies.clear();
  await clearSessionItems(PRIVATE_PREFIX);
}

export const isKept = ({ pinned, note }: Entry) => pinned || note !== '';

/** The latest first. With no origin, those of every service. */
export async function loadHistory(origin?: string): Promise<Entry[]> {
  return (await readAll<Entry>('lookups', origin ? under(origin) : undefined)).sort((a, b) => b.at - a.at);
}

export async function loadEntry(origin: string, subject: string, isPrivate: boolean) {
  return (
    (isPrivate ? await privateEntry(origin, subject).get() : undefined) ?? read<Entry>('lookups', [origin, subject])
  );
}

export async function loadReply(origin: string, host: string, isPrivate: boolean) {
  return (
    (isPrivate ? privateReplies.get(`${origin} ${host}`) : undefined) ?? read<StoredReply>('replies', [origin, host])
  );
}

export async function forget(entries: Entry[], unless: (current: Entry) => boolean = () => false) {
  const transaction = (await database()).transaction(['lookups', 'replies'], 'readwrite');
  for (const { origin, subject } of entries) {
    const key: [string, string] = [origin, subject.value];
    const current = (await transaction.objectStore('lookups').get(key)) as Entry | undefined;
    if (current && unless(current)) continue;
    await Promise.all([transaction.objectStore('lookups').delete(key), transaction.objectStore('replies').delete(key)]);
  }
  await transaction.done;
  await changes.history.announce();
}

async function evict(origin: string) {
  let bytes = 0;
  const surplus = (await loadHistory(origin))
    .filter((entry) => !isKept(entry))
    .filter(({ reply }, at) => {
      bytes += reply?.bytes ?? 0;
      return at >= HISTORY_LIMITS.entries || bytes > HISTORY_LIMITS.megabytes * 1e6;
    });
  await forget(surplus, isKept);
}

/** Records a lookup, keeping the entry's pin and note. `reply` is given when it is new. */
export async function remember(entry: Entry, reply: StoredReply | undefined, isPrivate: boolean) {
  const key: [string, string] = [entry.origin, entry.subject.value];
  if (isPrivate) {
    if (reply) privateReplies.set(key.join(' '), reply);
    for (const old of [...privateReplies.keys()].slice(0, -PRIVATE_REPLIES_KEPT)) privateReplies.delete(old);
    return privateEntry(...key).set(entry);
  }
  const transaction = (await database()).transaction(['lookups', 'replies'], 'readwrite');
  const { pinned, note } = ((await transaction.objectStore('lookups').get(key)) as Entry | undefined) ?? entry;
  await Promise.all([
    transaction.done,
    transaction.objectStore('lookups').put({ ...entry, pinned, note }, key),
    reply && transaction.objectStore('replies').put(reply, key),
  ]);
  await evict(entry.origin);
}

/** Changes an entry's pin or note. `entry` itself is stored if the history does not have it yet. */
export async function annotate(entry: Entry, change: (current: Entry) => Partial<Entry>) {
  await update<Entry>('lookups', [entry.origin, entry.subject.value], (current = entry) => ({
    ...current,
    ...change(current),
  }));
  await changes.history.announce();
}

/** The entries whose value or note has the text, pinned ones first. */
export function searchHistory(entries: Entry[], text: string): Entry[] {
  const needle = filterText(text);
  return entries
    .filter(({ subject, note }) => subject.value.includes(needle) || filterText(note).includes(needle))
    .sort((a, b) => Number(b.pinned) - Number(a.pinned));
}
