// What the worker can be asked, with each request and its reply. Only types are imported, since this loads into every page.

import type { LoggedError } from '../../base/error-log';
import type { Failure } from '../../base/failure';
import type { RunRequest } from '../../cases/runs/queue';
import type { HistoryId } from '../../evidence/lookups/history';
import type { StoredStats } from '../../evidence/stats/cache';
import type { Candidate } from '../../indicators/find';
import type { Indicator } from '../../indicators/indicator';
import type { Anchor } from '../../page/anchor';
import type { Card } from '../../page/card';
import type { Match } from '../../page/scanner/match';
import { callWorker, type Nothing, type RequestOf } from '../../platform/browser/messaging';
import type { SiteMode } from '../../platform/settings/schema';
import type { TextEdit } from '../../platform/settings/typed-list';
import type { Read } from '../../platform/storage/relay';
import type { LookupOutcome, LookupRequest } from '../../providers/runner';
import type { StatsRange } from '../../service/stats';
import type { Subscription } from '../../sources/subscriptions/subscription';

/** What a content script may ask. It runs in a page's process, so the gate checks all that it sends. */
export interface FromPage {
  siteMode: [Nothing, SiteMode];
  match: [Candidate[], (Match | null)[]];
  card: [Candidate, Card | null];
  /** Has the tab's top frame show the card, and gives whether it could. */
  showCard: [{ candidate: Candidate; anchor: Anchor; isPinned: boolean }, boolean];
  hideCard: [{ evenIfInUse: boolean }, unknown];
  /** Has the worker put the rest of our code into the frame. */
  loadOnDemand: [Nothing, unknown];
  /** A frame is empty if it has no marks and no gaps. */
  pageChanged: [{ isEmpty: boolean }, unknown];
  enrichFromCard: [Candidate, unknown];
  /** Opens the card's link with this number, or else all of them. */
  openFromCard: [{ candidate: Candidate; link?: number }, unknown];
  logError: [LoggedError, unknown];
}

/** What only the extension's own pages may ask. */
export interface FromViews {
  lookUp: [LookupRequest & { history: HistoryId }, LookupOutcome];
  noteLookups: [{ indicators: Indicator[]; history: HistoryId }, unknown];
  cancelLookUp: [LookupRequest & { history: HistoryId; isShared: boolean }, LookupOutcome];
  forgetLookUps: [{ history: HistoryId }, unknown];
  rawReply: [{ provider: string; subject: Indicator; history: HistoryId }, string | null];
  links: [Indicator, { name: string; href: string }[]];
  stats: [{ range: StatsRange; history: HistoryId; since: number }, StoredStats];
  /** Keystrokes go through the worker, since a write of its own would be lost if the view were closed at once. */
  editNeverSend: [TextEdit, Failure | undefined];
  editNote: [{ value: string; before: string; after: string }, unknown];
  editCaseNote: [{ caseId: string; before: string; after: string }, unknown];
  /** For a view that has no database. */
  read: [Read, unknown];
  checkKey: [Nothing, unknown];
  sync: [{ restart: boolean }, Failure | null];
  cancelSync: [{ name: string }, unknown];
  /** What comes of it is posted on the broadcast channel of that name, since a message cannot carry a file. */
  downloadForPreview: [{ name: string; subscription: Subscription }, unknown];
  refreshList: [{ id: string; acceptsSmaller?: boolean }, Failure | null];
  acceptFeed: [{ origin: string; generationId: string }, unknown];
  startRun: [RunRequest & { history: HistoryId }, unknown];
  continueRun: [{ history: HistoryId }, unknown];
  cancelRun: [{ history: HistoryId }, unknown];
  forgetRun: [{ history: HistoryId }, unknown];
  /** Starting is all that it takes for the worker to pick up what it was doing. Its reply also names its build. */
  wake: [Nothing, unknown];
}

export type ToWorker = FromPage & FromViews;

/** Asks the worker. A failure is thrown as `Failed`. */
export const ask = <Name extends keyof ToWorker>(name: Name, ...[request]: RequestOf<ToWorker[Name]>) =>
  callWorker<ToWorker[Name][1]>(name, request);
