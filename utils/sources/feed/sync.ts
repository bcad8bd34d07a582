import { fail } from '../../base/failure';
import { NO_RECORD } from '../../formats/splitters';
import type { Skipped, Unread } from '../../formats/unread';
import { originOf, type Settings } from '../../platform/settings/schema';
import { changesTo, loadSettings } from '../../platform/settings/store';
import { fetchFeed } from '../../service/client';
import { keyChanges, loadKey } from '../../service/key';
import { loadFeed } from '../load';
import { type Feed, feedId } from '../source';
import { countAdded, feedStore, storeSource } from '../store';
import { runSync, type SyncJob } from '../sync/job';
import type { Turn } from '../sync/turns';
import { describeQuery, FEED_SYNC, hasShrunk, heldFeedId, nextSyncAt } from './held';
import { readFeed } from './read-feed';

async function download(settings: Settings, turn: Turn) {
  const { feedDays: days, publicationDomain } = settings;
  const origin = originOf(settings);
  const previous = await loadFeed(origin);
  const reply = await fetchFeed(settings, turn.signal);
  const isSameQuery = previous?.days === days && previous.publicationDomain === publicationDomain;
  const stored = await storeSource<Feed>(async (writer) => {
    const skipped: Skipped = {};
    const unread: Unread = {};
    let hasOtherEnding: true | undefined;
    const onOtherEnding = () => (hasOtherEnding = true);
    const options = { unread, secrets: reply.secrets, onOtherEnding };
    for await (const listings of readFeed(turn.downloading(reply), skipped, options)) {
      await writer.add(listings);
      await turn.step({ records: writer.rows });
    }
    if (writer.rows === 0 && isSameQuery && previous.generation.rows > 0) fail('no-records');
    const isShorter = isSameQuery && writer.rows < previous.generation.rows;
    if (hasOtherEnding && isShorter && !previous.hasOtherEnding) fail('damaged', NO_RECORD);
    let added = 0;
    const generation = await writer.finish(async (shard) => {
      if (previous) added += await countAdded(shard, previous);
      await turn.step({ stage: 'Indexing' });
    });
    const isHeld = isSameQuery && hasShrunk(previous, generation.rows);
    if (!isHeld) await feedStore.delete(heldFeedId(origin));
    const id = isHeld ? heldFeedId(origin) : feedId(origin);
    const about = { days, publicationDomain, sample: reply.sample, skipped, unread, hasOtherEnding };
    return { kind: 'feed', id, name: 'Feed', generation, storedAt: Date.now(), ...about, added: previous && added };
  });
  if (previous && stored.id !== previous.id) fail('shrunk', stored.generation.rows, previous.generation.rows);
}

export async function feedJob(): Promise<SyncJob> {
  const settings = await loadSettings();
  const origin = originOf(settings);
  const [key, feed] = await Promise.all([loadKey(origin), loadFeed(origin)]);
  return {
    name: FEED_SYNC,
    id: origin,
    query: describeQuery(settings),
    dueAt: (lastSync) => key && nextSyncAt(settings, lastSync, feed),
    run: (turn) => download(settings, turn),
  };
}

/** What `feedJob` depends on. */
export const FEED_JOB_INPUTS = [
  keyChanges,
  changesTo(['serviceAddress', 'feedDays', 'publicationDomain', 'syncHours']),
];

export const syncFeed = async (restart = false) => runSync(await feedJob(), restart);
