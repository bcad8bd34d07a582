import { useCallback, useEffect, useState } from 'preact/hooks';
import { attempt } from '@/utils/base/attempt';
import { oneAtATime } from '@/utils/base/concurrency';
import type { Failure } from '@/utils/base/failure';
import { sleep } from '@/utils/base/time';
import type { Watchable } from '@/utils/platform/storage/session';

export interface Loaded<T> {
  /** The last result stays while the next one loads. */
  value?: T;
  failure?: Failure;
  isLoading: boolean;
}

/** Loads now, when `inputs` change, and when anything `watched` does. Changes during a load cause one more. */
export function useLoaded<T>(
  load: (signal: AbortSignal) => T | Promise<T>,
  inputs: unknown[],
  watched: Watchable[] = [],
): Loaded<T> {
  const [state, setState] = useState<Loaded<T>>({ isLoading: true });
  useEffect(() => {
    const abort = new AbortController();
    const reload = oneAtATime(async () => {
      if (abort.signal.aborted) return;
      const outcome = await attempt(() => load(abort.signal));
      if (!abort.signal.aborted) setState({ ...outcome, isLoading: false });
    });
    setState((old) => (old.isLoading ? old : { value: old.value, isLoading: true }));
    const stops = watched.map((each) => each.watch(reload));
    void reload();
    return () => {
      abort.abort();
      for (const stop of stops) stop();
    };
  }, inputs);
  return state;
}

/** Runs what the user asked for, and keeps its failure to be shown. */
export function useAction() {
  const [state, setState] = useState<{ isBusy?: boolean; failure?: Failure }>({});
  const run = useCallback(async (work: () => unknown) => {
    setState({ isBusy: true });
    setState({ failure: (await attempt(work)).failure });
  }, []);
  return { ...state, run };
}

/** Each change is told, but no sooner than `pause` after the one before. */
export const paced = (watched: Watchable[], pause: () => number): Watchable => ({
  watch(listener) {
    const changed = oneAtATime(async () => {
      listener(undefined);
      await sleep(pause());
    });
    const stops = watched.map((each) => each.watch(changed));
    return () => {
      for (const stop of stops) stop();
    };
  },
});
