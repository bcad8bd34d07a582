// Keeps the stored lists in step with the subscriptions of the policy.

import { saveList } from '../lists/store';
import { isSameJson } from '../parsing/json';
import { listStore, sourceChanges } from '../sources/store';
import { loadPushed, type Pushed } from './policy';
import { removeList } from './store';

async function follow({ secret, ...wanted }: Pushed) {
  const list = await listStore.get(wanted.id);
  if (!list) return saveList({ ...wanted, enabled: true, isManaged: true }, []);
  const subscription = { ...wanted.subscription, choices: list.subscription?.choices };
  const changed = { ...wanted, subscription };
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
