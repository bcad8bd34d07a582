// Work that must go on by itself: scheduled syncs, retries, and whatever a stopped worker left unfinished.
import { browser } from 'wxt/browser';
import { loadFeed } from '@/utils/feed/sources';
import { recoverSync, syncFeed } from '@/utils/feed/sync';
import { loadAttempt, nextSyncAt } from '@/utils/feed/sync-state';
import { resumeBulk } from '@/utils/lookups/bulk-queue';
import { loadKey } from '@/utils/service/key';
import { watchPolicy } from '@/utils/settings/policy';
import { originOf } from '@/utils/settings/schema';
import { loadSettings } from '@/utils/settings/store';
import { changes } from '@/utils/storage/session';
import { MINUTE, SECOND } from '@/utils/time';

const SYNC = 'sync';

async function dueAt() {
  const settings = await loadSettings();
  const origin = originOf(settings);
  const [key, attempt, feed] = await Promise.all([loadKey(origin), loadAttempt(origin), loadFeed(origin)]);
  // While a sync runs, the alarm's job is to wake a worker that was stopped under it.
  return attempt?.running ? Date.now() + MINUTE : key && nextSyncAt(settings, attempt, feed);
}

async function schedule() {
  const when = await dueAt();
  if (when === undefined) await browser.alarms.clear(SYNC);
  else await browser.alarms.create(SYNC, { when: Math.max(when, Date.now() + 2 * SECOND) });
}

export function listenForAlarms() {
  const recovered = recoverSync();
  browser.alarms.onAlarm.addListener(async ({ name }) => {
    if (name !== SYNC) return;
    await recovered;
    if (((await dueAt()) ?? Number.POSITIVE_INFINITY) <= Date.now() + SECOND) await syncFeed();
    await schedule();
  });
  for (const topic of [changes.sync, changes.settings, changes.key]) topic.watch(schedule);
  watchPolicy(schedule);
  // Firefox's alarms do not outlive the browser, so the worker has to start with it.
  browser.runtime.onStartup.addListener(schedule);
  void recovered.finally(schedule);
  void resumeBulk();
}
