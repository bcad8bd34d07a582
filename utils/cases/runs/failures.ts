// A case's values keep their failures, since the run that met them is replaced by the next and is in no file.

import type { Failure } from '../../base/failure';
import { transact } from '../../platform/storage/store';
import { outcomeOf } from '../../providers/answer';
import { caseValueStore, KEPT_FAILURE_KINDS, type KeptFailure } from '../store';
import type { Task } from './run';

/** What stands in the way only by the user's settings is not kept. */
function toKeep(provider: string, failure?: Failure): KeptFailure[] {
  if (!failure || (outcomeOf({ provider, failure }) !== 'failed' && failure.kind !== 'not-covered')) return [];
  const kind = KEPT_FAILURE_KINDS.find((each) => each === failure.kind) ?? 'provider';
  return [{ provider, at: Date.now(), kind, message: failure.message }];
}

/** Notes how a task ended on the case's values that it was about. */
export async function keepOutcome(caseId: string, { provider, subject, failure }: Task) {
  const kept = toKeep(provider, failure);
  const keys = (await caseValueStore.keysBy('subject', subject.value)).filter(([id]) => id === caseId);
  await transact([caseValueStore], async (transaction) => {
    for (const key of keys) {
      const value = await caseValueStore.get(key, transaction);
      const failures = [...(value?.failures ?? []).filter((each) => each.provider !== provider), ...kept];
      if (value && (value.failures || kept.length)) await caseValueStore.put(key, { ...value, failures }, transaction);
    }
  });
}

/** The latest of each provider. */
export const latestFailures = (values: ({ failures?: KeptFailure[] } | undefined)[]): KeptFailure[] => {
  const all = values.flatMap((value) => value?.failures ?? []).sort((a, b) => a.at - b.at);
  return [...new Map(all.map((each) => [each.provider, each])).values()];
};
