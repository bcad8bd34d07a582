// When the feed is next synced, and when a download is held back. One that is much smaller than the feed in use may be
// a fault of the service. It is stored beside that feed, so that accepting it costs no second call.

import { fail } from '../../base/failure';
import type { Settings } from '../../platform/settings/schema';
import { transact } from '../../platform/storage/store';
import { FORMAT } from '../generations/layout';
import { type Feed, feedId } from '../source';
import { feedStore, sourceChanges, sweep } from '../store';
import { dueAfter, isOverdue, type LastSync, loadLastSync, SYNC_LOCK, saveLastSync } from '../sync/state';

/** A smaller feed, or one of a shorter window, can halve when a single report leaves it. */
const STEADY = { rows: 1000, days: 30 };

/** Whether `rows` is too few to take the place of a feed of the same query. */
export const hasShrunk = ({ generation, days }: Feed, rows: number) =>
  generation.rows >= STEADY.rows && days >= STEADY.days && rows < generation.rows / 2;

export const heldFeedId = (origin: string) => `held:${origin}`;

export async function loadHeldFeed(origin: string): Promise<Feed | undefined> {
  const held = await feedStore.get(heldFeedId(origin));
  return held?.generation.format === FORMAT ? held : undefined;
}

/** Puts the held feed to use, if it is still the one that the user saw. */
export const acceptHeldFeed = (origin: string, generationId: string) =>
  navigator.locks.request(SYNC_LOCK, async () => {
    await transact([feedStore], async (transaction) => {
      const held = await feedStore.get(heldFeedId(origin), transaction);
      if (held?.generation.id !== generationId) fail('replaced');
      await feedStore.put(feedId(origin), { ...held, id: feedId(origin) }, transaction);
      await feedStore.delete(held.id, transaction);
    });
    const last = await loadLastSync(origin);
    if (last?.failure?.kind === 'shrunk') await saveLastSync(origin, { ...last, failure: undefined, failures: 0 });
    await sourceChanges.announce();
    await sweep();
  });

/** The name of the feed's sync, whatever the service. */
export const FEED_SYNC = 'feed';

export const describeQuery = ({ feedDays, publicationDomain }: Settings) => `${feedDays} ${publicationDomain}`;

export function nextSyncAt(settings: Settings, lastSync?: LastSync, feed?: Feed): number | undefined {
  const isChanged = lastSync?.query !== describeQuery(settings);
  if (!lastSync || isChanged || (!feed && !lastSync.failure)) return settings.syncHours ? 0 : undefined;
  return dueAfter(lastSync, settings.syncHours);
}

export const isStale = (feed: Feed, { syncHours }: Settings) => isOverdue(feed.storedAt, syncHours);
