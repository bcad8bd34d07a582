import { SharedCalls } from '../../base/concurrency';
import { isRecent } from '../../base/time';
import { keptAlive } from '../../platform/browser/long-work';
import { originOf } from '../../platform/settings/schema';
import { loadSettings } from '../../platform/settings/store';
import { fetchStats } from '../../service/client';
import type { StatsRange } from '../../service/stats';
import { type LookupHistory, windowHistory } from '../lookups/history';
import { keepStats, loadStats, type StoredStats } from './cache';

const fetching = new SharedCalls<StoredStats>();

/** Stored statistics from the time `since` or later will do. Otherwise the worker asks the service. */
export async function statsFor(range: StatsRange, asking: LookupHistory, since: number): Promise<StoredStats> {
  const settings = await loadSettings();
  // The service may have changed since the view asked.
  const history = windowHistory({ ...asking.id, origin: originOf(settings) });
  const stored = await loadStats(history, range);
  if (stored && isRecent(stored.at, since)) return stored;
  const fresh = await fetching.joinOrStart(JSON.stringify([settings.serviceAddress, range]), false, () =>
    keptAlive(async () => ({ ...(await fetchStats(settings, range)), range, at: Date.now() })),
  );
  await keepStats(history, fresh);
  return fresh;
}
