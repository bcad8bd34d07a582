// A case with all that it keeps, as a file carries it. Undo merges back what was taken out in the same way, so it keeps
// what was done meanwhile.

import { fail } from '../base/failure';
import { groupBy, latestBy } from '../base/maps';
import { inParts } from '../base/slices';
import { mergeStatements } from '../matching/records/statements';
import { type Transaction, under } from '../platform/storage/store';
import { ANSWER_STORES, answerStore, keyOfAnswer } from '../providers/replies';
import { type Evidence, loadEvidence, mergeEvidence } from './evidence';
import { latestFailures } from './runs/failures';
import {
  addingsOf,
  answerKeysOf,
  bothPlaces,
  type Case,
  type CaseValue,
  caseStore,
  caseValueStore,
  changeCase,
  changeMails,
  firstReplyStore,
  putValue,
  recount,
  settleKind,
} from './store';

export interface WholeCase extends Case {
  values: CaseValue[];
  evidence: Evidence[];
}

/** No two items may share a record. */
async function severalAtOnce<T>(items: T[], work: (item: T) => Promise<unknown>) {
  for (const part of inParts(items)) await Promise.all(part.map(work));
}

/** Of two that were added, the earlier stays, with what was listed then. */
function mergeValue(caseId: string, value: CaseValue, present: CaseValue | undefined, transaction: Transaction) {
  const addings = { ...(present && addingsOf(present)) };
  for (const [id, places] of Object.entries(addingsOf(value))) addings[id] = bothPlaces(addings[id] ?? [], places);
  const earlier = present && present.addedAt <= value.addedAt ? present : value;
  const failures = latestFailures([present, value]);
  return putValue(caseId, failures.length ? { ...earlier, failures } : earlier, addings, transaction);
}

/**
 * Adds a case to the one with its id, or stores it if there is none. Nothing is dropped or doubled, and a name that is
 * there stays. The transaction is on `CASE_STORES`, and `caseChanges` is announced after it.
 */
export async function mergeCase({ values, evidence, ...added }: WholeCase, transaction: Transaction) {
  const present = (await caseStore.get(added.id, transaction)) ?? added;
  const notes = mergeStatements(present.notes, added.notes);
  const opened = latestBy([...(present.opened ?? []), ...(added.opened ?? [])], ({ by }) => by);
  const { state } = (added.state?.at ?? 0) > (present.state?.at ?? 0) ? added : present;
  await caseStore.put(
    added.id,
    { ...present, notes, ...(state && { state }), ...(opened.length > 0 && { opened }) },
    transaction,
  );
  await changeMails(added.id, added.mails, [], transaction);
  const compared = evidence.flatMap(({ latest, first }) => (latest.traits ? [latest, first] : []));
  for (const sample of new Set([added, ...compared].flatMap((each) => each?.sample ?? [])))
    await settleKind(added.id, sample, transaction);
  const kept = await caseValueStore.getAll(under(added.id), transaction);
  const byValue = new Map(kept.map((each) => [each.indicator.value, each]));
  await severalAtOnce(values, (value) => mergeValue(added.id, value, byValue.get(value.indicator.value), transaction));
  await severalAtOnce(
    [...groupBy(evidence, ({ latest }) => String(keyOfAnswer('', latest))).values()],
    async (same) => {
      for (const each of same) await mergeEvidence(added.id, each, transaction);
    },
  );
  await recount(added.id, Math.max(present.changedAt, added.changedAt), transaction);
}

/** Deletes the chosen values, and the answers that no other value needs. Gives what it deleted. */
export async function takeOut(
  caseId: string,
  isChosen: (value: CaseValue) => boolean,
  transaction: Transaction,
): Promise<WholeCase> {
  const stored = (await caseStore.get(caseId, transaction)) ?? fail('no-case');
  const all = groupBy(await caseValueStore.getAll(under(caseId), transaction), isChosen);
  const [values = [], others = []] = [all.get(true), all.get(false)];
  const needed = new Set(answerKeysOf(caseId, others).map(String));
  const answers = await answerStore.getAll(under(caseId), transaction);
  const keys = answers.map((answer) => keyOfAnswer(caseId, answer)).filter((key) => !needed.has(String(key)));
  const evidence = await Promise.all(keys.map((key) => loadEvidence(key, transaction)));
  await Promise.all([
    ...values.map(({ indicator }) => caseValueStore.delete([caseId, indicator.value], transaction)),
    ...keys.flatMap((key) => [firstReplyStore, ...ANSWER_STORES].map((store) => store.delete(key, transaction))),
  ]);
  await recount(caseId, Date.now(), transaction);
  return { ...stored, values, evidence: evidence.filter((each) => each !== undefined) };
}

/** Gives the function that puts them back. */
export async function removeFromCase(caseId: string, values: string[]) {
  const chosen = new Set(values);
  const removed = await changeCase((transaction) =>
    takeOut(caseId, ({ indicator }) => chosen.has(indicator.value), transaction),
  );
  return () =>
    changeCase(async (transaction) => {
      const current = (await caseStore.get(caseId, transaction)) ?? fail('no-case');
      await mergeCase({ ...removed, ...current }, transaction);
    });
}

/** Gives the function that puts it back. The notes and verdicts on its values are not the case's, so they stay. */
export async function removeCase(caseId: string) {
  const removed = await changeCase(async (transaction) => {
    const whole = await takeOut(caseId, () => true, transaction);
    await caseStore.delete(caseId, transaction);
    return whole;
  });
  return () => changeCase((transaction) => mergeCase(removed, transaction));
}
