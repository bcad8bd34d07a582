// The entries of private windows. They are in session storage, whose 10 MB the rest of Spoor needs too, so both their
// number and their size are bounded: a run's 500 and 100 others, at 8 KB each, come to under 5 MB.

import { browser } from 'wxt/browser';
import { sessionItem } from '../../platform/storage/session';
import type { TraitKind } from '../../providers/sections/traits';
import type { Entry } from './entry';

export const PRIVATE_PREFIX = 'private:';

const ENTRY_PREFIX = `${PRIVATE_PREFIX}entry `;
const ENTRY_BYTES = 8000;

/** Besides those of the latest run. */
const ENTRIES_KEPT = 100;

/** `isAbridged` says that some of its traits were left out for lack of room. */
export type KeptEntry = Entry & { isAbridged?: boolean };

const keyOf = (origin: string, subject: string) => `${ENTRY_PREFIX}${origin} ${subject}`;

/** An entry is stored as text, since the quota charges an object for much more than its length. */
const parsed = (text: string): KeptEntry => JSON.parse(text);

const runKeys = sessionItem<string[]>(`${PRIVATE_PREFIX}bulk-hosts`);

const encoder = new TextEncoder();
const bytesOf = (value: unknown) => encoder.encode(JSON.stringify(value)).length;

/** The kinds take turns, the most recently seen of each first, so that many of one kind do not crowd out another. */
function abridged(entry: Entry): KeptEntry {
  if (bytesOf(entry) <= ENTRY_BYTES) return entry;
  const kinds = Object.keys(entry.traits) as TraitKind[];
  const inTurn = kinds
    .flatMap((kind) => entry.traits[kind].map((value, rank) => ({ kind, value, rank })))
    .sort((a, b) => a.rank - b.rank);
  const short = { ...entry, traits: { ...entry.traits }, isAbridged: true };
  for (const kind of kinds) short.traits[kind] = [];
  let room = ENTRY_BYTES - bytesOf(short);
  for (const { kind, value } of inTurn) {
    const bytes = bytesOf(value) + ','.length;
    if (bytes > room) continue;
    short.traits[kind].push(value);
    room -= bytes;
  }
  return short;
}

async function evict(kept: string[]) {
  const spared = new Set(kept);
  const surplus = Object.entries(await browser.storage.session.get())
    .filter(([key]) => key.startsWith(ENTRY_PREFIX) && !spared.has(key))
    .map(([key, text]) => ({ key, at: parsed(text as string).at }))
    .sort((a, b) => b.at - a.at)
    .slice(ENTRIES_KEPT);
  await browser.storage.session.remove(surplus.map(({ key }) => key));
}

export async function loadPrivateEntry(origin: string, subject: string) {
  const text = await sessionItem<string>(keyOf(origin, subject)).get();
  return text === undefined ? undefined : parsed(text);
}

export async function savePrivateEntry(entry: Entry) {
  const key = keyOf(entry.origin, entry.subject.value);
  await sessionItem<string>(key).set(JSON.stringify(abridged(entry)));
  const kept = (await runKeys.get()) ?? [];
  if (!kept.includes(key)) await evict(kept);
}

/** Spares these hosts' entries from eviction, in place of those of the run before. */
export async function keepForPrivateRun(origin: string, hosts: string[]) {
  const kept = hosts.map((host) => keyOf(origin, host));
  await runKeys.set(kept);
  await evict(kept);
}
