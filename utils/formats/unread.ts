import { counted, formatCount } from '../base/wording';

/**
 * What a reply held that we could not read: how often, by the service's name for the field, as in
 * `{ 'certificates.NotBefore': 2, 'whois (unknown)': 1 }`. It never holds a value.
 */
export type Unread = Record<string, number>;

const UNKNOWN = ' (unknown)';
const MOST_UNKNOWN_NAMES = 20;

/** Words with at most one short number. An object may be keyed by hosts or hashes, which must not pass for names. */
const FIELD_NAME = /^(?=.{1,32}$)(?![\da-f]{12})[a-z_]+(?:\d{1,3}[a-z_]*)?$/i;

/** How a member that no schema has is listed. */
export const unknownName = (member: string) => (FIELD_NAME.test(member) ? member : '…') + UNKNOWN;

const isUnknown = (name: string) => name.endsWith(UNKNOWN);

export function noteUnread(unread: Unread, name: string, count = 1) {
  const isOneTooMany =
    !(name in unread) && isUnknown(name) && Object.keys(unread).filter(isUnknown).length >= MOST_UNKNOWN_NAMES;
  const listed = isOneTooMany ? unknownName('') : name;
  unread[listed] = (unread[listed] ?? 0) + count;
}

export function addUnread(unread: Unread, more: Unread = {}) {
  for (const name in more) noteUnread(unread, name, more[name]);
}

export const countUnread = (unread: Unread = {}) => Object.values(unread).reduce((sum, count) => sum + count, 0);

export const describeUnread = (count: number) => `${counted(count, 'field')} could not be read`;

export const unreadLines = (unread: Unread = {}) =>
  Object.entries(unread).map(([name, count]) => `${name} × ${formatCount(count)}`);

/** What a file held that could not be used: how many for each reason, with the first as an example. */
export type Skipped = Record<string, { count: number; example?: string }>;

export function noteSkipped(skipped: Skipped, reason: string, example?: string, count = 1) {
  skipped[reason] ??= { count: 0, example: example?.slice(0, 80) };
  skipped[reason].count += count;
}

export const countSkipped = (skipped: Skipped) => Object.values(skipped).reduce((sum, { count }) => sum + count, 0);
