import { type Failure, failure } from '../../base/failure';
import { caseHostStore } from '../../evidence/lookups/case-evidence';
import type { LookupHistory } from '../../evidence/lookups/history';
import type { Indicator } from '../../indicators/indicator';
import type { Place } from '../../platform/secrets/place';
import { type SessionItem, sessionItem, type Watchable } from '../../platform/storage/session';
import { Store, under } from '../../platform/storage/store';
import type { Registration } from '../../providers/rdap/registration';

export const MOST_BULK_HOSTS = 500;

export interface BulkTarget {
  host: Indicator;
  /** The URLs and mailboxes on it that the user gave. */
  values: Indicator[];
  /** A case keeps that result or that answer already, and it will do however old it is. */
  skipsService?: boolean;
  skipsRegistry?: boolean;
  /** The user gave only URLs or mailboxes on it, and not the host itself. */
  isImplied?: boolean;
  /** Those of the given values that were in Base64. */
  decoded?: string[];
}

export interface BulkRow extends BulkTarget {
  isDone?: boolean;
  failure?: Failure;
  registration?: Registration;
}

/** The results themselves are in the history. */
export interface BulkJob {
  origin: string;
  /** The case that keeps the results, if the job is a case's. */
  caseId?: string;
  /** It asks again even for what is fresh. */
  isRefresh?: boolean;
  /** A stored result from this time or later will do. */
  since: number;
  state: 'running' | 'finished' | 'cancelled' | 'stopped';
  rows: BulkRow[];
  /** The RDAP bootstrap address, if the job asks the registries too. */
  rdapFolder?: string;
  /** Why a running job waits, or why it stopped. */
  failure?: Failure;
}

/** Takes the row out of the job if its host has left the job's case, and gives whether it did. */
export async function dropIfRemoved(job: BulkJob, row: BulkRow) {
  if (!job.caseId || (await caseHostStore.get([job.caseId, row.host.value]))) return false;
  job.rows = job.rows.filter((other) => other !== row);
  return true;
}

type StoredJob = Omit<SessionItem<BulkJob>, 'watch'> & Watchable;

const jobs = new Store<'bulk' | ['case-run', caseId: string], BulkJob>('state');

function jobOnDisk(caseId?: string): StoredJob {
  const key: Parameters<typeof jobs.get>[0] = caseId ? ['case-run', caseId] : 'bulk';
  // It changes with each write, which tells the views. It is absent until the first write since the browser started.
  const lastWrite = sessionItem<string>(String(key));
  return {
    key: lastWrite.key,
    watch: lastWrite.watch,
    async get() {
      const job = await jobs.get(key);
      // Whoever closed the browser did not ask for calls to be spent when it next opens.
      const isInterrupted = job?.state === 'running' && !(await lastWrite.get());
      return isInterrupted ? { ...job, state: 'stopped', failure: failure('run-interrupted') } : job;
    },
    async set(job) {
      await jobs.put(key, job);
      await lastWrite.set(crypto.randomUUID());
    },
    async clear() {
      await jobs.delete(key);
      await lastWrite.set(crypto.randomUUID());
    },
  };
}

/**
 * Each kind of window has one job, and so has each case. While it runs, the worker holds a lock that has the item's key
 * for a name.
 */
export const bulkJobOf = (history: LookupHistory): StoredJob =>
  history.isOnDisk || history.id.caseId ? jobOnDisk(history.id.caseId) : history.sessionItem<BulkJob>('bulk');

/** The page that the values of a window's job are from. It stays in memory, unless the user adds them to a case. */
export const bulkPlaceOf = (history: LookupHistory) => history.sessionItem<Place>('bulk-place');

export const loadCaseJobs = () => jobs.getAll(under('case-run'));
