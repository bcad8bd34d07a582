// One download at a time, each with its progress and its own Cancel.

import { throwIfCancelled } from '../../base/attempt';
import type { Timer } from '../../base/time';
import { keptAlive } from '../../platform/browser/long-work';
import { SYNC_LOCK, type SyncProgress, syncProgress, syncQueue } from './state';

const SHOW_EVERY = 400;

/** What a download is given when its turn comes. */
export class Turn {
  private readonly progress: SyncProgress;
  private shownAt = 0;
  private lateShowing?: Timer;

  constructor(
    name: string,
    readonly signal: AbortSignal,
  ) {
    this.progress = { name, stage: 'Connecting', bytes: 0, records: 0 };
  }

  /** Awaiting the progress also lets the worker answer pages, which a stream that never runs dry would not. */
  async step(change: Partial<SyncProgress> = {}) {
    throwIfCancelled(this.signal);
    const isNewStage = change.stage && change.stage !== this.progress.stage;
    Object.assign(this.progress, change);
    if (isNewStage || Date.now() - this.shownAt >= SHOW_EVERY) await this.show();
    // The server may now fall silent, and then no later step would show this one.
    else this.lateShowing ??= setTimeout(() => this.show(), SHOW_EVERY);
  }

  private async show() {
    clearTimeout(this.lateShowing);
    this.lateShowing = undefined;
    await syncProgress.set(this.progress);
    this.shownAt = Date.now();
  }

  end() {
    clearTimeout(this.lateShowing);
    return syncProgress.clear();
  }

  /** Passes a reply's body on, and counts it as it goes. */
  async *downloading({ body, length }: { body: AsyncIterable<Uint8Array>; length?: number }) {
    for await (const chunk of body) {
      await this.step({ stage: 'Downloading', totalBytes: length, bytes: this.progress.bytes + chunk.length });
      yield chunk;
    }
  }
}

/** Those that run or wait, by name. */
const underWay = new Map<string, { done: Promise<unknown>; abort: AbortController }>();

function showQueue() {
  const wanted = [...underWay].filter(([, { abort }]) => !abort.signal.aborted);
  void syncQueue.set(wanted.map(([name]) => name));
}

export function cancelTurn(name: string) {
  underWay.get(name)?.abort.abort();
  showQueue();
}

/** Joins the work under way of that name, unless `restart` says that it is outdated. */
export function inTurn<T>(name: string, work: (turn: Turn) => Promise<T>, restart = false): Promise<T> {
  const current = underWay.get(name);
  if (current && !restart && !current.abort.signal.aborted) return current.done as Promise<T>;
  cancelTurn(name);
  const abort = new AbortController();
  const turn = new Turn(name, abort.signal);
  const take = () => work(turn).finally(() => turn.end());
  const done = keptAlive(() => navigator.locks.request(SYNC_LOCK, take)).finally(() => {
    if (underWay.get(name)?.abort === abort) underWay.delete(name);
    showQueue();
  });
  underWay.set(name, { done, abort });
  showQueue();
  return done;
}
