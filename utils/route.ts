// What the panel shows. The worker and the popup steer a window's panel by storing its route.
import type { FeedQuery } from './feed/search';
import type { StatsRange } from './service/stats';
import { sessionItem } from './storage/session';
import { HOUR } from './time';

export const CACHE_LIFETIME = HOUR;

export type Route =
  /** A stored result from `since` or later will do, so going back or reopening the panel spends no call. */
  | { view: 'lookup'; text: string; since: number }
  | { view: 'page' }
  | { view: 'bulk'; text?: string }
  | { view: 'feed'; query?: FeedQuery; sourceId?: string }
  | { view: 'history' }
  | { view: 'directories'; range?: StatsRange };

export const lookupRoute = (text: string): Route => ({ view: 'lookup', text, since: Date.now() - CACHE_LIFETIME });

/** `stamp` makes asking for the same route again a change. */
export const panelRoute = (windowId: number) => sessionItem<{ route: Route; stamp: string }>(`panel:${windowId}`);

export const steerPanel = (windowId: number, route: Route, stamp: string = crypto.randomUUID()) =>
  panelRoute(windowId).set({ route, stamp });
