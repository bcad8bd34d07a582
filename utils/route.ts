// What the panel shows. The worker and the popup steer a window's panel by storing its route.
import type { FeedQuery } from './feed/search';
import type { StatsRange } from './service/stats';
import { sessionItem } from './storage/session';
import { HOUR } from './time';

export const CACHE_LIFETIME = HOUR;

export const STORED_ONLY = 0;

export type Route =
  /** A stored result from `since` or later will do. With `STORED_ONLY`, no call is made even if there is none. */
  | { view: 'lookup'; text: string; since: number }
  | { view: 'page' }
  | { view: 'bulk'; text?: string }
  | { view: 'feed'; query?: FeedQuery; sourceId?: string }
  | { view: 'history' }
  | { view: 'directories'; range?: StatsRange };

export const lookupRoute = (text: string): Route => ({ view: 'lookup', text, since: Date.now() - CACHE_LIFETIME });

/** Coming back to a lookup is not asking for it again. */
export const revisited = (route: Route): Route => (route.view === 'lookup' ? { ...route, since: STORED_ONLY } : route);

/** `stamp` makes asking for the same route again a change. */
export const panelRoute = (windowId: number) => sessionItem<{ route: Route; stamp: string }>(`panel:${windowId}`);

export const steerPanel = (windowId: number, route: Route, stamp: string = crypto.randomUUID()) =>
  panelRoute(windowId).set({ route, stamp });
