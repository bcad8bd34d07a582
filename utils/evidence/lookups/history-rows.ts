// What the recent lookups and the address bar list: a service's lookups, and every value with a pin or a note.

import { filterText } from '../../indicators/refang';
import type { Annotation } from '../../matching/annotations/store';
import { annotationStore, blankAnnotation } from '../../matching/annotations/store';
import type { Entry } from './entry';
import { loadEntries } from './store';

export interface HistoryRow extends Annotation {
  /** Absent for a URL, and for what was looked up with another service. */
  entry?: Entry;
}

/** Pinned ones first, and then the latest. */
export function historyRows(entries: Entry[], annotations: Iterable<Annotation>): HistoryRow[] {
  const rows = new Map<string, HistoryRow>();
  for (const annotation of annotations) rows.set(annotation.indicator.value, annotation);
  for (const entry of entries) {
    const { subject, at, wasKnown } = entry;
    const own = rows.get(subject.value) ?? blankAnnotation({ indicator: subject }, wasKnown);
    rows.set(subject.value, { ...own, at, wasKnown, entry });
  }
  return [...rows.values()].sort((a, b) => Number(b.pinned) - Number(a.pinned) || b.at - a.at);
}

export const loadHistoryRows = async (origin: string) =>
  historyRows(await loadEntries(origin), await annotationStore.getAll());

/** The rows whose value or note has the text. */
export function searchRows(rows: HistoryRow[], text: string): HistoryRow[] {
  const needle = filterText(text);
  return rows.filter(
    ({ indicator, note }) => indicator.value.toLowerCase().includes(needle) || filterText(note).includes(needle),
  );
}
