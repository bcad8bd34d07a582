// The lookups made with one service, as one kind of window sees them. Whoever holds a history need not ask which kind.

import { attempt } from '../../base/attempt';
import { SECOND, type Timer } from '../../base/time';
import type { Indicator } from '../../indicators/indicator';
import { indicatorOfRecord } from '../../matching/records/store';
import type { Settings } from '../../platform/settings/schema';
import { loadSettings } from '../../platform/settings/store';
import { sessionItem } from '../../platform/storage/session';
import { type ItemKey, type StoredItem, storedItem } from '../../platform/storage/store';
import { type Answer, isFrom, type Reply } from '../../providers/answer';
import { type AnswerKey, answerKey, keyOfAnswer, loadAnswers, loadReply } from '../../providers/replies';
import type { Keeper, Shelf } from '../../providers/runner';
import { PROVIDERS, providerById } from '../../providers/table';
import {
  evictPrivateAnswers,
  findPrivateReply,
  loadPrivateAnswers,
  PRIVATE_PREFIX,
  savePrivateReply,
} from './private-answers';
import { type Entry, entryChanges, evict, nextInCache, SPARED_HOSTS, type SparedHosts, saveLookup } from './store';

/** Names a history in a message. */
export interface HistoryId {
  origin: string;
  isPrivateWindow: boolean;
  /** The answers are then those that this case keeps, from whichever service. */
  caseId?: string;
  /** With `caseId`: as the case first kept them, before any refresh. */
  asFirstKept?: boolean;
}

export interface LookupHistory extends Keeper {
  id: HistoryId;
  origin: string;
  /** Whether what is done with it may be written to disk. */
  isOnDisk: boolean;
  /** Removes the oldest lookups that are past the limits. */
  evict(): Promise<void>;
}

/** What differs between the two kinds of window. */
interface Keeping {
  answers(keys: AnswerKey[]): Promise<(Answer | undefined)[]>;
  reply(key: AnswerKey): Promise<Reply | undefined>;
  save(entry: Entry, reply: Reply): Promise<Reply>;
  evict(origin: string, spared: string[]): Promise<void>;
}

const onDisk: Keeping = { answers: loadAnswers, reply: loadReply, save: saveLookup, evict };

/** Reads what is on disk too, but adds only to memory. */
const inMemory: Keeping = {
  async answers(keys) {
    const [own, stored] = await Promise.all([loadPrivateAnswers(keys), onDisk.answers(keys)]);
    return own.map((answer, at) => answer ?? stored[at]);
  },
  /** A reply that has left memory is not replaced by an older one from the disk. */
  async reply(key) {
    const [own] = await loadPrivateAnswers([key]);
    const reply = findPrivateReply(key, own) ?? (await loadReply(key));
    return own && reply && reply.at < own.at ? undefined : reply;
  },
  async save({ origin }, reply) {
    const key = keyOfAnswer(origin, reply);
    const next = nextInCache(await inMemory.reply(key), reply);
    await savePrivateReply(key, next);
    return next;
  },
  evict: (origin, spared) =>
    evictPrivateAnswers(
      spared.flatMap((host) => PROVIDERS.map((provider) => answerKey(origin, provider, indicatorOfRecord(host)))),
    ),
};

/** A cached answer counts only while its provider has the address that gave it. */
export const ifCurrent = <Kept extends Answer>(answer: Kept | undefined, settings: Settings) =>
  answer && isFrom(answer, providerById(answer.provider).address(settings)) ? answer : undefined;

/** It knows nothing of cases: `openHistory` adds those. */
export function windowHistory({ origin, isPrivateWindow }: HistoryId): LookupHistory {
  const keeping = isPrivateWindow ? inMemory : onDisk;
  const inSession = <T>(name: ItemKey) => sessionItem<T>((isPrivateWindow ? PRIVATE_PREFIX : '') + name);
  const item = <T>(key: ItemKey): StoredItem<T> => (isPrivateWindow ? inSession<T>(key) : storedItem<T>(key));

  const cache: Shelf = {
    async answers(wanted) {
      const [answers, settings] = await Promise.all([
        keeping.answers(wanted.map((each) => answerKey(origin, ...each))),
        loadSettings(),
      ]);
      return answers.map((answer) => ifCurrent(answer, settings));
    },
    reply: async (...wanted) => ifCurrent(await keeping.reply(answerKey(origin, ...wanted)), await loadSettings()),
  };

  async function loadSpared() {
    const spared = await item<SparedHosts>(SPARED_HOSTS).get();
    return spared?.origin === origin ? spared.hosts : [];
  }

  async function remember(subject: Indicator, reply: Reply) {
    const cached = await keeping.save({ origin, subject, at: Date.now() }, reply);
    if (!isPrivateWindow) await entryChanges.announce();
    return cached;
  }

  return {
    ...cache,
    id: { origin, isPrivateWindow },
    origin,
    isOnDisk: !isPrivateWindow,
    cache,
    remember,
    evict: async () => keeping.evict(origin, await loadSpared()),
    item,
    sessionItem: inSession,
  };
}

/** By this time the other providers of a lookup have mostly answered. */
const EVICTION_DELAY = 3 * SECOND;

const dueEvictions = new Map<string, Timer>();

/** Evicting reads the whole history, so it is done once after a lookup, and no answer waits for it. */
export function evictSoon(history: LookupHistory) {
  const key = `${history.isOnDisk} ${history.origin}`;
  clearTimeout(dueEvictions.get(key));
  dueEvictions.set(
    key,
    setTimeout(() => attempt(history.evict), EVICTION_DELAY),
  );
}
