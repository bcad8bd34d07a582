// What a set has besides its rows: the hosts of its URLs and mailboxes, and its hosts' addresses. They are nodes of its
// graph, so what analysts say of them goes with the set.

import { type Canonical, canonicalHost } from '../indicators/canonical';
import { type Indicator, isAddress } from '../indicators/indicator';
import { meantValue, recordKey } from '../indicators/record-key';
import { indicatorOfRecord } from '../matching/records/store';
import type { Answer } from '../providers/answer';
import { digest, keyOfAnswer } from '../providers/replies';
import { firstReplyStore, loadCaseAnswers, loadCases, loadValuesInCases } from './store';

const addressesIn = (answers: Pick<Answer, 'traits'>[]) => answers.flatMap(({ traits }) => traits?.address ?? []);

export function joinedValues(values: Canonical[], answers: Pick<Answer, 'traits'>[]): Indicator[] {
  const all = [
    ...values.flatMap(({ host }) => host ?? []),
    ...[...new Set(addressesIn(answers))].flatMap((address) => canonicalHost(address) ?? []),
  ];
  const joined = new Map(all.map((each) => [each.value, each]));
  for (const { indicator } of values) joined.delete(meantValue(indicator.value));
  return [...joined.values()];
}

/** Adds the case's first answers to the same questions, which may name an address that a host has since left. */
export async function withFirstKept(answers: Answer[], caseId?: string) {
  const all: Pick<Answer, 'traits'>[] = [...answers];
  for (const answer of answers.filter(({ traits }) => traits)) {
    const first = caseId && (await firstReplyStore.get(keyOfAnswer(caseId, answer)));
    if (first) all.push({ traits: digest(first).traits });
  }
  return all;
}

/** Those of these records' values that no case has, as a row or otherwise. */
export async function outsideCases(values: string[]): Promise<string[]> {
  const inCases = await loadValuesInCases();
  const others = () => values.filter((value) => !inCases.has(recordKey(value)));
  if (others().some((value) => isAddress(indicatorOfRecord(value))))
    for (const { id } of await loadCases())
      for (const address of addressesIn(await withFirstKept(await loadCaseAnswers(id), id))) inCases.add(address);
  return others();
}
