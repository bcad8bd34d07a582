import { useEffect } from 'preact/hooks';
import { ask } from '@/utils/worker/messages/to-worker';

/** The worker holds `lock` while it works. If the lock comes free first, the worker was stopped and is woken at once. */
export function useWorkerWatch(lock: string, isWorking: boolean) {
  useEffect(() => {
    if (!isWorking) return;
    const timer = setInterval(async () => {
      const { held = [] } = await navigator.locks.query();
      if (!held.some(({ name }) => name === lock)) await ask('wake');
    }, 1000);
    return () => clearInterval(timer);
  }, [lock, isWorking]);
}
