// When a stored result will do in place of a call.
import { HOUR, isRecent } from '../../base/time';
import type { Settings } from '../../platform/settings/schema';
import type { Entry } from './entry';

const CACHE_LIFETIME = HOUR;

/** The time from which a stored result is fresh enough for a lookup that is asked for now. */
export const freshSince = () => Date.now() - CACHE_LIFETIME;

/** In place of such a time: show what is stored, and make no call even if nothing is. */
export const STORED_ONLY = 0;

/** Evidence belongs to an origin, but "no data" only to the address that was asked, whose path may have been wrong. */
export function isFresh(reply: Entry['reply'], { serviceAddress }: Settings, since = freshSince()): boolean {
  if (!reply || !isRecent(reply.at, since)) return false;
  return reply.noDataFrom === undefined ? reply.counts !== undefined : reply.noDataFrom === serviceAddress;
}
