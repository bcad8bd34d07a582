import { isoTime } from '../base/time';
import { meantValue } from '../indicators/record-key';
import { textOfNotes } from '../matching/records/statements';
import { dissentIn, loadRecords, type ValueRecord } from '../matching/records/store';
import type { Item } from './dossier';

/** All notes in a record, and the verdicts that do not apply, which no format has a place for. */
export function describeRecord(record?: ValueRecord): string {
  const dissent = (record ? dissentIn(record) : []).map(
    ({ kind, at }) => `Another analyst marked this ${kind}${at ? `, at ${isoTime(at)}` : ''}.`,
  );
  return [textOfNotes(record?.notes), ...dissent].filter(Boolean).join('\n\n');
}

/** The notes on these values and on those whose verdicts they take, by value. */
export async function notesOn(items: Pick<Item, 'indicator' | 'verdict'>[]): Promise<Map<string, string>> {
  const values = [
    ...new Set(items.flatMap(({ indicator, verdict }) => [meantValue(indicator.value), verdict?.value ?? []].flat())),
  ];
  const notes = (await loadRecords(values)).map(describeRecord);
  return new Map(values.flatMap((value, at) => (notes[at] ? [[value, notes[at]] as const] : [])));
}
