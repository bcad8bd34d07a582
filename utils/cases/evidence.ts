// The cases' own copies of answers, which are never evicted. A question has the latest reply, and also the first once
// a later one has replaced it.

import { attempt } from '../base/attempt';
import { fail } from '../base/failure';
import { type HistoryId, type LookupHistory, windowHistory } from '../evidence/lookups/history';
import { isInHistory } from '../evidence/lookups/store';
import type { Indicator } from '../indicators/indicator';
import { strictestTlp } from '../platform/settings/schema';
import { type Transaction, transact } from '../platform/storage/store';
import type { Reply } from '../providers/answer';
import {
  type AnswerKey,
  answerKey,
  answerStore,
  keyOfAnswer,
  loadAnswers,
  loadReply,
  putReply,
  withChanges,
} from '../providers/replies';
import type { Shelf } from '../providers/runner';
import { tlpOf } from '../providers/wording';
import { catchUpOnNews } from './news';
import {
  CASE_STORES,
  caseChanges,
  caseStore,
  changeCase,
  firstReplyStore,
  isOtherKind,
  loadCasesWith,
  settleKind,
} from './store';

export interface Evidence {
  latest: Reply;
  first?: Reply;
}

export const tlpOfEvidence = ({ latest, first }: Evidence) => strictestTlp([tlpOf(latest), first && tlpOf(first)]);

export async function loadEvidence(key: AnswerKey, transaction?: Transaction): Promise<Evidence | undefined> {
  const [latest, first] = await Promise.all([loadReply(key, transaction), firstReplyStore.get(key, transaction)]);
  return latest && { latest, first };
}

/** Of two replies, one with data counts as later than one with none, whatever their times. */
const isLater = (reply: Reply, other: Reply) => (reply.hasData === other.hasData ? reply.at > other.at : reply.hasData);

/** Keeps the earliest and the latest of what the case has and what is added. Gives the latest. */
export async function mergeEvidence(caseId: string, added: Evidence, transaction: Transaction): Promise<Reply> {
  const key = keyOfAnswer(caseId, added.latest);
  const present = await loadEvidence(key, transaction);
  const isNewer = !present || isLater(added.latest, present.latest);
  const [newer, older] = isNewer ? [added, present] : [present, added];
  const all = [newer.first, older?.first, older?.latest].filter((reply) => reply !== undefined);
  const first = all.filter(({ at }) => at < newer.latest.at).sort((a, b) => a.at - b.at)[0];
  // Its changes are against the reply before it in this case, wherever else it has been.
  const before = older && older.latest.at < newer.latest.at && (isNewer || !newer.first) && older.latest;
  const latest = before
    ? withChanges(before, newer.latest)
    : { ...newer.latest, changes: first && (newer.latest.changes ?? 0) };
  if (first !== present?.first)
    await (first ? firstReplyStore.put(key, first, transaction) : firstReplyStore.delete(key, transaction));
  if (isNewer || before) await putReply(key, latest, transaction);
  return latest;
}

/** A reply fills the gap in a case that has no answer to its question, or only "no data". */
async function fillGap(caseId: string, latest: Reply, transaction: Transaction) {
  const owner = await caseStore.get(caseId, transaction);
  const kept = await answerStore.get(keyOfAnswer(caseId, latest), transaction);
  if (!owner || isOtherKind(owner, latest.sample) || (kept && (kept.hasData || !latest.hasData))) return false;
  await settleKind(caseId, latest.sample, transaction);
  await mergeEvidence(caseId, { latest }, transaction);
  return true;
}

/** Only the case that asked has its answer replaced. Gives the reply as that case keeps it. */
async function offerToCases(subject: Indicator, latest: Reply, askingCase?: string) {
  const holders = await loadCasesWith(subject);
  for (const caseId of holders) {
    if (caseId === askingCase) continue;
    if (await transact(CASE_STORES, (transaction) => fillGap(caseId, latest, transaction)))
      await caseChanges.announce();
  }
  if (!askingCase || !holders.has(askingCase)) return;
  return changeCase(async (transaction) => {
    await settleKind(askingCase, latest.sample, transaction);
    return mergeEvidence(askingCase, { latest }, transaction);
  });
}

const caseShelf = (caseId: string, asFirstKept?: boolean): Shelf => ({
  answers: (wanted) => loadAnswers(wanted.map((each) => answerKey(caseId, ...each))),
  async reply(...wanted) {
    const key = answerKey(caseId, ...wanted);
    return (asFirstKept ? await firstReplyStore.get(key) : undefined) ?? loadReply(key);
  },
});

/** A window's history, or a case's. A new reply goes to the window's, and from an ordinary window to cases too. */
export function openHistory(id: HistoryId): LookupHistory {
  const { caseId, asFirstKept } = id;
  const window = windowHistory(id);
  async function remember(subject: Indicator, reply: Reply) {
    // Before it is cached, or the case would meet the refused reply again in place of a new one.
    if (caseId && isOtherKind((await caseStore.get(caseId)) ?? {}, reply.sample)) fail('other-kind', !reply.sample);
    // A first answer counts its value's listings as seen, and nobody may have seen those of the last sync.
    if (window.isOnDisk && !(await isInHistory(window.origin, subject))) await attempt(catchUpOnNews);
    const cached = await window.remember(subject, reply);
    if (!window.isOnDisk) return cached;
    // A case may lack evidence that the cache has, and is then told what was said now.
    const latest = cached.at === reply.at ? cached : reply;
    return (await offerToCases(subject, latest, caseId)) ?? cached;
  }
  if (!caseId) return { ...window, remember };
  return { ...window, ...caseShelf(caseId, asFirstKept), id: { ...window.id, caseId, asFirstKept }, remember };
}
