// Runs a bulk job in the worker. The job is stored after each host, so another worker can take it from there.
import { browser } from 'wxt/browser';
import { keptAlive } from '../browser/keep-alive';
import { type Failure, fail, failure } from '../failure';
import { CACHE_LIFETIME } from '../route';
import { originOf } from '../settings/schema';
import { loadSettings } from '../settings/store';
import { SECOND, sleep } from '../time';
import { type BulkJob, type BulkTarget, bulkJob, bulkLock, MOST_BULK_HOSTS } from './bulk-job';
import { lookUp } from './look-up';

const AT_ONCE = 2;

/** An alarm that does nothing but start a worker that was stopped, which then resumes the job. */
const WATCHDOG = 'bulk';

/** These would befall every other host too. */
const FATAL: Failure['kind'][] = ['no-key', 'unauthorized', 'offline', 'unreachable', 'no-site-access', 'html'];

/** This many server errors in a row are the service's state, not those hosts'. */
const OUTAGE = 3;

const running = new Map<boolean, BulkJob>();

async function work(job: BulkJob, isPrivate: boolean, rows: Iterator<BulkJob['rows'][number]>) {
  const save = () => running.get(isPrivate) === job && bulkJob(isPrivate).set(job);
  let outages = 0;
  for (let { value: row } = rows.next(); row && job.state === 'running'; ) {
    if ((job.failure?.retryAt ?? 0) > Date.now()) {
      await sleep(SECOND / 4);
      continue;
    }
    const reply = await lookUp({ subject: row.host, origin: job.origin, since: job.since, isPrivate });
    const hasMoved = originOf(await loadSettings()) !== job.origin;
    const problem = hasMoved ? failure('bad-input', 'The service address changed.') : reply.failure;
    outages = problem?.kind === 'server-error' || problem?.kind === 'silent' ? outages + 1 : 0;
    if (problem?.retryAt) job.failure = problem;
    else if (problem && (hasMoved || outages === OUTAGE || FATAL.includes(problem.kind)))
      Object.assign(job, { state: 'stopped', failure: problem });
    else {
      Object.assign(row, { isDone: true, failure: problem });
      row = rows.next().value;
    }
    await save();
  }
}

async function finish(job: BulkJob, isPrivate: boolean) {
  const rows = job.rows.filter(({ isDone }) => !isDone).values();
  await keptAlive(() => Promise.all(Array.from({ length: AT_ONCE }, () => work(job, isPrivate, rows))));
  if (running.get(isPrivate) !== job) return;
  running.delete(isPrivate);
  await bulkJob(isPrivate).set(job.state === 'running' ? { ...job, state: 'finished', failure: undefined } : job);
  if (running.size === 0) await browser.alarms.clear(WATCHDOG);
}

/** Resolves once the job is stored. The work goes on by itself. */
async function start(job: BulkJob, isPrivate: boolean) {
  running.set(isPrivate, job);
  await Promise.all([bulkJob(isPrivate).set(job), browser.alarms.create(WATCHDOG, { periodInMinutes: 0.5 })]);
  void navigator.locks.request(bulkLock(isPrivate), () => finish(job, isPrivate));
}

/** Replaces any job under way. */
export async function startBulk(rows: BulkTarget[], isPrivate: boolean) {
  if (rows.length > MOST_BULK_HOSTS) fail('too-large', 'The set', MOST_BULK_HOSTS, 'hosts');
  const origin = originOf(await loadSettings());
  const old = running.get(isPrivate);
  if (old) old.state = 'cancelled';
  await start({ origin, since: Date.now() - CACHE_LIFETIME, state: 'running', rows }, isPrivate);
}

/** Runs the rows of the last job that failed or were not reached, and no others. */
export async function continueBulk(isPrivate: boolean) {
  const job = await bulkJob(isPrivate).get();
  if (!job || job.state === 'running') return;
  const rows = job.rows.map((row) => (row.failure ? { host: row.host, values: row.values } : row));
  await start({ ...job, rows, state: 'running', failure: undefined }, isPrivate);
}

export async function cancelBulk(isPrivate: boolean) {
  const stored = await bulkJob(isPrivate).get();
  const job = running.get(isPrivate) ?? stored;
  if (job?.state === 'running')
    await bulkJob(isPrivate).set(Object.assign(job, { state: 'cancelled', failure: undefined }));
}

/** Goes on with the jobs that a stopped worker left. */
export async function resumeBulk() {
  for (const isPrivate of [false, true]) {
    const job = await bulkJob(isPrivate).get();
    if (job?.state === 'running' && !running.has(isPrivate)) await start(job, isPrivate);
  }
  if (running.size === 0) await browser.alarms.clear(WATCHDOG);
}
