// The rows of a text that a run could be started on.

import { groupBy } from '../../base/maps';
import { mapInBatches } from '../../base/slices';
import type { LookupHistory } from '../../evidence/lookups/history';
import { subjectOf } from '../../indicators/canonical';
import { STATUSES } from '../../matching/assessment';
import { assessAll } from '../../matching/candidates';
import type { Matcher } from '../../matching/matcher';
import { readValues } from '../../matching/query';
import { type Row, withAnswers } from '../rows';
import type { GivenValue } from './run';

/**
 * A given value is taken as it stands while it has its line. Read as text, a wrapped link would become
 * its target, and the mailbox in a URL's query would come back though the user had unticked it.
 */
async function readLines(matcher: Matcher, text: string, given: GivenValue[]): Promise<Row[]> {
  if (!given.length) return readValues(matcher, text);
  const lines = text.split('\n');
  const present = new Set(lines);
  const kept = given.filter(({ indicator }) => present.has(indicator.value));
  const keptLines = new Set(kept.map(({ indicator }) => indicator.value));
  const taken = await assessAll(
    matcher,
    kept.map(({ indicator }) => indicator),
  );
  const typed = await readValues(matcher, lines.filter((line) => !keptLines.has(line)).join('\n'));
  return [
    ...taken.map((row, at) => ({ ...row, ...kept[at] })),
    ...typed.filter(({ indicator }) => !keptLines.has(indicator.value)),
  ];
}

/** Known ones first, muted ones last, and the values on one host together. */
export async function loadChecklist(matcher: Matcher, text: string, history: LookupHistory, given: GivenValue[] = []) {
  const rows = (await readLines(matcher, text, given)).sort(
    (a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status),
  );
  const together = [...groupBy(rows, (row) => subjectOf(row).value).values()].flat();
  return mapInBatches(together, (batch) => withAnswers(matcher, batch, history));
}
