/** With no signal, it never ends. */
export const untilAborted = (signal?: AbortSignal) =>
  new Promise<undefined>((resolve) => {
    if (signal?.aborted) resolve(undefined);
    signal?.addEventListener('abort', () => resolve(undefined));
  });
