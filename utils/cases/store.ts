// Cases: named sets of values, each with its own copy of the evidence, which is never evicted.

import { fail } from '../base/failure';
import type { Profile } from '../evidence/analysis/overlaps';
import { caseEntryStore, caseHostStore, caseStore, EVIDENCE_STORES } from '../evidence/lookups/case-evidence';
import { canonicalHost, hostOf } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { recordKey } from '../indicators/record-key';
import { meantValue } from '../indicators/site-urls';
import type { Place } from '../platform/secrets/place';
import { topic } from '../platform/storage/session';
import { Store, type Transaction, under } from '../platform/storage/store';
import type { Reason } from '../sources/generations/keys';
import type { Listing } from '../sources/listing';

export { caseChanges, caseEntryStore, caseReplyStore, caseStore } from '../evidence/lookups/case-evidence';

/** `listings` and `places` are of one value, and `name` and `place` are in characters. */
export const CASE_LIMITS = { cases: 1000, values: 5000, listings: 50, places: 50, name: 200, place: 2000 };

/** A listing as it was, which outlives its source. */
export interface KeptListing extends Listing {
  reason: Reason;
  source: { kind: 'feed' | 'list'; name: string; private?: boolean; sample?: boolean };
}

/** Its verdicts and notes are in the value's record. */
export interface CaseValue {
  indicator: Indicator;
  addedAt: number;
  foundIn: Place[];
  /** What listed it when it was added. */
  listings: KeptListing[];
  /** How many more there were, past the limit. */
  unkeptListings?: number;
  /** There was no source to check it against when it was added. */
  isUnchecked?: boolean;
  /** By the id of each adding, the places that it brought. Undo takes one away, and the value goes with the last. */
  addings?: Record<string, Place[]>;
}

export const caseValueStore = new Store<[caseId: string, value: string], CaseValue>('case-values');

/** Names the case whose note changed. A keystroke is no reason to read a case's values again. */
export const caseNoteChanges = topic<string>('case-note');

/** All that a change to a case may write to. */
export const CASE_STORES = [...EVIDENCE_STORES, caseValueStore];

/** The last one changed first. */
export const loadCases = async () => (await caseStore.getAll()).sort((a, b) => b.changedAt - a.changedAt);

export const loadCaseValues = (caseId: string) => caseValueStore.getAll(under(caseId));

/** By the keys of their records. */
export const loadValuesInCases = async () =>
  new Set((await caseValueStore.keys()).map(([, value]) => recordKey(value)));

/** Of the hosts that have a reply. */
export const loadCaseEntries = (caseId: string) => caseEntryStore.getAll(under(caseId));

export const loadCaseHosts = (caseId: string) => caseHostStore.getAll(under(caseId));

/** The hosts of these values, each once. */
export function hostsOf(values: { indicator: Indicator }[]): Map<string, Indicator> {
  const hosts = values.flatMap(({ indicator }) => hostOf(indicator) ?? []);
  return new Map(hosts.map((host) => [host.value, host]));
}

/** Ends each change to a case's values: counts them, and fails past a limit, which undoes the transaction. */
export async function recount(caseId: string, changedAt: number, transaction: Transaction) {
  const [stored, size] = await Promise.all([
    caseStore.get(caseId, transaction),
    caseValueStore.count(under(caseId), transaction),
  ]);
  if (size > CASE_LIMITS.values) fail('too-large', 'The case', CASE_LIMITS.values, 'values');
  const isNew = stored?.size === undefined;
  if (isNew && (await caseStore.count(undefined, transaction)) > CASE_LIMITS.cases)
    fail('too-large', 'The number of cases', CASE_LIMITS.cases, 'cases');
  if (stored) await caseStore.put(caseId, { ...stored, size, changedAt }, transaction);
}

/** The places of both, each once, as far as the limit. */
export function bothPlaces(present: Place[], added: Place[]): Place[] {
  const byText = new Map([...present, ...added].map((place) => [`${place.title}\n${place.url}`, place]));
  return [...byText.values()].slice(0, CASE_LIMITS.places);
}

/** The value with these addings. One that came with a file or an earlier version counts as an adding with no id. */
export function withAddings(value: CaseValue, addings: Record<string, Place[]>): CaseValue {
  return { ...value, addings, foundIn: bothPlaces([], Object.values(addings).flat()) };
}

export const addingsOf = ({ addings, foundIn }: CaseValue) => addings ?? { '': foundIn };

/** What a case's graph has besides its values: the hosts of its URLs and mailboxes, and its hosts' addresses. */
export function joinedValues(values: { indicator: Indicator }[], profiles: Profile[]): Indicator[] {
  const addresses = profiles.flatMap(({ traits }) => traits.address.flatMap((address) => canonicalHost(address) ?? []));
  const joined = new Map([...hostsOf(values).values(), ...addresses].map((each) => [each.value, each]));
  for (const { indicator } of values) joined.delete(meantValue(indicator.value));
  return [...joined.values()];
}
