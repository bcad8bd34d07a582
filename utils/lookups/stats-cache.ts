import type { Stats, StatsRange } from '../service/stats';
import { read, update } from '../storage/database';

export interface StoredStats {
  range: StatsRange;
  at: number;
  sample: boolean;
  stats: Stats;
}

const RANGES_KEPT = 6;

const isFor = (range: StatsRange) => (stored: StoredStats) => JSON.stringify(stored.range) === JSON.stringify(range);

export const loadStats = async (origin: string, range: StatsRange) =>
  (await read<StoredStats[]>('state', ['stats', origin]))?.find(isFor(range));

export const keepStats = (origin: string, fresh: StoredStats) =>
  update<StoredStats[]>('state', ['stats', origin], (all = []) =>
    [fresh, ...all.filter((stored) => !isFor(fresh.range)(stored))].slice(0, RANGES_KEPT),
  );
