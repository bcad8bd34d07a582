// One alarm starts whichever sync is due next.

import { browser } from 'wxt/browser';
import { MINUTE, SECOND } from '../../base/time';
import { runSync, type SyncJob } from './job';
import { loadLastSync } from './state';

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
