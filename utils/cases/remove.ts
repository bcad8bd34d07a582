// Taking values out of a case, and removing a case. Undo merges them back, so it keeps what was done meanwhile.

import { fail } from '../base/failure';
import { caseHostStore, HOST_STORES } from '../evidence/lookups/case-evidence';
import { type Transaction, transact, under } from '../platform/storage/store';
import { CASE_STORES, type CaseValue, caseChanges, caseStore, caseValueStore, hostsOf, recount } from './store';
import { mergeCase, readEvidence, type WholeCase } from './whole';

/** Deletes the chosen values, and the evidence on each host that is left with none. Gives what it deleted. */
export async function takeOut(
  caseId: string,
  isChosen: (value: CaseValue) => boolean,
  transaction: Transaction,
): Promise<WholeCase> {
  const stored = (await caseStore.get(caseId, transaction)) ?? fail('no-case');
  const all = await caseValueStore.getAll(under(caseId), transaction);
  const values = all.filter(isChosen);
  const needed = hostsOf(all.filter((value) => !isChosen(value)));
  const unneeded = (await caseHostStore.getAll(under(caseId), transaction)).filter(
    ({ host }) => !needed.has(host.value),
  );
  const hosts = await Promise.all(unneeded.map((host) => readEvidence(caseId, host, transaction)));
  await Promise.all([
    ...values.map(({ indicator }) => caseValueStore.delete([caseId, indicator.value], transaction)),
    ...hosts.flatMap(({ host }) => HOST_STORES.map((store) => store.delete([caseId, host.value], transaction))),
  ]);
  await recount(caseId, Date.now(), transaction);
  return { ...stored, values, hosts };
}

/** Runs `work` as one change to a case, and tells the views. */
export async function changeCase<T>(caseId: string, work: (transaction: Transaction) => Promise<T>) {
  const result = await transact(CASE_STORES, work);
  await caseChanges.announce(caseId);
  return result;
}

/** Gives the function that puts them back. */
export async function removeFromCase(caseId: string, values: string[]) {
  const chosen = new Set(values);
  const removed = await changeCase(caseId, (transaction) =>
    takeOut(caseId, ({ indicator }) => chosen.has(indicator.value), transaction),
  );
  return () =>
    changeCase(caseId, async (transaction) => {
      const current = (await caseStore.get(caseId, transaction)) ?? fail('no-case');
      await mergeCase({ ...removed, ...current }, transaction);
    });
}

/** Gives the function that puts it back. The notes and verdicts on its values are not the case's, so they stay. */
export async function removeCase(caseId: string) {
  const removed = await changeCase(caseId, async (transaction) => {
    const whole = await takeOut(caseId, () => true, transaction);
    await caseStore.delete(caseId, transaction);
    return whole;
  });
  return () => changeCase(caseId, (transaction) => mergeCase(removed, transaction));
}
