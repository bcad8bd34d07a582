// The cases' own copies of results and registries' answers, which are never evicted. A host has the latest, and also
// the first once a later one has replaced it. Every lookup offers its result here, so this lies with the history.

import { fail } from '../../base/failure';
import type { Indicator } from '../../indicators/indicator';
import type { Note } from '../../matching/records/statements';
import { topic } from '../../platform/storage/session';
import { Store, type Transaction, transact } from '../../platform/storage/store';
import type { RegistryAnswer } from '../../providers/rdap/registration';
import { countChanges } from '../../providers/sections/differences';
import { differencesIn, type Entry, hasData, type StoredReply } from './entry';

export interface Case {
  /** A UUID, which a case file keeps. */
  id: string;
  name: string;
  notes: Note[];
  createdAt: number;
  changedAt: number;
  /** Whether what it keeps from providers is sample data. The first of it settles this, and no other kind joins it. */
  sample?: boolean;
  /** How many values it has, so that a list of cases need read none. Whatever stores a value keeps this right. */
  size?: number;
}

type Key = [caseId: string, host: string];

/** Each host of a case has one, with or without evidence. */
export interface CaseHost {
  host: Indicator;
  answer?: RegistryAnswer;
  firstAnswer?: RegistryAnswer;
  /** Whether `answer` says something other than the one that it replaced. */
  hasAnswerChanged?: boolean;
}

/** Only a host with a reply has one. */
export interface CaseEntry extends Entry {
  /** How many rows differ from the reply before. Absent while the case has had only one. */
  changes?: number;
}

export const caseStore = new Store<string, Case>('cases');
export const caseHostStore = new Store<Key, CaseHost>('case-hosts');
export const caseEntryStore = new Store<Key, CaseEntry>('case-entries');
export const caseReplyStore = new Store<Key, StoredReply>('case-replies');
export const firstReplyStore = new Store<Key, StoredReply>('case-first-replies');

export const HOST_STORES = [caseHostStore, caseEntryStore, caseReplyStore, firstReplyStore];
export const EVIDENCE_STORES = [caseStore, ...HOST_STORES];

/** Names the case that changed. */
export const caseChanges = topic<string>('cases');

export async function announceCases(caseIds: Iterable<string>) {
  for (const id of caseIds) await caseChanges.announce(id);
}

export const isOtherKind = (kept: Pick<Case, 'sample'>, sample: boolean) => kept.sample === !sample;

/** Fails unless the case is there and can take a reply of this kind. */
export async function checkKind(caseId: string, sample: boolean) {
  const kept = (await caseStore.get(caseId)) ?? fail('no-case');
  if (isOtherKind(kept, sample)) fail('other-kind', !sample);
}

/** Files a reply as the host's latest or its first, if it is either. The first reply settles the case's kind. */
export async function keepResult(caseId: string, entry: Entry, reply: StoredReply, transaction: Transaction) {
  const key: Key = [caseId, entry.subject.value];
  const [owner, kept] = await Promise.all([caseStore.get(caseId, transaction), caseEntryStore.get(key, transaction)]);
  if (!owner || isOtherKind(owner, reply.sample) || kept?.reply?.at === reply.at) return false;
  if (owner.sample === undefined) await caseStore.put(caseId, { ...owner, sample: reply.sample }, transaction);
  const latest = kept && (await caseReplyStore.get(key, transaction));
  if (kept && latest && reply.at < latest.at) {
    await keepIfFirst(key, reply, transaction);
    await caseEntryStore.put(key, { ...kept, changes: kept.changes ?? changesIn(latest) }, transaction);
    return true;
  }
  if (latest) await keepIfFirst(key, latest, transaction);
  await Promise.all([
    caseEntryStore.put(key, { ...entry, ...(latest && { changes: changesIn(reply) }) }, transaction),
    caseReplyStore.put(key, reply, transaction),
  ]);
  return true;
}

/** How many rows differ from the reply before. */
export function changesIn(reply: StoredReply) {
  const differences = differencesIn(reply);
  return differences?.until === reply.at ? countChanges(differences.sections) : 0;
}

export async function keepIfFirst(key: Key, reply: StoredReply, transaction: Transaction) {
  const first = await firstReplyStore.get(key, transaction);
  if (!first || reply.at < first.at) await firstReplyStore.put(key, reply, transaction);
}

/** The host with the earliest and the latest of its own answers and these. Sample and real ones are not mixed. */
export function withAnswers(kept: CaseHost, answers: (RegistryAnswer | undefined)[]): CaseHost {
  const all = [kept.firstAnswer, kept.answer, ...answers].filter((answer) => answer !== undefined);
  const inOrder = all.filter(({ sample }) => sample === all[0]?.sample).sort((a, b) => a.at - b.at);
  const [first, answer] = [inOrder[0], inOrder.at(-1)];
  if (!first || !answer) return kept;
  if (first.at === answer.at) return { host: kept.host, answer };
  const before = inOrder.findLast(({ at }) => at < answer.at);
  const isKept = kept.firstAnswer && kept.answer?.at === answer.at;
  const hasAnswerChanged = isKept ? kept.hasAnswerChanged : contentOf(before) !== contentOf(answer);
  return { host: kept.host, answer, firstAnswer: first, hasAnswerChanged };
}

const contentOf = (answer?: RegistryAnswer) =>
  JSON.stringify(
    Object.entries(answer?.record ?? {})
      .filter(([, value]) => value !== undefined)
      .sort(),
  );

/** A result fills the gap in each case that has none, or only "no data". It replaces that of the case that asked. */
export async function offerResult(
  entry: Entry,
  loadReply: () => Promise<StoredReply | undefined>,
  askingCase: string | undefined,
  transaction: Transaction,
): Promise<string[]> {
  const changed: string[] = [];
  if (!entry.reply) return changed;
  for (const key of await caseHostStore.keysBy('host', entry.subject.value, transaction)) {
    const [caseId] = key;
    const kept = (await caseEntryStore.get(key, transaction))?.reply;
    const fillsGap = !kept || (!hasData(kept) && hasData(entry.reply));
    const reply = (fillsGap || caseId === askingCase) && (await loadReply());
    if (reply && (await keepResult(caseId, entry, reply, transaction))) changed.push(caseId);
  }
  return changed;
}

/** The same for a registry's answer. */
export async function offerAnswer(host: Indicator, answer: RegistryAnswer, askingCase?: string) {
  const changed: string[] = [];
  await transact([caseStore, caseHostStore], async (transaction) => {
    for (const key of await caseHostStore.keysBy('host', host.value, transaction)) {
      const [caseId] = key;
      const [owner, kept] = await Promise.all([
        caseStore.get(caseId, transaction),
        caseHostStore.get(key, transaction),
      ]);
      if (!owner || !kept || isOtherKind(owner, answer.sample)) continue;
      if (kept.answer && (caseId !== askingCase || kept.answer.at === answer.at)) continue;
      await caseHostStore.put(key, withAnswers(kept, [answer]), transaction);
      changed.push(caseId);
    }
  });
  await announceCases(changed);
}
