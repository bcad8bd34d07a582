// What a frame can be asked, with each request and its reply.

import { browser } from 'wxt/browser';
import type { Candidate } from '../indicators/find';
import type { Nothing, RequestOf } from '../platform/browser/messaging';
import type { Place } from '../platform/secrets/place';
import type { Anchor } from './anchor';
import type { Card } from './card';
import type { Step } from './scanner/cursor';
import type { Gap } from './scanner/gaps';
import type { Inventory } from './scanner/inventory';
import type { Pointed } from './scanner/pointer';

/** What the worker and the views may ask of a frame. */
export interface ToFrame {
  /** `known` and `suspected` are the distinct known and Suspicious values. */
  summary: [
    Nothing,
    { known: string[]; suspected: string[]; gaps: Gap[]; hasMarks: boolean; isReading: boolean; origin: string },
  ];
  /** At most this many known values, in the order in which their places were found. */
  firstKnown: [number, string[]];
  /** `loadedAt` tells one document from the next, whatever becomes of its address. */
  inventory: [Nothing, Inventory & { gaps: Gap[]; isReading: boolean; loadedAt: number }];
  /** False once it has stepped past the frame's last match, or the id of one of `frames` if that comes next. */
  step: [Step & { frames?: { frameId: number; anchor: Anchor }[] }, boolean | number];
  /** Where the frame is. */
  anchor: [Nothing, Anchor];
  /** Closes the card that a shortcut has opened, and gives its value. Answered only by the frame that shows it. */
  takeCard: [Nothing, string];
  /** Answered only by the frame that has the focus. */
  selection: [Nothing, string];
  rightClicked: [Nothing, RightClicked];
  /** Answered only by the reader, whose tab does not tell which file it has. */
  place: [Nothing, Place];
  rescan: [{ ifModeChanged?: boolean }, unknown];
  /** The same place, as the parent of the anchor's frame sees it. Answered only by that parent. */
  liftAnchor: [Anchor, Anchor];
  /** For the top frame, on behalf of the frame `owner`. */
  presentCard: [{ card: Card; candidate: Candidate; anchor?: Anchor; isPinned: boolean; owner: number }, boolean];
  withdrawCard: [{ owner: number; evenIfInUse: boolean }, unknown];
}

export interface RightClicked extends Pointed {
  selection: string;
}

/** Asks one frame, or with no `frameId` all of a tab's. Gives nothing if no content script is there to answer. */
export async function askFrame<Name extends keyof ToFrame>(
  { tabId, frameId }: { tabId: number; frameId?: number },
  name: Name,
  ...[request]: RequestOf<ToFrame[Name]>
): Promise<ToFrame[Name][1] | undefined> {
  const options = frameId === undefined ? {} : { frameId };
  return (await browser.tabs.sendMessage(tabId, { name, request }, options).catch(() => undefined)) ?? undefined;
}
