// What the worker does by itself: on install, on a new policy, key or listing, and on a schedule.

import { browser } from 'wxt/browser';
import { attempt } from '@/utils/base/attempt';
import { oneAtATime } from '@/utils/base/concurrency';
import { onceDone } from '@/utils/base/maps';
import { SECOND, sleep } from '@/utils/base/time';
import { cleanStoredAgain, cleanStoredOnce } from '@/utils/cases/clean';
import { catchUpOnNews, refreshNews } from '@/utils/cases/news';
import { resumeRuns } from '@/utils/cases/runs/queue';
import { caseChanges } from '@/utils/cases/store';
import { entryChanges } from '@/utils/evidence/lookups/store';
import { MATCHING_SETTINGS } from '@/utils/matching/matcher';
import { verdictChanges } from '@/utils/matching/records/store';
import { startInOpenTabs } from '@/utils/page/open-tabs';
import { policySubscriptions, refreshPolicy } from '@/utils/platform/settings/policy';
import { changesTo } from '@/utils/platform/settings/store';
import { keyChanges } from '@/utils/service/key';
import { FEED_JOB_INPUTS, feedJob } from '@/utils/sources/feed/sync';
import { sourceChanges } from '@/utils/sources/store';
import { followPolicy, subscriptionJobs } from '@/utils/sources/subscriptions/jobs';
import { recoverSyncs, runDueSyncs, SYNC_ALARM, scheduleSyncs } from '@/utils/sources/sync/job';
import { syncChanges } from '@/utils/sources/sync/state';

export function listenForInstall() {
  browser.runtime.onInstalled.addListener(async ({ reason }) => {
    if (reason === 'install') await browser.runtime.openOptionsPage();
    await startInOpenTabs();
  });
  browser.permissions.onAdded.addListener(startInOpenTabs);
}

const followLists = oneAtATime(async () => void (await attempt(followPolicy)));

export function listenForPolicy() {
  browser.storage.onChanged.addListener((_changes, area) => {
    if (area === 'managed') void attempt(refreshPolicy);
  });
  policySubscriptions.watch(followLists);
  void attempt(refreshPolicy);
  // The last worker may have been stopped half-way.
  void followLists();
}

export function listenForKeys() {
  keyChanges.watch(oneAtATime(async () => void (await attempt(cleanStoredAgain))));
  void attempt(cleanStoredOnce);
}

/** Before a check, so that the view in which the change was made has the database first. */
const NEWS_DELAY = SECOND / 4;

/** After one, since a run changes the history with every answer. */
const NEWS_PAUSE = SECOND - NEWS_DELAY;

export function listenForNews() {
  const refresh = oneAtATime(async () => {
    await sleep(NEWS_DELAY);
    await attempt(refreshNews);
    await sleep(NEWS_PAUSE);
  });
  for (const changes of [sourceChanges, verdictChanges, entryChanges, caseChanges, changesTo([...MATCHING_SETTINGS])])
    changes.watch(refresh);
  // The last worker may have been stopped between a sync and this.
  void attempt(catchUpOnNews);
}

// Work that must go on by itself: scheduled syncs, retries, and whatever a stopped worker left unfinished.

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
