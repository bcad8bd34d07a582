// Following long work in the worker.

import { useEffect } from 'preact/hooks';
import {
  loadLastSync,
  SYNC_LOCK,
  type SyncProgress,
  syncChanges,
  syncProgress,
  syncQueue,
} from '@/utils/sources/sync/state';
import { ask } from '@/utils/worker/messages/to-worker';
import { useLoaded } from '../ui/use-loaded';

/** The worker holds `lock` while it works. If the lock comes free first, the worker was stopped and is woken at once. */
export function useWorkerWatch(lock: string, isWorking: boolean) {
  useEffect(() => {
    if (!isWorking) return;
    const timer = setInterval(async () => {
      const { held = [] } = await navigator.locks.query();
      if (!held.some(({ name }) => name === lock)) await ask('wake');
    }, 1000);
    return () => clearInterval(timer);
  }, [lock, isWorking]);
}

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
