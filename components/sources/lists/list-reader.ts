// The options' side of the thread that reads a list.

import { proxy, wrap } from 'comlink';
import type { Outcome } from '@/utils/base/attempt';
import { Failed, failure } from '@/utils/base/failure';
import type { Progress } from '@/utils/sources/lists/read-list';
import type { ReaderThread } from './reader-thread';

/** Few enough that taking them in and storing them is no long task. */
const BATCH = 2000;

/** Reads one file. Closing it stops the work at once, and fails whatever waits for it as cancelled. */
export class ListReader {
  private readonly worker = new Worker(new URL('./reader-thread.ts', import.meta.url), { type: 'module' });
  private readonly thread = wrap<ReaderThread>(this.worker);
  private readonly ended = Promise.withResolvers<never>();
  private readonly closing = new AbortController();
  readonly signal = this.closing.signal;

  constructor() {
    this.ended.promise.catch(() => {});
    this.worker.onerror = ({ message = 'The reader did not start' }) => this.ended.reject(new Error(message));
  }

  read(input: Blob | string, onProgress: (progress: Progress) => void) {
    return this.answerTo(this.thread.read(input, proxy(onProgress)));
  }

  choose(keys: string[]) {
    return this.answerTo(this.thread.choose(keys));
  }

  async *readBatches(keys: string[], onProgress: (progress: Progress) => void) {
    const { rows } = await this.choose(keys);
    for (let done = 0; done < rows; done += BATCH) {
      onProgress({ done, total: rows });
      yield await Promise.race([this.ended.promise, this.thread.slice(done, done + BATCH)]);
    }
  }

  close() {
    this.worker.terminate();
    this.closing.abort();
    this.ended.reject(new Failed(failure('cancelled')));
  }

  private async answerTo<T>(call: Promise<Outcome<T>>): Promise<T> {
    const outcome = await Promise.race([this.ended.promise, call]);
    if (outcome.failure) throw new Failed(outcome.failure);
    return outcome.value;
  }
}
