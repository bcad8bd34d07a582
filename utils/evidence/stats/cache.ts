import { isSameJson } from '../../base/json';
import type { Unread } from '../../formats/unread';
import { Store } from '../../platform/storage/store';
import type { Stats, StatsRange } from '../../service/stats';
import type { LookupHistory } from '../lookups/history';

export interface StoredStats {
  range: StatsRange;
  at: number;
  sample: boolean;
  stats: Stats;
  unread?: Unread;
}

const cache = new Store<['stats', origin: string], StoredStats[]>('state');

const RANGES_KEPT = 6;

const isFor = (range: StatsRange) => (stored: StoredStats) => isSameJson(stored.range, range);

/** A private window keeps its statistics in session storage, which is small and has other uses. */
const MOST_CHARACTERS_IN_MEMORY = 1e6;

const inMemory = (history: LookupHistory) => history.sessionItem<StoredStats[]>(`stats:${history.origin}`);

export async function loadStats(history: LookupHistory, range: StatsRange) {
  const own = history.isOnDisk ? undefined : (await inMemory(history).get())?.find(isFor(range));
  return own ?? (await cache.get(['stats', history.origin]))?.find(isFor(range));
}

export const loadAllStats = async (origin: string) => (await cache.get(['stats', origin])) ?? [];

export async function keepStats(history: LookupHistory, fresh: StoredStats) {
  const withFresh = (all: StoredStats[] = []) =>
    [fresh, ...all.filter((stored) => !isFor(fresh.range)(stored))].slice(0, RANGES_KEPT);
  if (history.isOnDisk) {
    await cache.update(['stats', history.origin], withFresh);
    return;
  }
  const kept = withFresh(await inMemory(history).get());
  while (JSON.stringify(kept).length > MOST_CHARACTERS_IN_MEMORY) kept.pop();
  await inMemory(history).set(kept);
}
