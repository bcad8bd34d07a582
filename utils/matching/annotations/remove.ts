import { transact } from '../../platform/storage/store';
import { addAnnotations } from './add';
import { annotationChanges, annotationStore } from './store';

/** Removes every pin and note but those on the `spared` values, and gives the function that puts them back. */
export async function removeAnnotations(spared = new Set<string>()): Promise<() => Promise<void>> {
  const removed = (await annotationStore.getAll()).filter(({ indicator }) => !spared.has(indicator.value));
  await transact([annotationStore], (transaction) =>
    Promise.all(removed.map(({ indicator }) => annotationStore.delete(indicator.value, transaction))),
  );
  await annotationChanges.announce(undefined);
  return async () => {
    await transact([annotationStore], (transaction) => addAnnotations(removed, transaction));
    await annotationChanges.announce(undefined);
  };
}
