// The open-directory statistics.

import * as z from 'zod/mini';
import { fail } from '../base/failure';
import { integer, renamed, rows, text, texts, withUnread } from '../formats/fields';
import { parseReply } from './reply';

const tally = (nameField: string) =>
  renamed({ name: [nameField, text], description: ['description', text], count: ['count', integer] });

const tag = tally('name');

const statsSchema = renamed({
  hosts: ['hostnames', texts],
  ports: ['ports', rows(tally('port'))],
  tags: ['tags', rows(tag)],
  techniques: ['mitre_tags', rows(tag)],
  repositories: ['github_tags', rows(tag)],
});

export type Tally = z.infer<typeof tag>;
export type Stats = z.infer<typeof statsSchema>;

export function readStats(reply: string) {
  const { parsed, unread } = withUnread(() => statsSchema.parse(parseReply(reply, statsSchema.wireNames)));
  return { stats: parsed, unread };
}

export type StatsRange = { days: number } | { start: string; end: string };

/** Fails on a range that makes no sense. */
export function checkRange(range: StatsRange): StatsRange {
  if ('days' in range) {
    const isWhole = Number.isSafeInteger(range.days) && range.days >= 1;
    return isWhole ? range : fail('bad-input', 'Enter a whole number of days, 1 or more.');
  }
  const { start, end } = range;
  if (![start, end].every((day) => z.iso.date().safeParse(day).success)) fail('bad-input', 'Enter two real dates.');
  return start <= end ? range : fail('bad-input', 'The start date is after the end date.');
}
