// The open-directory statistics.

import * as z from 'zod/mini';
import { fail } from '../base/failure';

export interface Tally {
  name?: string;
  description?: string;
  count?: number;
}

export interface Stats {
  hosts: string[];
  ports: Tally[];
  tags: Tally[];
  techniques: Tally[];
  repositories: Tally[];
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
