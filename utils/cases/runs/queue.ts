// Starts, cancels and resumes runs in the worker.

import { browser } from 'wxt/browser';
import { fail } from '../../base/failure';
import { isInFuture } from '../../base/time';
import type { LookupHistory } from '../../evidence/lookups/history';
import { noteLookups, SPARED_HOSTS, type SparedHosts } from '../../evidence/lookups/store';
import { withHost } from '../../indicators/canonical';
import { keptAlive } from '../../platform/browser/long-work';
import { originOf } from '../../platform/settings/schema';
import { loadSettings } from '../../platform/settings/store';
import { freshSince } from '../../providers/answer';
import { PROVIDERS, providerById } from '../../providers/table';
import { openHistory } from '../evidence';
import { caseStore, subjectsOf } from '../store';
import {
  finalHolds,
  type GivenValue,
  isLacking,
  isReadOnlyCase,
  loadCaseRuns,
  nounFor,
  RUN_LIMITS,
  type Run,
  runOf,
  type Task,
  tasksByLookup,
  unnamedPlaceOf,
  unnamedValuesOf,
} from './run';
import { Runner } from './runner';

/** An alarm that does nothing but start a worker that was stopped, which then resumes the run. */
const WATCHDOG = 'bulk';

/** By the key under which the run is stored. */
const runners = new Map<string, Runner>();

async function stopWatchdogIfIdle() {
  if (runners.size === 0) await browser.alarms.clear(WATCHDOG);
}

/** Replaces any run under way. Resolves once the run is stored, and the work goes on by itself. */
async function start(history: LookupHistory, run: Run) {
  const item = runOf(history);
  const isLatest = () => runners.get(item.key) === runner;
  const save = async () => {
    if (isLatest()) await item.set(run);
  };
  // A run stays with the service that it was started for.
  const runner: Runner = new Runner(run, openHistory({ ...history.id, origin: run.origin }), save);
  runners.get(item.key)?.end('cancelled');
  runners.set(item.key, runner);
  await Promise.all([save(), browser.alarms.create(WATCHDOG, { periodInMinutes: 0.5 })]);
  void navigator.locks.request(item.key, async () => {
    await keptAlive(() => runner.work());
    if (isLatest()) runners.delete(item.key);
    await stopWatchdogIfIdle();
  });
}

async function startAnew(history: LookupHistory, about: Pick<Run, 'tasks' | 'since' | 'isRefresh'>) {
  const { origin, caseId } = history.id;
  const settings = await loadSettings();
  if (origin !== originOf(settings)) fail('settings-changed');
  if (isReadOnlyCase(history)) fail('bad-input', 'A case cannot be changed from a private window.');
  const addresses = Object.fromEntries(PROVIDERS.map((provider) => [provider.id, provider.address(settings)]));
  await start(history, { ...about, origin, caseId, addresses, state: 'running' });
}

/** The answers on a set with no name are spared from eviction, in place of those on the set before. */
async function keepUnnamed(history: LookupHistory, values: GivenValue[]) {
  await unnamedValuesOf(history).set(values);
  const hosts = subjectsOf(values).map(({ value }) => value);
  await history.item<SparedHosts>(SPARED_HOSTS).set({ origin: history.origin, hosts });
}

export interface RunRequest {
  tasks: Task[];
  isRefresh?: boolean;
  /** They replace the window's set. */
  values?: GivenValue[];
}

export async function startRun(history: LookupHistory, { tasks, isRefresh, values }: RunRequest) {
  if (!history.id.caseId && tasksByLookup(tasks).length > RUN_LIMITS.lookups)
    fail('too-large', 'The set', RUN_LIMITS.lookups, `${nounFor(tasks)}s`);
  if (!history.isOnDisk && tasks.length > RUN_LIMITS.callsInPrivateWindow)
    fail('too-large', 'For a private window, the run', RUN_LIMITS.callsInPrivateWindow, 'calls');
  if (values && values.length > RUN_LIMITS.values) fail('too-large', 'The set', RUN_LIMITS.values, 'values');
  if (values) await keepUnnamed(history, values);
  // A host is noted when it is answered for, but nobody may know a URL or a mailbox on it.
  await noteLookups(history, values?.map(({ indicator }) => indicator).filter((each) => withHost(each).host) ?? []);
  await history.evict();
  await startAnew(history, { tasks, isRefresh, since: isRefresh ? Date.now() : freshSince() });
}

/** Takes up the tasks of the last run that failed, were not reached or have lost their answer, and no others. */
export async function continueRun(history: LookupHistory) {
  const run = await runOf(history).get();
  if (!run || run.state === 'running') return;
  if (run.origin !== history.origin) fail('settings-changed');
  // No answer would ever do for a run that was started while the clock was ahead.
  if (isInFuture(run.since)) run.since = freshSince();
  const answers = await history.answers(run.tasks.map(({ provider, subject }) => [providerById(provider), subject]));
  const tasks = run.tasks.map((task, at) =>
    isLacking(task, answers[at], run)
      ? { provider: task.provider, subject: task.subject, ...(task.failure && { isRetry: true }) }
      : task,
  );
  await startAnew(history, { tasks, since: run.since, isRefresh: run.isRefresh });
}

export async function cancelRun(history: LookupHistory) {
  const item = runOf(history);
  const stored = await item.get();
  const runner = runners.get(item.key);
  const run = runner?.run ?? stored;
  if (run?.state !== 'running') return;
  runner?.end('cancelled');
  await item.set({ ...run, state: 'cancelled', failure: undefined, holds: finalHolds(run) });
}

/** Ends the run and removes it, with its set if that has no name. The answers stay, like those of any lookup. */
export async function forgetRun(history: LookupHistory) {
  const item = runOf(history);
  runners.get(item.key)?.end('cancelled');
  runners.delete(item.key);
  await item.clear();
  if (!history.id.caseId)
    await Promise.all(
      [unnamedValuesOf(history), unnamedPlaceOf(history), history.item(SPARED_HOSTS)].map(({ clear }) => clear()),
    );
  await history.evict();
}

/** Goes on with the runs that a stopped worker left. One that a closed browser left waits for the user. */
export async function resumeRuns() {
  const origin = originOf(await loadSettings());
  const ofWindows = [false, true].map((isPrivateWindow) => ({ origin, isPrivateWindow }));
  const ofCases = (await loadCaseRuns()).map(({ caseId }) => ({ origin, caseId, isPrivateWindow: false }));
  for (const history of [...ofWindows, ...ofCases].map(openHistory)) {
    const item = runOf(history);
    const run = await item.get();
    // Undoing the adding that made a case removes the case, and not its run.
    if (run?.caseId && !(await caseStore.get(run.caseId))) await item.clear();
    else if (run?.state === 'running' && !runners.has(item.key)) await start(history, run);
  }
  await stopWatchdogIfIdle();
}
