import { counted } from '@/utils/base/wording';
import { FEED_SYNC, isStale } from '@/utils/sources/feed/held';
import { ask } from '@/utils/worker/messages/to-worker';
import { LinkButton } from '../../ui/buttons';
import { Notice } from '../../ui/notice';
import { Time } from '../../ui/time';
import { SyncProgressBar } from '../../values/sync-progress';
import { useSyncOf } from '../../workspace/use-sync';
import { useSettings, useWorkspace } from '../../workspace/workspace';
import { FeedNotices } from './feed-notices';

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
