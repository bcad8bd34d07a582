// Keeps the stored lists in step with the subscriptions of the policy.

import { isSameJson } from '../../base/json';
import { saveList } from '../lists/store';
import { listStore, sourceChanges } from '../store';
import { loadPushed, type Pushed } from './policy';
import { removeList } from './store';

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
