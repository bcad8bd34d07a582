// Counts what holds no value, by what is wrong with it.

import { noteSkipped, type Skipped } from '../../formats/skipped';
import { type Mark, namesIndicators } from '../../indicators/context/labels';
import { LOST_CHARACTER } from '../../indicators/lost-characters';
import { type Row, UNMATCHED_TYPE } from './cells';
import type { ReadCell } from './row-context';

const DAMAGED: [RegExp, string][] = [
  [/^\d[.,]\d+E\+\d{2,3}$/i, 'a hash that a spreadsheet turned into a number'],
  [/^(?=.*[a-f])[\da-f]{28,130}$/i, 'a hash of the wrong length'],
  [new RegExp(`^(?=.*${LOST_CHARACTER})\\S+$`), 'a value that lost characters'],
];

const textOf = ({ cell }: ReadCell) => cell.text.trim();
const findDamage = (text: string) => DAMAGED.find(([pattern]) => pattern.test(text))?.[1];
const skipText = (skipped: Skipped, text: string) => noteSkipped(skipped, findDamage(text) ?? 'not an indicator', text);

export function skipRow(skipped: Skipped, { skipAs, example }: Row, cells: ReadCell[], mark?: Mark) {
  const whole = example ?? cells.map(textOf).join(' · ');
  if (skipAs === false || !whole) return;
  if (skipAs) return noteSkipped(skipped, skipAs, whole);
  if (mark === 'file-name' || mark === 'other-kind') return noteSkipped(skipped, UNMATCHED_TYPE, whole);
  const culprit =
    cells.find((cell) => findDamage(textOf(cell))) ?? cells.find(({ bucket }) => namesIndicators(bucket.role));
  skipText(skipped, culprit ? textOf(culprit) : whole);
}

/** In a row that has other values, a cell counts if it should have held one. */
export function skipCell(skipped: Skipped, cell: ReadCell) {
  const { role, listing } = cell.bucket;
  if ((role === 'main' && listing) || (role === 'typed' && findDamage(textOf(cell)))) skipText(skipped, textOf(cell));
}
