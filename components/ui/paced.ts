import { oneAtATime } from '@/utils/base/one-at-a-time';
import { sleep } from '@/utils/base/time';
import type { Watchable } from '@/utils/platform/storage/session';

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
