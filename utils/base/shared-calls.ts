// Calls that are under way, which all who want the same thing share.

interface Call<T> {
  result: Promise<T>;
  abort: AbortController;
  /** False once anyone waits for it who cannot cancel, such as a bulk run. */
  isCancellable: boolean;
}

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
}
