// Cases: named sets of values, each with its own copy of the evidence, which is never evicted.

import { fail } from '../base/failure';
import { caseEntryStore, caseHostStore, caseStore, EVIDENCE_STORES } from '../evidence/lookups/case-evidence';
import { subjectOf, withHost } from '../indicators/canonical';
import { type Indicator, isHash, isRange } from '../indicators/indicator';
import { meantValue } from '../indicators/site-urls';
import { annotationStore } from '../matching/annotations/store';
import type { Case, Place } from '../platform/case';
import { topic } from '../platform/storage/session';
import { Store, type Transaction, under } from '../platform/storage/store';
import type { Reason } from '../sources/generations/keys';
import type { Listing } from '../sources/listing';

export { caseChanges, caseEntryStore, caseReplyStore, caseStore } from '../evidence/lookups/case-evidence';
export type { Case, Place };

/** `listings` and `places` are of one value, and `name` and `place` are in characters. */
export const CASE_LIMITS = { cases: 1000, values: 5000, listings: 50, places: 50, name: 200, place: 2000 };

/** A listing as it was, which outlives its source. */
export interface KeptListing extends Listing {
  reason: Reason;
  source: { kind: 'feed' | 'list'; name: string; private?: boolean; sample?: boolean };
}

/** Its note is the one that a lookup shows, in `annotations`. */
export interface CaseValue {
  indicator: Indicator;
  addedAt: number;
  foundIn: Place[];
  /** What listed it when it was added. */
  listings: KeptListing[];
  /** How many more there were, past the limit. */
  unkeptListings?: number;
  /** Of the latest adding, so that Undo leaves alone what another window has added again since. */
  stamp?: string;
}

export const caseValueStore = new Store<[caseId: string, value: string], CaseValue>('case-values');

/** Names the case whose note changed. A keystroke is no reason to read a case's values again. */
export const caseNoteChanges = topic<string>('case-note');

/** All that a change to a case may write to. */
export const CASE_STORES = [...EVIDENCE_STORES, caseValueStore, annotationStore];

/** The last one changed first. */
export const loadCases = async () => (await caseStore.getAll()).sort((a, b) => b.changedAt - a.changedAt);

export const loadCaseValues = (caseId: string) => caseValueStore.getAll(under(caseId));

/** As their notes and pins are filed. */
export const loadValuesInCases = async () =>
  new Set((await caseValueStore.keys()).map(([, value]) => meantValue(value)));

/** Of the hosts that have a reply. */
export const loadCaseEntries = (caseId: string) => caseEntryStore.getAll(under(caseId));

export const loadCaseHosts = (caseId: string) => caseHostStore.getAll(under(caseId));

/** What is enriched for a value. A hash or a range has none. */
export const hostOf = (indicator: Indicator) =>
  isHash(indicator) || isRange(indicator) ? undefined : subjectOf(withHost(indicator));

/** The hosts of these values, each once. */
export function hostsOf(values: { indicator: Indicator }[]): Map<string, Indicator> {
  const hosts = values.flatMap(({ indicator }) => hostOf(indicator) ?? []);
  return new Map(hosts.map((host) => [host.value, host]));
}

/** Ends each change to a case's values: counts them, and fails past a limit, which undoes the transaction. */
export async function recount(caseId: string, changedAt: number, transaction: Transaction) {
  const [stored, size, cases] = await Promise.all([
    caseStore.get(caseId, transaction),
    caseValueStore.count(under(caseId), transaction),
    caseStore.count(undefined, transaction),
  ]);
  if (size > CASE_LIMITS.values) fail('too-large', 'The case', CASE_LIMITS.values, 'values');
  if (cases > CASE_LIMITS.cases) fail('too-large', 'The number of cases', CASE_LIMITS.cases, 'cases');
  if (stored) await caseStore.put(caseId, { ...stored, size, changedAt }, transaction);
}

/** The places of both, each once, as far as the limit. */
export function bothPlaces(present: Place[], added: Place[]): Place[] {
  const byText = new Map([...present, ...added].map((place) => [`${place.title}\n${place.url}`, place]));
  return [...byText.values()].slice(0, CASE_LIMITS.places);
}
