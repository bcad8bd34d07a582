/** Resolves when the signal aborts, and never if there is no signal. */
export const untilAborted = (signal?: AbortSignal) =>
  new Promise<undefined>((resolve) => {
    if (signal?.aborted) resolve(undefined);
    signal?.addEventListener('abort', () => resolve(undefined));
  });
