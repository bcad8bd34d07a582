// The lookups of one service, as one kind of window sees them. Whoever holds a history need not ask which kind.

import type { SessionItem } from '../../platform/storage/session';
import { clearSessionItems, sessionItem } from '../../platform/storage/session';
import { caseEntryStore, caseReplyStore, firstReplyStore } from './case-evidence';
import type { Entry, StoredReply } from './entry';
import {
  type KeptEntry,
  keepForPrivateRun,
  loadPrivateEntry,
  PRIVATE_PREFIX,
  savePrivateEntry,
} from './private-entries';
import { entryStore, evict, keepForRun, replyStore, saveLookup } from './store';

/** Names a history in a message. */
export interface HistoryId {
  origin: string;
  isPrivateWindow: boolean;
  /** The results are then those that this case keeps, from whichever service. */
  caseId?: string;
  /** With `caseId`: as the case first kept them, before any refresh. */
  asFirstKept?: boolean;
}

export interface LookupHistory {
  id: HistoryId;
  origin: string;
  /** Whether what is done with it may be written to disk. */
  isOnDisk: boolean;
  entry(subject: string): Promise<KeptEntry | undefined>;
  reply(host: string): Promise<StoredReply | undefined>;
  /** `reply` is given when it is new. */
  remember(entry: Entry, reply?: StoredReply): Promise<void>;
  /** Spares the results of a bulk run's hosts from eviction, in place of those of the run before. */
  keepForRun(hosts: string[]): Promise<void>;
  /** A value in memory that all windows of this kind share. */
  sessionItem<T>(name: string): SessionItem<T>;
}

const ordinaryHistory = (origin: string): LookupHistory => ({
  id: { origin, isPrivateWindow: false },
  origin,
  isOnDisk: true,
  entry: (subject) => entryStore.get([origin, subject]),
  reply: (host) => replyStore.get([origin, host]),
  remember: saveLookup,
  keepForRun: (hosts) => keepForRun(origin, hosts),
  sessionItem,
});

/** Replies for private windows stay in the worker's memory, and only the latest few. */
const privateReplies = new Map<string, StoredReply>();
const PRIVATE_REPLIES_KEPT = 20;

/** Reads what is on disk too, but adds only to memory. */
export function privateHistory(origin: string): LookupHistory {
  const onDisk = ordinaryHistory(origin);
  return {
    id: { origin, isPrivateWindow: true },
    origin,
    isOnDisk: false,
    entry: async (subject) => (await loadPrivateEntry(origin, subject)) ?? onDisk.entry(subject),
    reply: async (host) => privateReplies.get(`${origin} ${host}`) ?? onDisk.reply(host),
    async remember(entry, reply) {
      if (reply) privateReplies.set(`${origin} ${entry.subject.value}`, reply);
      for (const old of [...privateReplies.keys()].slice(0, -PRIVATE_REPLIES_KEPT)) privateReplies.delete(old);
      await savePrivateEntry(entry);
    },
    keepForRun: (hosts) => keepForPrivateRun(origin, hosts),
    sessionItem: (name) => sessionItem(PRIVATE_PREFIX + name),
  };
}

/** Reads the case's evidence. A new reply goes to the window's history, and from an ordinary one to the case too. */
function caseHistory(window: LookupHistory, caseId: string, asFirstKept?: boolean): LookupHistory {
  return {
    ...window,
    id: { ...window.id, caseId, asFirstKept },
    entry: (host) => caseEntryStore.get([caseId, host]),
    async reply(host) {
      const first = asFirstKept ? await firstReplyStore.get([caseId, host]) : undefined;
      return first ?? caseReplyStore.get([caseId, host]);
    },
    async remember(entry, reply) {
      if (reply) await (window.isOnDisk ? saveLookup(entry, reply, caseId) : window.remember(entry, reply));
    },
    keepForRun: () => evict(window.origin),
  };
}

export function openHistory({ origin, isPrivateWindow, caseId, asFirstKept }: HistoryId) {
  const history = isPrivateWindow ? privateHistory(origin) : ordinaryHistory(origin);
  return caseId ? caseHistory(history, caseId, asFirstKept) : history;
}

export const bothHistories = (origin: string) => [ordinaryHistory(origin), privateHistory(origin)];

export async function forgetPrivateHistory() {
  privateReplies.clear();
  await clearSessionItems(PRIVATE_PREFIX);
}
