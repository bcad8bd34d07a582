import { useEffect, useState } from 'preact/hooks';
import { isoTime, MINUTE } from '@/utils/base/time';
import { relativeTime } from '@/utils/base/wording';

/** The time, brought up to date every `interval`. */
export function useNow(interval: number) {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), interval);
    return () => clearInterval(timer);
  }, [interval]);
  return Date.now();
}

export function Time({ at, exact }: { at: number; exact?: boolean }) {
  const relative = relativeTime(at, useNow(MINUTE));
  const utc = isoTime(at).replace('T', ' ').replace('Z', ' UTC');
  return (
    <time dateTime={isoTime(at)} title={exact ? relative : utc}>
      {exact ? utc : relative}
    </time>
  );
}
