// Works through the tasks of one run. Each provider has lanes of its own, so a slow one holds up no other. The run is
// saved as it goes, so another worker can take it from there.

import { attempt } from '../../base/attempt';
import type { Failure } from '../../base/failure';
import { groupBy } from '../../base/maps';
import { SECOND, sleep, type Timer } from '../../base/time';
import type { LookupHistory } from '../../evidence/lookups/history';
import type { Provider } from '../../providers/provider';
import { obtain } from '../../providers/runner';
import { providerById } from '../../providers/table';
import { loadCasesWith } from '../store';
import { keepOutcome } from './failures';
import { finalHolds, type Run, type Task } from './run';

/** These would befall the provider's every other question too. */
const FATAL: Failure['kind'][] = [
  'no-key',
  'unauthorized',
  'no-provider-key',
  'key-refused',
  'redirected',
  'quota',
  'offline',
  'unreachable',
  'no-site-access',
  'policy-unreadable',
  'settings-changed',
  'html',
  'other-kind',
  'no-case',
];

/** So many of these in a row are a server's state, and not those questions'. */
const OUTAGE = 3;
const OF_AN_OUTAGE: Failure['kind'][] = ['server-error', 'silent', 'provider', 'refused', 'changed-shape', 'not-found'];

/**
 * Saving a run and showing it take time in proportion to its tasks, so a longer one is saved less often: one of 500
 * every second. Progress that is lost with the worker costs no call again, since the answers are in the cache.
 */
const SAVE_DELAY_PER_TASK = 2;

/** A wait goes in steps, so that Cancel takes effect at once. */
const WAIT_STEP = SECOND / 4;
/** After this many, the cool-down is asked again. That costs no call, and it knows if the clock was set back. */
const STEPS_BEFORE_ASKING = 40;

/** A wait for a turn that is shorter than this is not worth a save of its own. */
const BRIEF_WAIT = 5 * SECOND;

export class Runner {
  private dueSave?: Timer;

  constructor(
    readonly run: Run,
    private readonly history: LookupHistory,
    private readonly save: () => Promise<void>,
  ) {}

  async work() {
    const undone = this.run.tasks
      .filter(({ isDone }) => !isDone)
      .sort((a, b) => Number(a.isRetry ?? false) - Number(b.isRetry ?? false));
    const lanes = [...groupBy(undone, ({ provider }) => providerById(provider))].flatMap(([provider, waiting]) => {
      const failuresByZone = new Map<string | undefined, number>();
      return Array.from({ length: provider.pace.atOnce }, () => this.takeTasks(provider, waiting, failuresByZone));
    });
    await Promise.all(lanes);
    const short = new Set(undone.flatMap(({ provider, isDone }) => (isDone ? [] : provider)));
    const holds = Object.entries(this.run.holds ?? {}).filter(([id]) => short.has(id));
    this.end(holds.length > 0 ? 'stopped' : 'finished', Object.fromEntries(holds));
    clearTimeout(this.dueSave);
    await this.save();
  }

  /** The first ending stands, whatever the calls still under way come back with. */
  end(state: Run['state'], holds = finalHolds(this.run)) {
    if (this.isRunning) Object.assign(this.run, { state, holds });
  }

  private get isRunning() {
    return this.run.state === 'running';
  }

  private mayAsk(provider: Provider) {
    return this.isRunning && !this.run.holds?.[provider.id]?.isFinal;
  }

  private saveSoon() {
    this.dueSave ??= setTimeout(() => {
      this.dueSave = undefined;
      void attempt(this.save);
    }, this.run.tasks.length * SAVE_DELAY_PER_TASK);
  }

  /** One of the lanes, each of which takes the next task when it is free. */
  private async takeTasks(provider: Provider, waiting: Task[], failuresByZone: Map<string | undefined, number>) {
    while (this.mayAsk(provider) && waiting.length > 0) {
      const task = waiting.shift() as Task;
      const zone = provider.pace.zone?.(task.subject);
      if ((failuresByZone.get(zone) ?? 0) >= OUTAGE || (await this.dropIfRemoved(task))) continue;
      const failure = await this.askPatiently(provider, task);
      if (failure?.retryAt && !this.mayAsk(provider)) return;
      // An account's limit holds for all its questions, where a registry's is one server's.
      const isFatal = failure && (FATAL.includes(failure.kind) || Boolean(provider.account && failure.retryAt));
      const inARow = failure && OF_AN_OUTAGE.includes(failure.kind) ? (failuresByZone.get(zone) ?? 0) + 1 : 0;
      failuresByZone.set(zone, inARow);
      // An outage in one zone leaves the provider's others to be asked.
      if (failure && (isFatal || inARow >= OUTAGE)) this.hold(provider, failure, isFatal || !provider.pace.zone);
      if (!failure) this.endWait(provider);
      if (!isFatal) await this.finish(task, failure);
      if (this.isRunning) this.saveSoon();
      else await this.save();
    }
  }

  /** A wait never hides why tasks were left undone. */
  private hold(provider: Provider, cause: Failure, isFinal = false) {
    const present = this.run.holds?.[provider.id];
    const wouldHide = present && !present.retryAt && cause.retryAt && !isFinal;
    if (this.mayAsk(provider) && !wouldHide)
      this.run.holds = { ...this.run.holds, [provider.id]: { ...cause, isFinal } };
  }

  /** A pace goes on holding for as long as the run has tasks, but any other wait ends with the next answer. */
  private endWait(provider: Provider) {
    const { [provider.id]: present, ...others } = this.run.holds ?? {};
    if (present?.retryAt && present.kind !== 'paced' && this.mayAsk(provider)) this.run.holds = others;
  }

  private async finish(task: Task, failure?: Failure) {
    await attempt(() => keepOutcome(this.run, { ...task, failure }));
    Object.assign(task, { isDone: true, failure });
  }

  /** Takes the task out of the run if its value has left the run's case, and gives whether it did. */
  private async dropIfRemoved(task: Task) {
    const { caseId } = this.run;
    if (!caseId || (await loadCasesWith(task.subject)).has(caseId)) return false;
    this.run.tasks = this.run.tasks.filter((other) => other !== task);
    return true;
  }

  /** Asks again after each rate limit, for as long as the run goes on and the provider is worth the wait. */
  private async askPatiently(provider: Provider, { subject }: Task): Promise<Failure | undefined> {
    const { id, pace } = provider;
    const asked = { provider: id, subject, since: this.run.since, address: this.run.addresses[id] ?? '' };
    let giveUpAt: number | undefined;
    for (;;) {
      const { failure } = await attempt(() => obtain(this.history, asked, 'run'));
      const { retryAt = 0 } = failure ?? {};
      // Waiting for a turn is the usual thing, and says nothing of the provider.
      if (failure?.kind !== 'paced') giveUpAt ??= Date.now() + pace.longestWait;
      if (!failure || !retryAt || retryAt > (giveUpAt ?? retryAt) || !this.mayAsk(provider)) return failure;
      this.hold(provider, failure);
      if (failure.kind === 'paced' && retryAt < Date.now() + BRIEF_WAIT) this.saveSoon();
      else await this.save();
      for (let step = 0; step < STEPS_BEFORE_ASKING && this.mayAsk(provider) && retryAt > Date.now(); step++)
        await sleep(WAIT_STEP);
      if (!this.mayAsk(provider)) return failure;
    }
  }
}
