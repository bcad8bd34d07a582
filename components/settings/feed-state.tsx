import { RefreshCw } from 'lucide-preact';
import { isStale, nextSyncAt } from '@/utils/feed/sync-state';
import { counted, dotted, formatCount } from '@/utils/wording';
import { SkippedList, SyncProgressBar, type useSync } from '../feed/feed-status';
import { Button } from '../ui/buttons';
import { Time } from '../ui/time';
import { useWorkspace } from '../ui/workspace';

export function FeedState({
  sync: { attempt, progress, failure },
  onSync,
}: {
  sync: ReturnType<typeof useSync>;
  onSync: () => void;
}) {
  const { feed, settings, hasKey } = useWorkspace();
  const next = hasKey && !progress && nextSyncAt(settings, attempt, feed);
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
            {dotted(
              `last ${counted(feed.days, 'day')}`,
              feed.publicationDomain,
              feed.added !== undefined && `${formatCount(feed.added)} new since the sync before`,
            )}
            .{failure && ' This feed stays in use.'}
          </>
        ) : (
          'No feed is synced for this service yet.'
        )}
        {attempt?.failure?.kind === 'cancelled' && ' The last sync was cancelled.'}
        {Boolean(next) && (
          <>
            {' '}
            Next {failure ? 'try' : 'sync'} <Time at={Number(next)} />.
          </>
        )}
      </p>
      {feed && <SkippedList skipped={feed.skipped} />}
      {progress && <SyncProgressBar progress={progress} />}
    </div>
  );
}
