// Subscriptions as jobs of the sync schedule.

import { fail } from '../../base/failure';
import { policySubscriptions } from '../../platform/settings/policy';
import { loadLists } from '../load';
import type { List } from '../source';
import { runSync, type SyncJob } from '../sync/job';
import { nextRefreshAt } from '../sync/state';
import { followPolicy } from './managed';
import { findSecret, hasSecretInPolicy } from './policy';
import { refresh } from './refresh';
import type { Subscription } from './subscription';

const loadSubscribed = async () => (await loadLists()).filter(({ subscription, failure }) => subscription && !failure);

const loadOne = async (id: string) => (await loadSubscribed()).find((list) => list.id === id) ?? fail('cancelled');

const makeJob = (list: List, acceptsSmaller = false): SyncJob => ({
  name: list.id,
  id: list.id,
  query: (list.subscription as Subscription).address,
  dueAt: (lastSync) => nextRefreshAt(list, lastSync),
  async run(turn) {
    // It may have been changed while it waited for its turn.
    const current = await loadOne(list.id);
    await refresh(current, await findSecret(current), turn, acceptsSmaller);
    // A new marking has made it private, which the policy may overrule.
    if (current.isManaged) await followPolicy();
  },
});

export async function subscriptionJobs(): Promise<SyncJob[]> {
  const isPolicyLate = !(await policySubscriptions.get());
  return (await loadSubscribed()).map((list) =>
    isPolicyLate && hasSecretInPolicy(list) ? { ...makeJob(list), dueAt: () => undefined } : makeJob(list),
  );
}

export const refreshList = async (id: string, acceptsSmaller = false) =>
  runSync(makeJob(await loadOne(id), acceptsSmaller));
