// Work that is under way: waiting for its end, and sharing it.

/** Resolves when the signal aborts, and never if there is no signal. */
export const untilAborted = (signal?: AbortSignal) =>
  new Promise<undefined>((resolve) => {
    if (signal?.aborted) resolve(undefined);
    signal?.addEventListener('abort', () => resolve(undefined));
  });

/** Gives a function that starts `work`. Calls that come while it runs are served by one more run after it. */
export function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}

/** Gives a function that loads. Calls share the next load to start, so none is given an outdated value. */
export function inRounds<T>(load: () => Promise<T>): () => Promise<T> {
  let current: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  function start() {
    current = next as Promise<T>;
    next = undefined;
    return load();
  }
  return () => {
    next ??= current.then(start, start);
    return next;
  };
}

/** Gives a function that applies items. Those that come meanwhile are applied together next, and fail together. */
export function appliedTogether<T>(apply: (items: T[]) => Promise<void>): (items: T[]) => Promise<void> {
  const pending: T[] = [];
  const flush = inRounds(() => apply(pending.splice(0)));
  return (items) => {
    pending.push(...items);
    return flush();
  };
}

interface Call<T> {
  result: Promise<T>;
  abort: AbortController;
  /** False once anyone waits for it who cannot cancel, such as a run. */
  isCancellable: boolean;
}

/** Calls that are under way, which all who want the same thing share. */
export class SharedCalls<T> {
  private readonly calls = new Map<string, Call<T>>();

  /** The result of the call that is under way, if there is one. */
  join(key: string, isCancellable: boolean): Promise<T> | undefined {
    const call = this.calls.get(key);
    if (call) call.isCancellable &&= isCancellable;
    return call?.result;
  }

  joinOrStart(key: string, isCancellable: boolean, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const joined = this.join(key, isCancellable);
    if (joined) return joined;
    const abort = new AbortController();
    const result = work(abort.signal).finally(() => {
      // After a cancellation the key may be another call's.
      if (!abort.signal.aborted) this.calls.delete(key);
    });
    this.calls.set(key, { result, abort, isCancellable });
    return result;
  }

  cancel(key: string) {
    const call = this.calls.get(key);
    if (!call?.isCancellable) return;
    call.abort.abort();
    this.calls.delete(key);
  }

  /** Resolves when they have ended. */
  async cancelAll(isUnwanted: (key: string) => boolean) {
    const unwanted = [...this.calls].filter(([key, call]) => call.isCancellable && isUnwanted(key));
    for (const [key] of unwanted) this.cancel(key);
    await Promise.allSettled(unwanted.map(([, call]) => call.result));
  }
}
