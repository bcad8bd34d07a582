// What the panel shows. The worker and the popup steer a window's panel by storing its route.

import { browser } from 'wxt/browser';
import { canShowViewInTab, openPanel, withFrontWindow } from '../../platform/browser/platform';
import type { Place } from '../../platform/secrets/place';
import { sessionItem } from '../../platform/storage/session';
import { freshSince, STORED_ONLY } from '../../providers/answer';
import type { StatsRange } from '../../service/stats';
import type { SourceQuery } from '../../sources/search';

/** Which rows of a list are ticked: those of a preset, but for the values that the user has clicked since. */
export interface Ticks {
  preset: 'unmuted' | 'known' | 'none' | 'all';
  clicked: [value: string, isTicked: boolean][];
}

export type Route =
  | {
      view: 'lookup';
      text: string;
      /** A stored result from this time or later will do. With `STORED_ONLY`, no call is made even if there is none. */
      since: number;
      /** It shows the evidence that this case keeps: the latest, or else `asFirstKept`. */
      caseId?: string;
      asFirstKept?: boolean;
      /** The page or the file that the text is from. It is stored only if the user adds the value to a case. */
      place?: Place;
    }
  | { view: 'page' }
  /** Lookup with many values: the checklist of a text, or with none the latest run. */
  | { view: 'bulk'; text?: string; ticks?: Ticks; place?: Place }
  | { view: 'news' }
  | { view: 'verdicts' }
  | { view: 'feed'; query?: SourceQuery; sourceId?: string }
  | { view: 'cases'; caseId?: string }
  | { view: 'stats'; range?: StatsRange };

export const tabOf = ({ view }: Route) => (view === 'bulk' || view === 'news' ? 'lookup' : view);

export const lookupRoute = (text: string, place?: Place): Route => ({
  view: 'lookup',
  text,
  since: freshSince(),
  ...(place && { place }),
});

/** Shows what is stored on a value, and makes no call. */
export const storedRoute = (text: string): Route => ({ view: 'lookup', text, since: STORED_ONLY });

/** Shows what a case keeps on a value, and makes no call. */
export const evidenceRoute = (text: string, caseId: string, asFirstKept?: boolean): Route => ({
  view: 'lookup',
  text,
  since: STORED_ONLY,
  caseId,
  asFirstKept,
});

/** Coming back to a lookup is not asking for it again. */
export const revisited = (route: Route): Route => (route.view === 'lookup' ? { ...route, since: STORED_ONLY } : route);

/** `stamp` makes asking for the same route again a change. */
export const panelRoute = (windowId: number) => sessionItem<{ route: Route; stamp: string }>(`panel:${windowId}`);

export const steerPanel = (windowId: number, route: Route, stamp: string = crypto.randomUUID()) =>
  panelRoute(windowId).set({ route, stamp });

/**
 * Shows a lookup in the window in whose address bar it was entered: in a tab, or else in the side panel. Must be called
 * before any `await`, while the user's gesture still counts.
 */
export function showAddressBarLookup(text: string, disposition: string) {
  withFrontWindow((window) => {
    if (!canShowViewInTab(window)) return Promise.all([openPanel(window.id), steerPanel(window.id, lookupRoute(text))]);
    const url = browser.runtime.getURL(`/sidepanel.html?q=${encodeURIComponent(text)}`);
    if (disposition === 'currentTab') return browser.tabs.update({ url });
    return browser.tabs.create({ windowId: window.id, url, active: disposition === 'newForegroundTab' });
  });
}
