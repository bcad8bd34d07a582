import { RefreshCw } from 'lucide-preact';
import { counted, formatCount, joinParts } from '@/utils/base/wording';
import { isStale, nextSyncAt } from '@/utils/sources/feed/held';
import { Button } from '../../ui/buttons';
import { Time } from '../../ui/time';
import { SkippedList } from '../../values/skipped-list';
import { SyncProgressBar } from '../../values/sync-progress';
import { useSettings, useWorkspace } from '../../workspace/workspace';
import { FeedNotices } from './feed-notices';
import type { useSync } from './feed-status';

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
