// These run in a page or in the worker, and last as long as it does.

export function moveClock(ahead) {
  const { now } = Date;
  Date.now = () => now() + ahead;
}

/** A timer of over ten seconds takes a hundredth of its time. `npm run test:long` waits for the real ones. */
export function shortenLongTimers() {
  const { setTimeout: real } = globalThis;
  globalThis.setTimeout = (act, delay) => real(act, delay > 10_000 ? delay / 100 : delay);
}
