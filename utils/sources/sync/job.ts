// A sync of the feed or of a subscription: the record that it leaves whatever comes of it, and the alarm that starts it.

import { browser } from 'wxt/browser';
import { attempt } from '../../base/attempt';
import { type Failure, failure } from '../../base/failure';
import { MINUTE, SECOND } from '../../base/time';
import { sweep } from '../store';
import { type LastSync, loadLastSync, SYNC_LOCK, saveLastSync, syncProgress } from './state';
import { inTurn, type Turn } from './turns';

export interface SyncJob {
  /** What it is joined and cancelled by. */
  name: string;
  /** What its record is kept under. */
  id: string;
  query: string;
  /** Nothing if it runs only on request. */
  dueAt(lastSync?: LastSync): number | undefined;
  run(turn: Turn): Promise<void>;
}

async function recorded({ id, query, run }: SyncJob, turn: Turn) {
  const failures = ((await loadLastSync(id))?.failures ?? 0) + 1;
  const outcome = await attempt(async () => {
    await turn.step();
    await saveLastSync(id, { at: Date.now(), query, running: true, failures });
    await run(turn);
  });
  const hasFailed = outcome.failure && outcome.failure.kind !== 'cancelled';
  const latest = { at: Date.now(), query, failure: outcome.failure, failures: hasFailed ? failures : 0 };
  // On a full disk even this small write may fail, so the caller is told as well.
  await attempt(() => saveLastSync(id, latest));
  return outcome.failure;
}

/** Joins the same sync if it is under way, unless `restart` says that it is outdated. Gives its failure, if any. */
export const runSync = (job: SyncJob, restart = false): Promise<Failure | undefined> =>
  inTurn(job.name, (turn) => recorded(job, turn), restart);

/** Cleans up after a worker or a browser that was stopped in the middle of a sync. */
export async function recoverSyncs(loadJobs: () => Promise<SyncJob[]>) {
  await navigator.locks.request(SYNC_LOCK, async () => {
    for (const { id } of await loadJobs()) {
      const last = await loadLastSync(id);
      if (last?.running)
        await saveLastSync(id, { ...last, at: Date.now(), running: false, failure: failure('interrupted') });
    }
    await syncProgress.clear();
  });
  await sweep();
}

// One alarm starts whichever sync is due next.

export const SYNC_ALARM = 'sync';

async function dueAt(job: SyncJob) {
  const lastSync = await loadLastSync(job.id);
  // While a sync runs, the alarm's job is to wake a worker that was stopped under it.
  return (lastSync?.running ? Date.now() + MINUTE : job.dueAt(lastSync)) ?? Number.POSITIVE_INFINITY;
}

export async function scheduleSyncs(loadJobs: () => Promise<SyncJob[]>) {
  const when = Math.min(...(await Promise.all((await loadJobs()).map(dueAt))));
  if (when === Number.POSITIVE_INFINITY) await browser.alarms.clear(SYNC_ALARM);
  else await browser.alarms.create(SYNC_ALARM, { when: Math.max(when, Date.now() + 2 * SECOND) });
}

export async function runDueSyncs(loadJobs: () => Promise<SyncJob[]>) {
  let jobs = await loadJobs();
  for (const name of jobs.map((job) => job.name)) {
    const job = jobs.find((each) => each.name === name);
    if (!job || (await dueAt(job)) > Date.now() + SECOND) continue;
    await runSync(job);
    // Much may have changed during that sync.
    jobs = await loadJobs();
  }
  await scheduleSyncs(loadJobs);
}
