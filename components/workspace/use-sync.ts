import {
  loadLastSync,
  SYNC_LOCK,
  type SyncProgress,
  syncChanges,
  syncProgress,
  syncQueue,
} from '@/utils/sources/sync/state';
import { useLoaded } from '../ui/use-loaded';
import { useWorkerWatch } from './use-worker-watch';

/** The progress of the download of that name, while it has its turn or waits for another. */
export function useProgress(name: string): SyncProgress | undefined {
  const progress = useLoaded(syncProgress.get, [], [syncProgress]).value;
  const queue = useLoaded(syncQueue.get, [], [syncQueue]).value;
  if (!progress || progress.name === name) return progress;
  return queue?.includes(name) ? { name, stage: 'Waiting for its turn', bytes: 0, records: 0 } : undefined;
}

/** The state of a sync, by its job's name and id. */
export function useSyncOf(name: string, id: string) {
  const lastSync = useLoaded(() => loadLastSync(id), [id], [syncChanges]).value;
  const progress = useProgress(name);
  useWorkerWatch(SYNC_LOCK, Boolean(lastSync?.running || progress));
  return {
    lastSync,
    progress,
    hasSucceeded: Boolean(lastSync && !lastSync.running && !lastSync.failure),
    failure: progress || lastSync?.failure?.kind === 'cancelled' ? undefined : lastSync?.failure,
  };
}
