import { isWebAddress } from '../base/uri';
import { sessionItem, topic } from '../platform/storage/session';
import type { Gap } from './scanner/gaps';

/** What is remembered of a tab. What is on the page stays in its frames, and is asked for when needed. */
export interface TabState {
  /** The frames that have found something, or have left something unread. */
  frameIds: number[];
  /** Distinct known indicators. */
  count: number;
  /** Distinct Suspicious ones, which may be known too. */
  suspicious: number;
  gaps: Gap[];
  /** The count is not final yet. */
  isReading: boolean;
  /** The site that made the page, if that has no address of its own, as a blank or a `blob:` pop-out has not. */
  maker?: string;
  /** So that the views hear of a change to the page that changes no count. */
  changedAt: number;
}

export const tabState = (tabId: number) => sessionItem<TabState>(`tab:${tabId}`);

/** The frames to ask, the top one first. It is asked even if it has reported nothing, as the reader never does. */
export const framesIn = (state?: TabState, more: number[] = []) => [
  ...new Set([0, ...(state?.frameIds ?? []), ...more]),
];

/** The address that a tab goes by. */
export async function addressOfTab({ id = -1, url }: { id?: number; url?: string }) {
  return isWebAddress(url) ? url : ((await tabState(id).get())?.maker ?? url);
}

/** A tab's maker has changed. */
export const makerChanges = topic('maker');
