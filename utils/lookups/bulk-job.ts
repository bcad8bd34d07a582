import type { Failure } from '../failure';
import type { Indicator } from '../indicators/indicator';
import { sessionItem } from '../storage/session';
import { PRIVATE_PREFIX } from './history';

export const MOST_BULK_HOSTS = 500;

/** Held by the worker while it runs a job, and released by the browser if it is stopped. */
export const bulkLock = (isPrivate: boolean) => `bulk:${isPrivate}`;

export interface BulkTarget {
  host: Indicator;
  /** The URLs and mailboxes on it that the user gave. */
  values: Indicator[];
}

/** The results themselves are in the history. */
export interface BulkJob {
  origin: string;
  since: number;
  state: 'running' | 'finished' | 'cancelled' | 'stopped';
  rows: (BulkTarget & { isDone?: boolean; failure?: Failure })[];
  /** Why a running job waits, or why it stopped. */
  failure?: Failure;
}

export const bulkJob = (isPrivate: boolean) => sessionItem<BulkJob>(`${isPrivate ? PRIVATE_PREFIX : ''}bulk`);
