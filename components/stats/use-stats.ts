import { useCallback, useState } from 'preact/hooks';
import { loadStats } from '@/utils/lookups/stats-cache';
import { ask } from '@/utils/messages';
import type { StatsRange } from '@/utils/service/stats';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../ui/workspace';

export const DEFAULT_RANGE: StatsRange = { days: 30 };

/** What is stored for the range at once, and then what the service says now. */
export function useStats(range: StatsRange) {
  const { origin, isPrivate, hasKey } = useWorkspace();
  const [tries, setTries] = useState(0);
  const asked = JSON.stringify(range);
  const stored = useLoaded(() => loadStats(origin, range), [origin, asked]);
  const fresh = useLoaded(() => ask('stats', { range, isPrivate }), [origin, asked, hasKey, tries]);
  return {
    shown: [fresh.value, stored.value].find((each) => JSON.stringify(each?.range) === asked),
    isLoading: fresh.isLoading,
    failure: fresh.failure,
    retry: useCallback(() => setTries((count) => count + 1), []),
  };
}
