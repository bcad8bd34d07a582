// A case with all that it keeps, as a case file or a backup carries it, and as Undo puts it back.

import { fail } from '../base/failure';
import {
  announceCases,
  type CaseEntry,
  type CaseHost,
  caseHostStore,
  firstReplyStore,
  isOtherKind,
  keepIfFirst,
  keepResult,
  withAnswers,
} from '../evidence/lookups/case-evidence';
import type { StoredReply } from '../evidence/lookups/entry';
import { withHost } from '../indicators/canonical';
import { meantValue } from '../indicators/site-urls';
import { addAnnotations, bothNotes } from '../matching/annotations/add';
import { annotationChanges, annotationStore, blankAnnotation } from '../matching/annotations/store';
import { type Transaction, under } from '../platform/storage/store';
import {
  bothPlaces,
  type Case,
  type CaseValue,
  caseEntryStore,
  caseReplyStore,
  caseStore,
  caseValueStore,
  hostsOf,
  recount,
} from './store';

/** `entry` and `reply` come together. `digestOf` in `lookups/digest.ts` makes an entry's figures from its reply. */
export interface HostEvidence extends CaseHost {
  entry?: CaseEntry;
  reply?: StoredReply;
  /** Only if a later reply has replaced it. */
  firstReply?: StoredReply;
}

export interface WholeCase extends Case {
  values: (CaseValue & { note?: string })[];
  hosts: HostEvidence[];
}

export async function readEvidence(caseId: string, kept: CaseHost, transaction?: Transaction): Promise<HostEvidence> {
  const key: [string, string] = [caseId, kept.host.value];
  const [entry, reply, firstReply] = await Promise.all([
    caseEntryStore.get(key, transaction),
    caseReplyStore.get(key, transaction),
    firstReplyStore.get(key, transaction),
  ]);
  return { ...kept, ...(entry && { entry, reply }), ...(firstReply && { firstReply }) };
}

/** Reads every reply, so it is not for showing a case. */
export async function loadWholeCase(caseId: string): Promise<WholeCase> {
  const [stored, values, hosts] = await Promise.all([
    caseStore.get(caseId),
    caseValueStore.getAll(under(caseId)),
    caseHostStore.getAll(under(caseId)),
  ]);
  async function withNote({ stamp, ...value }: CaseValue) {
    const note = (await annotationStore.get(meantValue(value.indicator.value)))?.note;
    return note ? { ...value, note } : value;
  }
  return {
    ...(stored ?? fail('no-case')),
    values: await Promise.all(values.map(withNote)),
    hosts: await Promise.all(hosts.map((host) => readEvidence(caseId, host))),
  };
}

const AT_ONCE = 50;

/** Waiting for each request before making the next would take most of the time. No two items may share a record. */
async function severalAtOnce<T>(items: T[], work: (item: T) => Promise<void>) {
  for (let at = 0; at < items.length; at += AT_ONCE) await Promise.all(items.slice(at, at + AT_ONCE).map(work));
}

/** Gives whether it is new to the case. Of two that were added, the earlier stays, with what was listed then. */
async function mergeValue(caseId: string, value: CaseValue, transaction: Transaction) {
  const key: [string, string] = [caseId, value.indicator.value];
  const present = await caseValueStore.get(key, transaction);
  const earlier = present && present.addedAt <= value.addedAt ? present : value;
  const foundIn = bothPlaces(present?.foundIn ?? [], value.foundIn);
  await caseValueStore.put(key, { ...earlier, foundIn }, transaction);
  return !present;
}

/** Makes the host one of the case's, and keeps the earliest and the latest of both sides' evidence. */
export async function mergeEvidence(caseId: string, evidence: HostEvidence, transaction: Transaction) {
  const { entry, reply, firstReply, ...added } = evidence;
  const key: [string, string] = [caseId, added.host.value];
  const present = await caseHostStore.get(key, transaction);
  await caseHostStore.put(key, withAnswers(present ?? added, [added.firstAnswer, added.answer]), transaction);
  if (!entry || !reply) return;
  await keepResult(caseId, entry, reply, transaction);
  if (firstReply && firstReply.at < reply.at) await keepIfFirst(key, firstReply, transaction);
}

/**
 * Adds a case to the one with its id, or stores it if there is none. Nothing is dropped or doubled, and a name that is
 * there stays. The transaction is on `CASE_STORES`, and `announceMerged` follows it. Gives how many values were new.
 */
export async function mergeCase({ values, hosts, ...added }: WholeCase, transaction: Transaction): Promise<number> {
  const present = (await caseStore.get(added.id, transaction)) ?? added;
  const kinds = [added, ...hosts.flatMap(({ reply, firstReply }) => [reply, firstReply])];
  const sample = present.sample ?? kinds.find((each) => each?.sample !== undefined)?.sample;
  if (kinds.some((each) => each?.sample !== undefined && isOtherKind({ sample }, each.sample)))
    fail('other-kind', Boolean(sample));
  const note = bothNotes(present.note, added.note);
  await caseStore.put(added.id, { ...present, note, ...(sample !== undefined && { sample }) }, transaction);
  let fresh = 0;
  await severalAtOnce(values, async ({ note, ...value }) => {
    if (await mergeValue(added.id, value, transaction)) fresh++;
    if (!note) return;
    const blank = blankAnnotation(withHost(value.indicator), value.listings.length > 0);
    await addAnnotations([{ ...blank, note }], transaction);
  });
  const evidenceOn = new Map(hosts.map((evidence) => [evidence.host.value, evidence]));
  await severalAtOnce([...hostsOf(values)], ([name, host]) =>
    mergeEvidence(added.id, evidenceOn.get(name) ?? { host }, transaction),
  );
  await recount(added.id, Math.max(present.changedAt, added.changedAt), transaction);
  return fresh;
}

export async function announceMerged(caseIds: string[]) {
  await annotationChanges.announce(undefined);
  await announceCases(caseIds);
}
