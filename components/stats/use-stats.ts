import { useCallback, useState } from 'preact/hooks';
import { loadStats } from '@/utils/evidence/stats/cache';
import { freshSince } from '@/utils/providers/answer';
import type { StatsRange } from '@/utils/service/stats';
import { ask } from '@/utils/worker/messages/to-worker';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../workspace/workspace';

export const DEFAULT_RANGE: StatsRange = { days: 30 };

/** What is stored for the range at once, and then what the service says now, unless the stored ones are fresh. */
export function useStats(range: StatsRange) {
  const { origin, history, hasKey } = useWorkspace();
  const [tries, setTries] = useState(0);
  const [refreshed, setRefreshed] = useState({ asked: '', at: 0 });
  const asked = JSON.stringify(range);
  const stored = useLoaded(() => loadStats(history, range), [origin, asked, refreshed]);
  const since = Math.max(freshSince(), refreshed.asked === asked ? refreshed.at : 0);
  const fresh = useLoaded(
    () => ask('stats', { range, history: history.id, since }),
    [origin, asked, hasKey, tries, refreshed],
  );
  return {
    shown: [fresh.value, stored.value].find((each) => JSON.stringify(each?.range) === asked),
    refresh: () => setRefreshed({ asked, at: Date.now() }),
    isLoading: fresh.isLoading,
    failure: fresh.failure,
    retry: useCallback(() => setTries((count) => count + 1), []),
  };
}
