// What views may know of the syncs of the feed and of subscriptions, and when the next one is due.

import type { Failure } from '../../base/failure';
import { HOUR, isInFuture, MINUTE } from '../../base/time';
import { sessionItem, topic } from '../../platform/storage/session';
import { Store } from '../../platform/storage/store';
import type { List } from '../source';

/** Held by the worker for as long as it syncs, and released by the browser if it is stopped. */
export const SYNC_LOCK = 'sync';

/** The latest sync, whatever came of it. It is stored as `running` first, so a sync that was killed is known afterwards. */
export interface LastSync {
  at: number;
  /** What it asked for, such as the feed's window and filter. */
  query: string;
  running?: boolean;
  failure?: Failure;
  /** Failures in a row. */
  failures: number;
}

export interface SyncProgress {
  /** `feed`, or a list's id. */
  name: string;
  stage: 'Waiting for its turn' | 'Connecting' | 'Downloading' | 'Reading' | 'Indexing';
  bytes: number;
  totalBytes?: number;
  records: number;
}

export const syncProgress = sessionItem<SyncProgress>('sync-progress');

/** The names of the downloads that have their turn or wait for it. */
export const syncQueue = sessionItem<string[]>('sync-queue');

export const syncChanges = topic('sync');

/** A feed's is kept under its origin, and a subscription's under its list's id. */
const lastSyncs = new Store<['sync', id: string], LastSync>('state');

export const loadLastSync = (id: string) => lastSyncs.get(['sync', id]);

export async function saveLastSync(id: string, lastSync: LastSync | undefined) {
  await (lastSync ? lastSyncs.put(['sync', id], lastSync) : lastSyncs.delete(['sync', id]));
  await syncChanges.announce();
}

/** Trying again soon would not help with these, and calls spend quota. */
const LASTING: Failure['kind'][] = [
  'unauthorized',
  'bad-request',
  'not-found',
  'too-large',
  'no-records',
  'shrunk',
  'list-shrunk',
  'needs-attention',
  'cancelled',
];

const MOST_RETRIES = 8;

/** With an interval of 0 hours, only a failure is followed by another try. */
function waitAfter({ failure, failures }: LastSync, hours: number): number | undefined {
  const interval = hours * HOUR;
  const mayPass = failure && !LASTING.includes(failure.kind) && failures <= MOST_RETRIES;
  if (mayPass) return Math.min(MINUTE * 2 ** (failures - 1), interval || 24 * HOUR);
  return interval || undefined;
}

/** When to sync again after `lastSync`. */
export function dueAfter(lastSync: LastSync, hours: number): number | undefined {
  const wait = waitAfter(lastSync, hours);
  if (wait === undefined) return;
  if (isInFuture(lastSync.at)) return 0;
  const retryAt = lastSync.failure?.retryAt;
  // Only the first `Retry-After` is taken as it is. After that, our own wait applies if it is longer.
  if (retryAt && lastSync.failures <= 1) return retryAt;
  return Math.max(lastSync.at + wait, retryAt ?? 0);
}

/** A list that is switched off is not refreshed. One that has not been asked for at its address is due at once. */
export function nextRefreshAt({ enabled, subscription }: List, lastSync?: LastSync): number | undefined {
  if (!enabled || !subscription) return;
  return lastSync?.query === subscription.address ? dueAfter(lastSync, subscription.hours) : 0;
}

/** Two scheduled syncs were missed, or a week has passed without a schedule, or its age is unknown. */
export const isOverdue = (syncedAt: number, hours: number) =>
  isInFuture(syncedAt) || Date.now() - syncedAt > (2 * hours || 168) * HOUR;
