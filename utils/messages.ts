// Every message, with its request and its reply. Only types are imported, since this loads into every page.
import { browser } from 'wxt/browser';
import { attempt, Failed, type Failure, type Outcome } from './failure';
import type { Candidate } from './indicators/find';
import type { Indicator } from './indicators/indicator';
import type { BulkTarget } from './lookups/bulk-job';
import type { LookupReply, LookupRequest } from './lookups/look-up';
import type { StoredStats } from './lookups/stats-cache';
import type { Card } from './page/card';
import type { Verdict } from './page/verdicts';
import type { StatsRange } from './service/stats';
import type { SiteMode } from './settings/schema';

type Nothing = undefined;

/** What a content script may ask. It runs in a page's process, so the gate checks all that it sends. */
export interface FromPage {
  siteMode: [Nothing, SiteMode];
  match: [Candidate[], (Verdict | null)[]];
  card: [Candidate, Card | null];
  pageChanged: [Nothing, unknown];
  enrichFromCard: [Candidate, unknown];
}

/** What only the popup, the panel and the options may ask. */
export interface FromViews {
  lookUp: [LookupRequest, LookupReply];
  rawReply: [{ host: Indicator; isPrivate: boolean }, string | null];
  links: [Indicator, { name: string; href: string }[]];
  stats: [{ range: StatsRange; isPrivate: boolean }, StoredStats];
  checkKey: [Nothing, unknown];
  sync: [{ restart: boolean }, Failure | null];
  cancelSync: [Nothing, unknown];
  startBulk: [{ targets: BulkTarget[]; isPrivate: boolean }, unknown];
  continueBulk: [{ isPrivate: boolean }, unknown];
  cancelBulk: [{ isPrivate: boolean }, unknown];
  /** Starting is all that it takes for the worker to pick up what it was doing. */
  wake: [Nothing, unknown];
}

/** Something a frame found. For a link's target, `linkText` is what the link shows. */
export interface PageFind extends Candidate {
  count: number;
  linkText?: string;
}

/** What the worker and the views may ask of a frame. */
export interface ToFrame {
  /** The distinct known values, or null if the frame has found nothing at all. */
  tally: [Nothing, string[] | null];
  inventory: [Nothing, { finds: PageFind[]; isPartial: boolean; isReading: boolean }];
  reveal: [string, unknown];
  /** False once it has stepped past the frame's last match. */
  step: [1 | -1, boolean];
  /** Answered only by the frame that has the focus. */
  selection: [Nothing, string];
  rightClicked: [Nothing, { selection: string; pointed: string }];
  rescan: [{ ifModeChanged?: boolean }, unknown];
}

export type ToWorker = FromPage & FromViews;

export type Handlers<Table extends Record<keyof Table, [unknown, unknown]>, Context> = {
  [Name in keyof Table]: (request: Table[Name][0], context: Context) => Table[Name][1] | Promise<Table[Name][1]>;
};

type Request<Entry extends [unknown, unknown]> = Entry[0] extends Nothing ? [] : [Entry[0]];

/** Asks the worker. A failure is thrown as `Failed`. */
export async function ask<Name extends keyof ToWorker>(name: Name, ...[request]: Request<ToWorker[Name]>) {
  const { value, failure }: Outcome<ToWorker[Name][1]> = await browser.runtime.sendMessage({ name, request });
  if (failure) throw new Failed(failure);
  return value as ToWorker[Name][1];
}

/** Asks one frame, or with no `frameId` all of a tab's. Gives nothing if no content script is there to answer. */
export async function askFrame<Name extends keyof ToFrame>(
  { tabId, frameId }: { tabId: number; frameId?: number },
  name: Name,
  ...[request]: Request<ToFrame[Name]>
): Promise<ToFrame[Name][1] | undefined> {
  const options = frameId === undefined ? {} : { frameId };
  return (await attempt(() => browser.tabs.sendMessage(tabId, { name, request }, options))).value ?? undefined;
}
