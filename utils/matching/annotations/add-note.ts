import { transact } from '../../platform/storage/store';
import { addAnnotations } from './add';
import { type Annotation, annotationChanges, annotationStore } from './store';

/**
 * Adds a paragraph to the note of each value, and gives the function that takes it out again. What is typed into
 * those notes in between stays.
 */
export async function addNote(blanks: Annotation[], paragraph: string): Promise<() => Promise<void>> {
  const changes: { value: string; before: string; after?: string }[] = [];
  await transact([annotationStore], async (transaction) => {
    const noteOn = async (value: string) => (await annotationStore.get(value, transaction))?.note;
    for (const blank of blanks) {
      const { value } = blank.indicator;
      const before = (await noteOn(value)) ?? '';
      await addAnnotations([{ ...blank, note: paragraph }], transaction);
      const after = await noteOn(value);
      if (after !== before) changes.push({ value, before, after });
    }
  });
  await annotationChanges.announce(undefined);

  const without = (note: string) =>
    note
      .split('\n\n')
      .filter((each) => each !== paragraph)
      .join('\n\n');

  return async () => {
    await transact([annotationStore], async (transaction) => {
      for (const { value, before, after } of changes) {
        const current = await annotationStore.get(value, transaction);
        if (!current) continue;
        const note = current.note === after ? before : without(current.note);
        if (note || current.pinned) await annotationStore.put(value, { ...current, note }, transaction);
        else await annotationStore.delete(value, transaction);
      }
    });
    await annotationChanges.announce(undefined);
  };
}
