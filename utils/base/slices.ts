import { throwIfCancelled } from './attempt';
import { entryOf } from './maps';

/** Well under the 50 ms of a long task, and short enough to leave room in a frame. */
export const SLICE_MILLISECONDS = 8;

/** A message is a task of its own, without the delay that nested timers get. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Runs `work` to its end, giving the thread back whenever a slice is used up. Each `yield` is a place to pause. */
export async function inSlices<T>(work: Generator<void, T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    await nextTask();
    throwIfCancelled(signal);
    for (const until = performance.now() + SLICE_MILLISECONDS; performance.now() < until; ) {
      const step = work.next();
      if (step.done) return step.value;
    }
  }
}

/** Runs `work` to its end with no pause, for a piece that is known to be small. */
export function atOnce<T>(work: Generator<void, T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Of requests to the database. Waiting for each before making the next would take most of the time. */
const AT_ONCE = 50;

/** Unlike `inBatches` it never pauses, which would end a transaction. */
export function* inParts<T>(items: T[], size = AT_ONCE): Generator<T[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}

const BATCH = 500;

/** A long list a batch at a time, giving the thread back between batches. */
export async function* inBatches<T>(items: T[]): AsyncGenerator<T[]> {
  for (let at = 0; at < items.length; at += BATCH) {
    if (at > 0) await nextTask();
    yield items.slice(at, at + BATCH);
  }
}

export async function forEachInBatches<T>(items: T[], work: (item: T, at: number) => unknown) {
  let at = 0;
  for await (const batch of inBatches(items)) for (const item of batch) work(item, at++);
}

export async function mapInBatches<T, R>(items: T[], map: (batch: T[]) => Promise<R[]>): Promise<R[]> {
  const mapped: R[] = [];
  for await (const batch of inBatches(items)) mapped.push(...(await map(batch)));
  return mapped;
}

/** The lowest first, and equals in their order. It is for a long list with few ranks, since a sort cannot pause. */
export async function sortByRank<T>(items: T[], rank: (item: T) => number): Promise<T[]> {
  const byRank = new Map<number, T[]>();
  await forEachInBatches(items, (item) => entryOf(byRank, rank(item), () => []).push(item));
  return [...byRank].sort(([a], [b]) => a - b).flatMap(([, same]) => same);
}
