// A case with all that it keeps, as a case file or a backup carries it, and as Undo puts it back.

import { fail } from '../base/failure';
import type { Case } from '../evidence/lookups/case-evidence';
import {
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
import { mergeStatements } from '../matching/records/statements';
import { type Transaction, under } from '../platform/storage/store';
import {
  addingsOf,
  bothPlaces,
  type CaseValue,
  caseEntryStore,
  caseReplyStore,
  caseStore,
  caseValueStore,
  hostsOf,
  recount,
  withAddings,
} from './store';

/** `entry` and `reply` come together. `digestOf` in `lookups/digest.ts` makes an entry's figures from its reply. */
export interface HostEvidence extends CaseHost {
  entry?: CaseEntry;
  reply?: StoredReply;
  /** Only if a later reply has replaced it. */
  firstReply?: StoredReply;
}

export interface WholeCase extends Case {
  values: CaseValue[];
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
  return {
    ...(stored ?? fail('no-case')),
    values: values.map(({ addings, ...value }) => value),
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
  const addings = { ...(present && addingsOf(present)) };
  for (const [id, places] of Object.entries(addingsOf(value))) addings[id] = bothPlaces(addings[id] ?? [], places);
  await caseValueStore.put(key, withAddings(earlier, addings), transaction);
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
 * there stays. The transaction is on `CASE_STORES`, and `announceCases` follows it. Gives how many values were new.
 */
export async function mergeCase({ values, hosts, ...added }: WholeCase, transaction: Transaction): Promise<number> {
  const present = (await caseStore.get(added.id, transaction)) ?? added;
  const kinds = [added, ...hosts.flatMap(({ reply, firstReply }) => [reply, firstReply])];
  const sample = present.sample ?? kinds.find((each) => each?.sample !== undefined)?.sample;
  if (kinds.some((each) => each?.sample !== undefined && isOtherKind({ sample }, each.sample)))
    fail('other-kind', Boolean(sample));
  const notes = mergeStatements(present.notes, added.notes);
  await caseStore.put(added.id, { ...present, notes, ...(sample !== undefined && { sample }) }, transaction);
  let fresh = 0;
  await severalAtOnce(values, async (value) => {
    if (await mergeValue(added.id, value, transaction)) fresh++;
  });
  const evidenceOn = new Map(hosts.map((evidence) => [evidence.host.value, evidence]));
  await severalAtOnce([...hostsOf(values)], ([name, host]) =>
    mergeEvidence(added.id, evidenceOn.get(name) ?? { host }, transaction),
  );
  await recount(added.id, Math.max(present.changedAt, added.changedAt), transaction);
  return fresh;
}
