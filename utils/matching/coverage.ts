import { counted, relativeTime } from '../base/wording';
import type { Feed } from '../sources/source';

/** Why the feed is empty, if its filter is the likely reason. */
export const emptyFilterOf = ({ generation, publicationDomain, days }: Feed) =>
  publicationDomain && generation.rows === 0
    ? `the publication filter ${publicationDomain} matches nothing in the last ${counted(days, 'day')}`
    : undefined;

/** What a miss means. It is never "safe". */
export function coverageOf(feed: Feed | undefined, wordTime: (time: number) => string = relativeTime): string {
  if (!feed) return 'Not checked against the feed, as none is synced yet.';
  const emptyFilter = emptyFilterOf(feed);
  if (emptyFilter) return `Not checked against the feed, as ${emptyFilter}.`;
  const filter = feed.publicationDomain && ` from ${feed.publicationDomain}`;
  return `Not in the last ${counted(feed.days, 'day')} of the feed${filter}, synced ${wordTime(feed.storedAt)}.`;
}
