// Subscriptions as jobs of the sync schedule, and the stored lists kept in step with those that the policy names.

import { fail } from '../../base/failure';
import { isSameJson } from '../../base/json';
import { policySubscriptions } from '../../platform/settings/policy';
import { saveList } from '../lists/store';
import { loadLists } from '../load';
import type { List } from '../source';
import { listStore, sourceChanges } from '../store';
import { runSync, type SyncJob } from '../sync/job';
import { nextRefreshAt } from '../sync/state';
import { findSecret, hasSecretInPolicy, loadPushed, type Pushed } from './policy';
import { refresh } from './refresh';
import { removeList } from './store';
import type { Subscription } from './subscription';

async function follow({ secret, ...wanted }: Pushed) {
  const list = await listStore.get(wanted.id);
  const { choices, marking } = list?.subscription ?? {};
  const subscription = { ...wanted.subscription, choices, marking };
  const changed = { ...wanted, private: wanted.private ?? Boolean(marking), subscription };
  if (!list) return saveList({ ...changed, enabled: true, isManaged: true }, []);
  if (isSameJson({ ...list, ...changed }, list)) return;
  await listStore.update(wanted.id, (current) => current && { ...current, ...changed });
  await sourceChanges.announce();
}

export async function followPolicy() {
  const pushed = (await loadPushed())?.pushed;
  if (!pushed) return;
  for (const each of pushed) await follow(each);
  for (const { id, isManaged } of await listStore.getAll()) {
    if (isManaged && !pushed.some((each) => each.id === id)) await (await removeList(id)).settle();
  }
}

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
