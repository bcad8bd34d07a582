// Cases: named sets of values, each with its own copy of the evidence, which is never evicted.

import { fail } from '../base/failure';
import type { MailFacts } from '../formats/mail-facts';
import { canonical, subjectsOfValue, withHost } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { recordKey } from '../indicators/record-key';
import type { Note } from '../matching/records/statements';
import type { Place } from '../platform/secrets/place';
import { topic } from '../platform/storage/session';
import { Store, type Transaction, transact, under } from '../platform/storage/store';
import type { Reply } from '../providers/answer';
import { ANSWER_STORES, type AnswerKey, answerKey, answerStore } from '../providers/replies';
import { PROVIDERS } from '../providers/table';
import type { Reason } from '../sources/generations/keys';
import type { Listing } from '../sources/listing';
import type { Saved } from './saved';

/** `listings` and `places` are of one value, and `name` and `place` are in characters. */
export const CASE_LIMITS = { cases: 1000, values: 5000, mails: 200, listings: 50, places: 50, name: 200, place: 2000 };

export interface Case {
  /** A UUID, which a case file keeps. */
  id: string;
  name: string;
  notes: Note[];
  createdAt: number;
  changedAt: number;
  /** Whether what it keeps from providers is sample data. The first of it settles this, and no other kind joins it. */
  sample?: boolean;
  /** Who last closed or reopened it, and when. It is open until then. */
  state?: { isClosed: boolean; at: number; name?: string; isOwn?: true };
  /** How many values it has, so that a list of cases need read none. Whatever stores a value keeps this right. */
  size?: number;
  /** Of the case files that were opened into it, the latest from each sender. */
  opened?: Saved[];
  /** It was made of this user's pins, and those in a backup join it. */
  hasPins?: boolean;
  /** The reported e-mails that its values were added from. */
  mails?: MailFacts[];
}

/** A listing as it was, which outlives its source. */
export interface KeptListing extends Listing {
  reason: Reason;
  source: { kind: 'feed' | 'list'; name: string; private?: boolean; sample?: boolean };
}

/** `provider` stands for every kind but the other two. */
export const KEPT_FAILURE_KINDS = ['no-longer', 'not-covered', 'provider'] as const;

export interface KeptFailure {
  provider: string;
  /** It was asked about the URL or the mailbox itself, and not about its host. */
  isExact?: boolean;
  /** An answer from this time or later outdates it. */
  at: number;
  kind: (typeof KEPT_FAILURE_KINDS)[number];
  message: string;
}

/** Its verdicts and notes are in the value's record. */
export interface CaseValue {
  indicator: Indicator;
  addedAt: number;
  /** Its place among the values that were added at that time. */
  position?: number;
  foundIn: Place[];
  /** What listed it when it was added. */
  listings: KeptListing[];
  /** How many more there were, past the limit. */
  unkeptListings?: number;
  /** There was no source to check it against when it was added. */
  isUnchecked?: boolean;
  /** Why the last run that asked a provider about it got no answer. */
  failures?: KeptFailure[];
  /** By the id of each adding, the places that it brought. Undo takes one away, and the value goes with the last. */
  addings?: Record<string, Place[]>;
}

export const caseStore = new Store<string, Case>('cases');
/** Its index `subject` finds the cases that a new answer is of use to. */
export const caseValueStore = new Store<[caseId: string, value: string], CaseValue & { subjects?: string[] }>(
  'case-values',
);
/** The first reply to a question, once a later one has replaced it among the case's answers. */
export const firstReplyStore = new Store<AnswerKey, Reply>('first-replies');

export const caseChanges = topic('cases');

/** Of a case's note. A keystroke is no reason to read a case's values again. */
export const caseNoteChanges = topic('case-note');

/** All that a change to a case may write to. */
export const CASE_STORES = [caseStore, caseValueStore, firstReplyStore, ...ANSWER_STORES];

/** Runs `work` as one change to a case, and tells the views. */
export async function changeCase<T>(work: (transaction: Transaction) => Promise<T>) {
  const result = await transact(CASE_STORES, work);
  await caseChanges.announce();
  return result;
}

export const isOtherKind = (kept: Pick<Case, 'sample'>, sample: boolean) => kept.sample === !sample;

/** Fails unless the case is there and can take data of this kind. The first data settles its kind. */
export async function settleKind(caseId: string, sample: boolean, transaction: Transaction) {
  const stored = (await caseStore.get(caseId, transaction)) ?? fail('no-case');
  if (isOtherKind(stored, sample)) fail('other-kind', !sample);
  if (stored.sample === undefined) await caseStore.put(caseId, { ...stored, sample }, transaction);
}

/** The last one changed first. */
export const loadCases = async () => (await caseStore.getAll()).sort((a, b) => b.changedAt - a.changedAt);

/** In the order in which they were added. */
export const loadCaseValues = async (caseId: string) =>
  (await caseValueStore.getAll(under(caseId))).sort(
    (a, b) => a.addedAt - b.addedAt || (a.position ?? 0) - (b.position ?? 0),
  );

/** They and their hosts, by the keys of their records. */
export async function loadValuesInCases() {
  const values = (await caseValueStore.keys()).map(([, value]) => value);
  const urlsAndMailboxes = values.filter((value) => /[/@]/.test(value));
  return new Set([
    ...values.map(recordKey),
    ...urlsAndMailboxes.flatMap((value) => canonical(value)?.host?.value ?? []),
  ]);
}

export const loadCaseAnswers = (caseId: string) => answerStore.getAll(under(caseId));

export const loadCasesWith = async (subject: Indicator) =>
  new Set((await caseValueStore.keysBy('subject', subject.value)).map(([caseId]) => caseId));

/** What providers are asked about for these values, each once. */
export function subjectsOf(values: { indicator: Indicator }[]): Indicator[] {
  const subjects = values.flatMap(({ indicator }) => subjectsOfValue(withHost(indicator)));
  return [...new Map(subjects.map((subject) => [subject.value, subject])).values()];
}

/** Where a shelf would have the answers on these values, each key once, and the leading provider's first. */
export function answerKeysOf(shelf: string, values: { indicator: Indicator }[]): AnswerKey[] {
  const subjects = subjectsOf(values);
  const keys = PROVIDERS.flatMap((provider) => subjects.map((subject) => answerKey(shelf, provider, subject)));
  return [...new Map(keys.filter(([, question]) => question).map((key) => [String(key), key])).values()];
}

/** Ends each change to a case's values: counts them, and fails past a limit, which undoes the transaction. */
export async function recount(caseId: string, changedAt: number, transaction: Transaction) {
  const [stored, size] = await Promise.all([
    caseStore.get(caseId, transaction),
    caseValueStore.count(under(caseId), transaction),
  ]);
  if (size > CASE_LIMITS.values) fail('too-large', 'The case', CASE_LIMITS.values, 'values');
  if ((stored?.mails?.length ?? 0) > CASE_LIMITS.mails) fail('too-large', 'The case', CASE_LIMITS.mails, 'e-mails');
  const isNew = stored?.size === undefined;
  if (isNew && (await caseStore.count(undefined, transaction)) > CASE_LIMITS.cases)
    fail('too-large', 'The number of cases', CASE_LIMITS.cases, 'cases');
  if (stored) await caseStore.put(caseId, { ...stored, size, changedAt }, transaction);
}

/** Adds e-mails to a case, and takes out those with the ids in `removed`. Gives the ids of those that were new to it. */
export async function changeMails(
  caseId: string,
  added: MailFacts[] = [],
  removed: string[],
  transaction: Transaction,
) {
  const { mails: before = [], ...stored } = (await caseStore.get(caseId, transaction)) ?? fail('no-case');
  const all = new Map([...before, ...added].map((mail) => [mail.id, mail]));
  const mails = [...all.values()].filter(({ id }) => !removed.includes(id));
  await caseStore.put(caseId, { ...stored, ...(mails.length > 0 && { mails }) }, transaction);
  return [...all.keys()].slice(before.length);
}

/** The places of both, each once, as far as the limit. */
export function bothPlaces(present: Place[], added: Place[]): Place[] {
  const byText = new Map([...present, ...added].map((place) => [`${place.title}\n${place.url}`, place]));
  return [...byText.values()].slice(0, CASE_LIMITS.places);
}

/** Stores the value with these addings. One that came with a file or an earlier version has an adding with no id. */
export function putValue(caseId: string, value: CaseValue, addings: Record<string, Place[]>, transaction: Transaction) {
  const foundIn = bothPlaces([], Object.values(addings).flat());
  const subjects = subjectsOf([value]).map((subject) => subject.value);
  return caseValueStore.put([caseId, value.indicator.value], { ...value, addings, foundIn, subjects }, transaction);
}

export const addingsOf = ({ addings, foundIn }: CaseValue) => addings ?? { '': foundIn };
