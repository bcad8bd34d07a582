// A run asks the providers about a set of values. The set is a case's, or else the window's own: a case with no name yet.

import { type Failure, failure } from '../../base/failure';
import type { LookupHistory } from '../../evidence/lookups/history';
import type { Indicator } from '../../indicators/indicator';
import type { Assessed } from '../../matching/candidates';
import type { Place } from '../../platform/secrets/place';
import { sessionItem } from '../../platform/storage/session';
import { type ItemKey, Store, type StoredItem, storedItem, under } from '../../platform/storage/store';
import { type Answer, isFresh } from '../../providers/answer';

/** Of a set with no name. A case has a limit of its own. */
export const RUN_LIMITS = { hosts: 500, values: 10_000 };

export interface Task {
  provider: string;
  subject: Indicator;
  isDone?: boolean;
  failure?: Failure;
}

/** The answers themselves are in the history, or in the case. */
export interface Run {
  origin: string;
  caseId?: string;
  /** It asks again even for what is fresh. */
  isRefresh?: boolean;
  /** A stored answer from this time or later will do. */
  since: number;
  state: 'running' | 'finished' | 'cancelled' | 'stopped';
  tasks: Task[];
  /** By provider, its address when the user asked. */
  addresses: Record<string, string>;
  /** Why a running run waits, or why it stopped. */
  failure?: Failure;
}

/** Each kind of window has one run, and so has each case. While it runs, the worker holds a lock named by its key. */
export function runOf({ id: { caseId }, isOnDisk, item }: LookupHistory): StoredItem<Run> {
  if (!caseId && !isOnDisk) return item('bulk');
  const stored = storedItem<Run>(caseId ? ['case-run', caseId] : 'bulk');
  async function get(): Promise<Run | undefined> {
    const run = await stored.get();
    // Whoever closed the browser did not ask for calls to be spent when it next opens.
    const isInterrupted = run?.state === 'running' && !(await sessionItem(stored.key).get());
    return isInterrupted ? { ...run, state: 'stopped', failure: failure('run-interrupted') } : run;
  }
  return { ...stored, get };
}

export const loadCaseRuns = () => new Store<ItemKey, Run>('state').getAll(under('case-run'));

export type GivenValue = Pick<Assessed, 'indicator' | 'isDecoded'>;

export const unnamedValuesOf = (history: LookupHistory) => history.item<GivenValue[]>('bulk-values');

/** The page that they are from. It stays in memory, unless the user adds them to a case. */
export const unnamedPlaceOf = (history: LookupHistory) => history.sessionItem<Place>('bulk-place');

/** Why a task has no new answer to show. */
export function failureOfTask({ isDone, failure: own }: Task, { state, failure: cause }: Run): Failure {
  if (isDone) return own ?? failure('not-stored');
  const lead = { running: 'has not reached it yet', cancelled: 'was cancelled first' }[state as string];
  return failure('not-reached', lead ? `The run ${lead}.` : `The run stopped first. ${cause?.message ?? ''}`.trim());
}

/** Whether asking again could bring the answer that the run was to get. */
export const isLacking = ({ isDone, failure }: Task, answer: Answer | undefined, { since }: Run) =>
  !isDone || (failure ? failure.kind !== 'not-covered' && failure.kind !== 'withheld' : !isFresh(answer, since));

/** A private window can read a case, but not change it. */
export const isReadOnlyCase = ({ id, isOnDisk }: LookupHistory) => Boolean(id.caseId) && !isOnDisk;
