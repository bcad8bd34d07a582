// How the feed stands, in the views and in the options.

import { RefreshCw } from 'lucide-preact';
import { counted, formatCount, joinParts } from '@/utils/base/wording';
import { emptyFilterOf } from '@/utils/matching/coverage';
import { FEED_SYNC, isStale, loadHeldFeed, nextSyncAt } from '@/utils/sources/feed/held';
import { sourceChanges } from '@/utils/sources/store';
import { ask } from '@/utils/worker/messages/to-worker';
import { Button, firstClickOnly, LinkButton } from '../../ui/buttons';
import { Notice } from '../../ui/notice';
import { Time } from '../../ui/time';
import { useAction, useLoaded } from '../../ui/use-loaded';
import { SkippedList, SyncProgressBar, UnreadNotice } from '../../values/notices';
import { useSyncOf } from '../../workspace/use-sync';
import { useSettings, useWorkspace } from '../../workspace/workspace';

function HeldFeed() {
  const { origin } = useWorkspace();
  const held = useLoaded(() => loadHeldFeed(origin), [origin], [sourceChanges]).value;
  const { run, isBusy, failure } = useAction();
  if (!held) return null;
  const accept = () => run(() => ask('acceptFeed', { origin, generationId: held.generation.id }));
  return (
    <div class="line wrap small">
      <Button disabled={isBusy} onClick={firstClickOnly(accept)}>
        Accept the smaller feed
      </Button>
      <span class="soft">
        {counted(held.generation.rows, 'record')}, downloaded <Time at={held.storedAt} />
      </span>
      {failure && <Notice tone="warning">{failure.message}</Notice>}
    </div>
  );
}

/** What the last download leaves to decide or to know. */
function FeedNotices() {
  const { feed } = useWorkspace();
  const emptyFilter = feed && emptyFilterOf(feed);
  return (
    <>
      <HeldFeed />
      {emptyFilter && <Notice tone="warning">The feed is empty: {emptyFilter}. Check it in Options.</Notice>}
      <UnreadNotice unread={feed?.unread} />
    </>
  );
}

export const useSync = () => useSyncOf(FEED_SYNC, useWorkspace().origin);

/** The feed's size and age, and anything that is wrong with it. */
export function FeedStatus() {
  const { feed, hasKey } = useWorkspace();
  const settings = useSettings();
  const { progress, failure } = useSync();
  if (progress) return <SyncProgressBar progress={progress} />;
  return (
    <div class="stack tight small">
      <p class="line wrap soft">
        <span class="grow">
          {feed ? `Feed: ${counted(feed.generation.indicators, 'indicator')}, synced ` : 'No feed is synced yet.'}
          {feed && <Time at={feed.storedAt} />}
        </span>
        {feed && isStale(feed, settings) && <span class="tag warning">Stale</span>}
        {hasKey && <LinkButton onClick={() => ask('sync', { restart: false })}>Sync now</LinkButton>}
      </p>
      {failure && <Notice tone="warning">The last sync failed. {failure.message}</Notice>}
      <FeedNotices />
    </div>
  );
}

export function FeedState({
  sync: { lastSync, progress, failure },
  onSync,
}: {
  sync: ReturnType<typeof useSync>;
  onSync: () => void;
}) {
  const { feed, hasKey } = useWorkspace();
  const settings = useSettings();
  const next = hasKey && !progress && nextSyncAt(settings, lastSync, feed);
  return (
    <div class="inset stack feed-state">
      <div class="line">
        <p class="figure" role="status">
          {counted(feed?.generation.indicators ?? 0, 'indicator')}
        </p>
        <span class="grow">{feed && isStale(feed, settings) && <span class="tag warning">Stale</span>}</span>
        <Button icon={RefreshCw} onClick={onSync}>
          Sync now
        </Button>
      </div>
      <p class="soft small">
        {feed ? (
          <>
            Synced <Time at={feed.storedAt} /> ·{' '}
            {joinParts(
              `last ${counted(feed.days, 'day')}`,
              feed.publicationDomain,
              feed.added !== undefined && `${formatCount(feed.added)} new since the sync before`,
            )}
            .{failure && ' This feed stays in use.'}
          </>
        ) : (
          'No feed is synced for this service yet.'
        )}
        {lastSync?.failure?.kind === 'cancelled' && ' The last sync was cancelled.'}
        {Boolean(next) && (
          <>
            {' '}
            Next {failure ? 'try' : 'sync'} <Time at={Number(next)} />.
          </>
        )}
      </p>
      {feed && <SkippedList skipped={feed.skipped} />}
      {progress ? <SyncProgressBar progress={progress} /> : <FeedNotices />}
    </div>
  );
}
