// Works through the rows of one bulk job. The job is saved as it goes, so another worker can take it from there.

import { attempt } from '../../base/attempt';
import type { Failure } from '../../base/failure';
import { failure } from '../../base/failure';
import { SECOND, sleep } from '../../base/time';
import { isFresh } from '../../evidence/lookups/freshness';
import type { LookupHistory } from '../../evidence/lookups/history';
import { lookUp } from '../../evidence/lookups/look-up';
import { originOf } from '../../platform/settings/schema';
import { loadSettings } from '../../platform/settings/store';
import { type BulkJob, type BulkRow, dropIfRemoved } from './job';
import { addRegistrations } from './registrations';

const CALLS_AT_ONCE = 2;

/** These would befall every other host too. */
const FATAL: Failure['kind'][] = [
  'no-key',
  'unauthorized',
  'offline',
  'unreachable',
  'no-site-access',
  'policy-unreadable',
  'html',
  'other-kind',
  'no-case',
];

/** This many server errors in a row, in one lane, are the service's state, not those hosts'. */
const OUTAGE = 3;

/**
 * Saving a job and showing it take time in proportion to its rows, so a longer job is saved less often: one of 500 hosts
 * every second. Progress that is lost with the worker costs no call again, since the results are in the history.
 */
const SAVE_DELAY_PER_ROW = 2;

/** A wait goes in steps, so that Cancel takes effect at once. */
const WAIT_STEP = SECOND / 4;

/** After this many, the cool-down is asked again. That costs no call, and it knows if the clock was set back. */
const STEPS_BEFORE_ASKING = 40;

export class BulkRunner {
  private readonly waiting: BulkRow[];
  private dueSave?: ReturnType<typeof setTimeout>;

  constructor(
    readonly job: BulkJob,
    private readonly history: LookupHistory,
    private readonly save: () => Promise<void>,
  ) {
    this.waiting = job.rows.filter(({ isDone }) => !isDone);
  }

  async run() {
    const lanes = Array.from({ length: CALLS_AT_ONCE }, () => this.takeRows());
    await Promise.all([...lanes, addRegistrations(this.job, this.history, () => this.saveSoon())]);
    this.end('finished');
    clearTimeout(this.dueSave);
    await this.save();
  }

  /** The first ending stands, whatever the calls still under way come back with. */
  end(state: BulkJob['state'], cause?: Failure) {
    if (!this.isRunning) return;
    this.job.state = state;
    this.job.failure = cause;
  }

  private get isRunning() {
    return this.job.state === 'running';
  }

  /** The registries need no key. */
  private isFatal({ kind }: Failure) {
    return FATAL.includes(kind) && !(kind === 'no-key' && this.job.rdapFolder);
  }

  private saveSoon() {
    this.dueSave ??= setTimeout(() => {
      this.dueSave = undefined;
      void attempt(this.save);
    }, this.job.rows.length * SAVE_DELAY_PER_ROW);
  }

  /** One of the lanes, each of which takes the next row when it is free. */
  private async takeRows() {
    let serverErrors = 0;
    while (this.isRunning) {
      const row = this.waiting.shift();
      if (!row) return;
      if (await dropIfRemoved(this.job, row)) continue;
      const problem = await this.enrich(row);
      if (problem === 'not asked') return;
      serverErrors = problem?.kind === 'server-error' || problem?.kind === 'silent' ? serverErrors + 1 : 0;
      if (await this.hasServiceChanged()) this.end('stopped', failure('bad-input', 'The service address changed.'));
      else if (problem && (serverErrors === OUTAGE || this.isFatal(problem))) this.end('stopped', problem);
      else Object.assign(row, { isDone: true, failure: problem });
      if (this.isRunning) this.saveSoon();
      else await this.save();
    }
  }

  /** Asks again after each rate limit, for as long as the job runs. */
  private async enrich({ host, skipsService }: BulkRow): Promise<Failure | undefined | 'not asked'> {
    if (skipsService || (await this.reusePrivateEntry(host.value))) return;
    while (await this.waitOutRateLimit()) {
      const reply = await lookUp(this.history, host, this.job.since);
      if (!reply.failure?.retryAt) return reply.failure;
      if (this.isRunning) this.job.failure = reply.failure;
      await this.save();
    }
    return 'not asked';
  }

  /** A private window keeps few replies, so a lookup would make a call. A run needs only the entry. */
  private async reusePrivateEntry(host: string) {
    const entry = this.history.isOnDisk ? undefined : await this.history.entry(host);
    if (!entry || !isFresh(entry.reply, await loadSettings(), this.job.since)) return false;
    // It may have come from the disk, where nothing keeps it for this run.
    await attempt(() => this.history.remember(entry));
    return true;
  }

  /** Gives whether the job still runs. */
  private async waitOutRateLimit() {
    const mustWait = () => this.isRunning && (this.job.failure?.retryAt ?? 0) > Date.now();
    for (let step = 0; step < STEPS_BEFORE_ASKING && mustWait(); step++) await sleep(WAIT_STEP);
    return this.isRunning;
  }

  private async hasServiceChanged() {
    return originOf(await loadSettings()) !== this.job.origin;
  }
}
