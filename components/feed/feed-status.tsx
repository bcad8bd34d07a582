import { countSkipped, type Skipped } from '@/utils/feed/skipped';
import { isStale, loadAttempt, SYNC_LOCK, type SyncProgress, syncProgress } from '@/utils/feed/sync-state';
import { defangText } from '@/utils/indicators/defang';
import { ask } from '@/utils/messages';
import { changes } from '@/utils/storage/session';
import { counted, dotted, formatBytes, formatCount } from '@/utils/wording';
import { Button, LinkButton } from '../ui/buttons';
import { Notice, OptionsButton } from '../ui/notice';
import { Time } from '../ui/time';
import { useLoaded } from '../ui/use-loaded';
import { useWorkerWatch } from '../ui/use-worker-watch';
import { useWorkspace } from '../ui/workspace';

export function useSync() {
  const { origin } = useWorkspace();
  const attempt = useLoaded(() => loadAttempt(origin), [origin], [changes.sync]).value;
  const progress = useLoaded(syncProgress.get, [], [syncProgress]).value;
  useWorkerWatch(SYNC_LOCK, Boolean(attempt?.running || progress));
  return {
    attempt,
    progress,
    hasSucceeded: Boolean(attempt && !attempt.running && !attempt.failure),
    failure: progress || attempt?.failure?.kind === 'cancelled' ? undefined : attempt?.failure,
  };
}

export function SyncProgressBar({ progress: { stage, bytes, totalBytes, records } }: { progress: SyncProgress }) {
  const size = bytes && formatBytes(bytes) + (totalBytes ? ` of ${formatBytes(totalBytes)}` : '');
  return (
    <div class="line">
      <div class="stack tight grow">
        <span class="soft small">{dotted(`${stage}…`, size, records && counted(records, 'record'))}</span>
        <progress aria-label="Progress" max={totalBytes} value={totalBytes ? bytes : undefined} />
      </div>
      <Button onClick={() => ask('cancelSync')}>Cancel</Button>
    </div>
  );
}

export function SkippedList({ skipped }: { skipped: Skipped }) {
  if (!countSkipped(skipped)) return null;
  return (
    <ul class="soft small">
      {Object.entries(skipped).map(([reason, { count, example }]) => (
        <li key={reason}>
          {formatCount(count)} skipped: {reason}
          {example && <span class="mono"> ({defangText(example)})</span>}
        </li>
      ))}
    </ul>
  );
}

/** The feed's size and age, and anything that is wrong with it. */
export function FeedStatus() {
  const { feed, settings, hasKey } = useWorkspace();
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
    </div>
  );
}

export function NoSourcesNotice() {
  if (useWorkspace().hasSources) return null;
  return (
    <Notice>
      <p>There is nothing to match against yet. Connect the service, or import a list of your own.</p>
      <OptionsButton />
    </Notice>
  );
}
