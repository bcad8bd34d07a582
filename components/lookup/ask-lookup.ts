// A view's wait for a lookup. It holds a shared lock meanwhile, which the browser releases if the view is closed, so
// that a view that cancels can tell whether another still wants the call.

import { untilAborted } from '@/utils/base/aborts';
import type { LookupOutcome } from '@/utils/evidence/lookups/look-up';
import { ask, type FromViews } from '@/utils/worker/messages/to-worker';

/** After `left` the call goes on, to be stored or joined. After `cancelled` it is aborted, if nobody else waits. */
export function askLookup(
  request: FromViews['lookUp'][0],
  left: AbortSignal,
  cancelled: AbortSignal,
): Promise<LookupOutcome> {
  const { history, subject } = request;
  const lock = `lookup:${JSON.stringify([history.origin, history.isPrivateWindow, history.caseId, subject.value])}`;
  return navigator.locks.request(lock, { mode: 'shared' }, async () => {
    const outcome = await Promise.race([ask('lookUp', request), untilAborted(left), untilAborted(cancelled)]);
    if (outcome || !cancelled.aborted) return outcome ?? {};
    const { held = [] } = await navigator.locks.query();
    return ask('cancelLookUp', { history, subject, isShared: held.filter(({ name }) => name === lock).length > 1 });
  });
}
