import * as z from 'zod/mini';
import { fail } from '../failure';
import { integer, renamed, rows, text, texts } from './fields';

const tag = z.object({ name: text, description: text, count: integer });

export const statsSchema = renamed({
  hosts: ['hostnames', texts],
  ports: [
    'ports',
    rows(renamed({ name: ['port', text], description: ['description', text], count: ['count', integer] })),
  ],
  tags: ['tags', rows(tag)],
  techniques: ['mitre_tags', rows(tag)],
  repositories: ['github_tags', rows(tag)],
});

export type Stats = z.infer<typeof statsSchema>;
export type Tally = z.infer<typeof tag>;

export type StatsRange = { days: number } | { start: string; end: string };

/** `days` or both dates, never a mix. Fails on a range that makes no sense. */
export function statsQuery(range: StatsRange): string {
  if ('days' in range) {
    if (!Number.isSafeInteger(range.days) || range.days < 1)
      fail('bad-input', 'Enter a whole number of days, 1 or more.');
    return `days=${range.days}`;
  }
  const { start, end } = range;
  if (![start, end].every((day) => z.iso.date().safeParse(day).success)) fail('bad-input', 'Enter two real dates.');
  if (start > end) fail('bad-input', 'The start date is after the end date.');
  return `start_date=${start}&end_date=${end}`;
}
