// Numbers, lists, names and times as words. The `Intl` formats are made on load, so the content script keeps out of this.

import { DAY, HOUR, MINUTE, SECOND } from './time';

const numbers = new Intl.NumberFormat('en-US');
const conjunction = new Intl.ListFormat('en-GB');
const relative = new Intl.RelativeTimeFormat('en');

export const formatCount = (count: number) => numbers.format(count);

/** "1 indicator", "1,234 indicators". */
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

export const formatBytes = (bytes: number) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${formatCount(Math.round(bytes / 1e5) / 10)} MB`;

/** "a, b and 3 more", without repeats or blanks. */
export function someOf(names: (string | undefined)[], most = 3): string {
  const all = [...new Set(names)].filter((name): name is string => Boolean(name));
  return conjunction.format(
    all.length > most ? [...all.slice(0, most), `${formatCount(all.length - most)} more`] : all,
  );
}

/** The parts that are there, as one line. */
export const joinParts = (...parts: (string | false | 0 | undefined)[]) => parts.filter(Boolean).join(' · ');

/** `FileHash-SHA256` and `file_hash_sha256` both give `file hash sha256`. */
export const wordsOf = (name: string) =>
  name
    .replace(/([a-z]{2}|\d)([A-Z])/g, '$1 $2')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim()
    .toLowerCase();

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

const UNITS = [
  ['year', 365 * DAY, 2],
  ['month', 30 * DAY, 2],
  ['day', DAY, 1],
  ['hour', HOUR, 1],
  ['minute', MINUTE, 1],
] as const;

export function relativeTime(time: number, now = Date.now()): string {
  const found = UNITS.find(([, length, least]) => Math.abs(time - now) >= length * least);
  if (found) return relative.format(Math.trunc((time - now) / found[1]), found[0]);
  return time > now + 5 * SECOND ? 'in under a minute' : 'just now';
}
