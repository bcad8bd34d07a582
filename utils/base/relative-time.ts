// This is kept apart from `time.ts`, which loads into every page.
import { DAY, HOUR, MINUTE, SECOND } from './time';

const UNITS = [
  ['year', 365 * DAY, 2],
  ['month', 30 * DAY, 2],
  ['day', DAY, 1],
  ['hour', HOUR, 1],
  ['minute', MINUTE, 1],
] as const;
const relative = new Intl.RelativeTimeFormat('en');

export function relativeTime(time: number, now = Date.now()): string {
  const found = UNITS.find(([, length, least]) => Math.abs(time - now) >= length * least);
  if (found) return relative.format(Math.trunc((time - now) / found[1]), found[0]);
  return time > now + 5 * SECOND ? 'in under a minute' : 'just now';
}
