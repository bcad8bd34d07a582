// Work that must go on by itself: scheduled syncs, retries, and whatever a stopped worker left unfinished.

import { browser } from 'wxt/browser';
import { oneAtATime } from '@/utils/base/concurrency';
import { onceDone } from '@/utils/base/maps';
import { resumeRuns } from '@/utils/cases/runs/queue';
import { policySubscriptions } from '@/utils/platform/settings/policy';
import { FEED_JOB_INPUTS, feedJob } from '@/utils/sources/feed/sync';
import { sourceChanges } from '@/utils/sources/store';
import { subscriptionJobs } from '@/utils/sources/subscriptions/jobs';
import { recoverSyncs, runDueSyncs, SYNC_ALARM, scheduleSyncs } from '@/utils/sources/sync/job';
import { syncChanges } from '@/utils/sources/sync/state';

const jobs = async () => [await feedJob(), ...(await subscriptionJobs())];
const recover = onceDone(() => recoverSyncs(jobs));
const schedule = oneAtATime(() => scheduleSyncs(jobs));

export function listenForAlarms() {
  browser.alarms.onAlarm.addListener(async ({ name }) => {
    if (name === SYNC_ALARM) await recover().then(() => runDueSyncs(jobs));
  });
  for (const input of [syncChanges, sourceChanges, policySubscriptions, ...FEED_JOB_INPUTS]) input.watch(schedule);
  // Firefox's alarms do not outlive the browser, so the worker has to start with it.
  browser.runtime.onStartup.addListener(schedule);
  void recover().finally(schedule);
  void resumeRuns();
}
