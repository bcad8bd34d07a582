// Subscriptions as jobs of the sync schedule.

import { fail } from '../../base/failure';
import { policySubscriptions } from '../../platform/settings/policy';
import { loadLists } from '../load';
import type { List } from '../source';
import { runSync, type SyncJob } from '../sync/job';
import { nextRefreshAt } from '../sync/state';
import { followPolicy } from './managed';
import { hasSecretInPolicy, secretOf } from './policy';
import { refresh } from './refresh';
import type { Subscription } from './subscription';

const loadSubscribed = async () => (await loadLists()).filter(({ subscription, failure }) => subscription && !failure);

const loadOne = async (id: string) => (await loadSubscribed()).find((list) => list.id === id) ?? fail('cancelled');

const jobOf = (list: List, acceptsSmaller = false): SyncJob => ({
  name: list.id,
  id: list.id,
  query: (list.subscription as Subscription).address,
  dueAt: (lastSync) => nextRefreshAt(list, lastSync),
  async run(turn) {
    // It may have been changed while it waited for its turn.
    const current = await loadOne(list.id);
    await refresh(current, await secretOf(current), turn, acceptsSmaller);
    // A new marking has made it private, which the policy may overrule.
    if (current.isManaged) await followPolicy();
  },
});

export async function subscriptionJobs(): Promise<SyncJob[]> {
  const isPolicyLate = !(await policySubscriptions.get());
  return (await loadSubscribed()).map((list) =>
    isPolicyLate && hasSecretInPolicy(list) ? { ...jobOf(list), dueAt: () => undefined } : jobOf(list),
  );
}

export const refreshList = async (id: string, acceptsSmaller = false) =>
  runSync(jobOf(await loadOne(id), acceptsSmaller));
