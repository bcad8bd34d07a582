// When the feed is next synced.

import type { Settings } from '../../platform/settings/schema';
import type { Feed } from '../source';
import { dueAfter, isOverdue, type LastSync } from '../sync/state';

/** The name of the feed's sync, whatever the service. */
export const FEED_SYNC = 'feed';

export const describeQuery = ({ feedDays, publicationDomain }: Settings) => `${feedDays} ${publicationDomain}`;

export function nextSyncAt(settings: Settings, lastSync?: LastSync, feed?: Feed): number | undefined {
  const isChanged = lastSync?.query !== describeQuery(settings);
  if (!lastSync || isChanged || (!feed && !lastSync.failure)) return settings.syncHours ? 0 : undefined;
  return dueAfter(lastSync, settings.syncHours);
}

export const isStale = (feed: Feed, { syncHours }: Settings, now = Date.now()) =>
  isOverdue(feed.storedAt, syncHours, now);
