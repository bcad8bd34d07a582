// Starts, cancels and resumes bulk jobs in the worker.

import { browser } from 'wxt/browser';
import { fail } from '../../base/failure';
import { isInFuture } from '../../base/time';
import { caseStore } from '../../evidence/lookups/case-evidence';
import { freshSince, isFresh } from '../../evidence/lookups/freshness';
import type { LookupHistory } from '../../evidence/lookups/history';
import { bothHistories, openHistory } from '../../evidence/lookups/history';
import { keptAlive } from '../../platform/browser/keep-alive';
import { originOf, type Settings } from '../../platform/settings/schema';
import { loadSettings } from '../../platform/settings/store';
import type { BulkJob, BulkTarget } from './job';
import { bulkJobOf, bulkPlaceOf, loadCaseJobs, MOST_BULK_HOSTS } from './job';
import { BulkRunner } from './runner';

/** An alarm that does nothing but start a worker that was stopped, which then resumes the job. */
const WATCHDOG = 'bulk';

/** By the key under which the job is stored. */
const runners = new Map<string, BulkRunner>();

const rdapFolderOf = ({ rdap, rdapBootstrapAddress }: Settings) => (rdap ? rdapBootstrapAddress : undefined);

async function stopWatchdogIfIdle() {
  if (runners.size === 0) await browser.alarms.clear(WATCHDOG);
}

/** Replaces any job under way. Resolves once the job is stored, and the work goes on by itself. */
async function start(history: LookupHistory, job: BulkJob) {
  const item = bulkJobOf(history);
  const isLatest = () => runners.get(item.key) === runner;
  const save = async () => {
    if (isLatest()) await item.set(job);
  };
  // A job stays with the service that it was started for.
  const runner: BulkRunner = new BulkRunner(job, openHistory({ ...history.id, origin: job.origin }), save);
  runners.get(item.key)?.end('cancelled');
  runners.set(item.key, runner);
  await Promise.all([save(), browser.alarms.create(WATCHDOG, { periodInMinutes: 0.5 })]);
  void navigator.locks.request(item.key, async () => {
    await keptAlive(() => runner.run());
    if (isLatest()) runners.delete(item.key);
    await stopWatchdogIfIdle();
  });
}

/** A case has a limit of its own. */
export async function startBulk(history: LookupHistory, rows: BulkTarget[], { isRefresh = false } = {}) {
  const { caseId } = history.id;
  if (caseId && !history.isOnDisk) fail('bad-input', 'A case cannot be changed from a private window.');
  if (!caseId && rows.length > MOST_BULK_HOSTS) fail('too-large', 'The set', MOST_BULK_HOSTS, 'hosts');
  await history.keepForRun(rows.map(({ host }) => host.value));
  const rdapFolder = rdapFolderOf(await loadSettings());
  const since = isRefresh ? Date.now() : freshSince();
  await start(history, { origin: history.origin, caseId, isRefresh, since, state: 'running', rows, rdapFolder });
}

/** Runs the rows of the last job that failed, were not reached or have lost their result, and no others. */
export async function continueBulk(history: LookupHistory) {
  const job = await bulkJobOf(history).get();
  if (!job || job.state === 'running') return;
  const results = openHistory({ ...history.id, origin: job.origin });
  const settings = await loadSettings();
  // No result would ever do for a job that was started while the clock was ahead.
  const since = isInFuture(job.since) ? freshSince() : job.since;
  const rdapFolder = rdapFolderOf(settings);
  const rows = await Promise.all(
    job.rows.map(async ({ isDone, failure, registration, ...target }) => {
      const isStored = isFresh((await results.entry(target.host.value))?.reply, settings, since);
      const isAnswered = rdapFolder === job.rdapFolder && registration?.answer && !registration.failure;
      return {
        ...target,
        isDone: isDone && !failure && isStored,
        registration: isAnswered ? registration : undefined,
      };
    }),
  );
  await start(history, { ...job, rows, since, rdapFolder, state: 'running', failure: undefined });
}

export async function cancelBulk(history: LookupHistory) {
  const item = bulkJobOf(history);
  const stored = await item.get();
  const runner = runners.get(item.key);
  const job = runner?.job ?? stored;
  if (job?.state !== 'running') return;
  runner?.end('cancelled');
  await item.set({ ...job, state: 'cancelled', failure: undefined });
}

/** Ends the job and removes it. Its results stay in the history, like those of any lookup. */
export async function forgetBulk(history: LookupHistory) {
  const item = bulkJobOf(history);
  runners.get(item.key)?.end('cancelled');
  runners.delete(item.key);
  await item.clear();
  if (!history.id.caseId) await bulkPlaceOf(history).clear();
  await history.keepForRun([]);
}

/** Goes on with the jobs that a stopped worker left. One that a closed browser left waits for the user. */
export async function resumeBulk() {
  const ofCases = (await loadCaseJobs()).map(({ origin, caseId }) =>
    openHistory({ origin, caseId, isPrivateWindow: false }),
  );
  for (const history of [...bothHistories(originOf(await loadSettings())), ...ofCases]) {
    const item = bulkJobOf(history);
    const job = await item.get();
    // Undoing the adding that made a case removes the case, and not its run.
    if (job?.caseId && !(await caseStore.get(job.caseId))) await item.clear();
    else if (job?.state === 'running' && !runners.has(item.key)) await start(history, job);
  }
  await stopWatchdogIfIdle();
}
