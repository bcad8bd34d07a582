import type { List } from '../source';
import { dueAfter, type LastSync } from '../sync/state';

/** A list that is switched off is not refreshed. One that has not been asked for at its address is due at once. */
export function nextRefreshAt({ enabled, subscription }: List, lastSync?: LastSync): number | undefined {
  if (!enabled || !subscription) return;
  return lastSync?.query === subscription.address ? dueAfter(lastSync, subscription.hours) : 0;
}
