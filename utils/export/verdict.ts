// A verdict as a file has it. Its reader is someone else, so it is "by the analyst" and never "by you".

import { isoTime } from '../base/time';
import { VERDICT_LABELS } from '../formats/verdict';
import { meantValue } from '../indicators/record-key';
import type { Contents, Item } from './dossier';

/** Whether a file tells other tools to detect the value. */
export const isForDetection = ({ status, verdict }: Item) =>
  verdict?.kind === 'malicious' || (status === 'known' && verdict?.kind !== 'benign');

/** The note on what the verdict was given on, which may be the value's host or parent. */
export const verdictNoteOf = ({ verdict }: Item, { notes }: Contents) => verdict && notes?.get(verdict.value);

/** "Malicious, by the analyst at …". It has the note only if that is another value's, and so is nowhere else. */
export function describeVerdict(item: Item, contents: Contents): string | undefined {
  const { verdict, indicator } = item;
  if (!verdict) return;
  const when = verdict.at ? ` at ${isoTime(verdict.at)}` : '';
  const said = `${VERDICT_LABELS[verdict.kind]}, by the analyst${when}`;
  if (verdict.value === meantValue(indicator.value)) return said;
  const note = verdictNoteOf(item, contents);
  return `${said}, as a verdict on ${verdict.value}${note ? `: ${note}` : ''}`;
}
