// What the recent lookups and the address bar list: a service's lookups, and every value with a note.

import type { Indicator } from '../../indicators/indicator';
import { meantValue } from '../../indicators/record-key';
import { filterText } from '../../indicators/refang';
import { textOfNotes } from '../../matching/records/statements';
import { indicatorOfRecord, loadNotedRecords, type StoredRecord } from '../../matching/records/store';
import { type Entry, loadEntries } from './store';

export interface HistoryRow {
  indicator: Indicator;
  at: number;
  note: string;
  /** A URL may have its own and its host's. What only has a note, or was looked up with another service, has none. */
  entries: Entry[];
}

/** A host's entry stands for what was last looked up on it. */
const lastAskedIn = ({ subject, values: [latest] = [], isForValue }: Entry) =>
  isForValue && latest ? indicatorOfRecord(meantValue(latest)) : subject;

/** The latest first. */
export function historyRows(entries: Entry[], noted: StoredRecord[]): HistoryRow[] {
  const rows = new Map<string, HistoryRow>();
  for (const { value, notes, notedAt = 0 } of noted)
    rows.set(value, { indicator: indicatorOfRecord(value), at: notedAt, note: textOfNotes(notes), entries: [] });
  for (const entry of entries) {
    const indicator = lastAskedIn(entry);
    const { note = '', entries: others = [] } = rows.get(indicator.value) ?? {};
    const own = [...others, entry];
    rows.set(indicator.value, { indicator, at: Math.max(...own.map(({ at }) => at)), note, entries: own });
  }
  return [...rows.values()].sort((a, b) => b.at - a.at);
}

export const loadHistoryRows = async (origin: string) =>
  historyRows(await loadEntries(origin), await loadNotedRecords());

/** The rows whose value or note has the text. */
export function searchRows(rows: HistoryRow[], text: string): HistoryRow[] {
  const needle = filterText(text);
  if (!needle) return rows;
  return rows.filter(
    ({ indicator, note }) => indicator.value.toLowerCase().includes(needle) || filterText(note).includes(needle),
  );
}
