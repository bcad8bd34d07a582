import type { Transaction } from '../../platform/storage/store';
import type { Annotation } from './store';
import { annotationStore } from './store';

/** Both notes, with no paragraph added that is there already. "malicious" is not a paragraph of "not malicious". */
export function bothNotes(present: string, added: string) {
  const has = (note: string, part: string) => `\n\n${note}\n\n`.includes(`\n\n${part}\n\n`);
  if (!added || has(present, added)) return present;
  if (!present || has(added, present)) return added;
  const paragraphs = new Set(present.split('\n\n'));
  return [present, ...added.split('\n\n').filter((paragraph) => !paragraphs.has(paragraph))].join('\n\n');
}

/** Adds to the pins and notes that are there, and drops none. The caller announces it. */
export async function addAnnotations(annotations: Annotation[], transaction: Transaction) {
  for (const added of annotations) {
    const present = (await annotationStore.get(added.indicator.value, transaction)) ?? added;
    const merged = { ...present, pinned: present.pinned || added.pinned, note: bothNotes(present.note, added.note) };
    await annotationStore.put(added.indicator.value, merged, transaction);
  }
}
