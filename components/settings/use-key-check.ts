import { useState } from 'preact/hooks';
import { attempt, type Outcome } from '@/utils/base/attempt';
import { ask } from '@/utils/worker/messages/to-worker';

interface Check {
  address: string;
  key?: string;
  /** Absent while it is under way. */
  outcome?: Outcome<unknown>;
}

/** The latest check of a key. It says nothing of another key or address, so it is given only for its own. */
export function useKeyCheck(address: string, key?: string) {
  const [latest, setLatest] = useState<Check>();
  async function startCheck(check: Check) {
    setLatest(check);
    const outcome = await attempt(() => ask('checkKey'));
    setLatest((current) => (current === check ? { ...check, outcome } : current));
  }
  return {
    check: latest?.address === address && latest.key === key ? latest : undefined,
    startCheck,
    forgetCheck: () => setLatest(undefined),
  };
}
