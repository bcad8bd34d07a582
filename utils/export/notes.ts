import { meantValue } from '../indicators/site-urls';
import { annotationStore } from '../matching/annotations/store';
import type { Item } from './dossier';

/** The user's notes on these values and on those whose verdicts they take, by value. */
export async function notesOn(items: Item[]): Promise<Map<string, string>> {
  const values = new Set(items.flatMap(({ indicator, verdict }) => [meantValue(indicator.value), verdict?.value]));
  const noted = (await annotationStore.getAll()).filter(({ indicator, note }) => note && values.has(indicator.value));
  return new Map(noted.map(({ indicator, note }) => [indicator.value, note]));
}
