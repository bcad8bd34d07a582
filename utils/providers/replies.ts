// Reading a reply, comparing it with the one before, and storing it. The cache and every case use the same stores.

import { isSameJson } from '../base/json';
import type { Indicator } from '../indicators/indicator';
import { Store, type Transaction } from '../platform/storage/store';
import { type Answer, type Reply, type Result, TRAITS_KEPT } from './answer';
import type { Provider, Reading } from './provider';
import { countChanges, differences } from './sections/differences';
import { hasEvidence, lastSeen, SECTIONS } from './sections/enrichment';
import { countsOf } from './sections/observations';
import { traitsOf } from './sections/traits';
import { providerById } from './table';

type Said = Pick<Reply, 'provider' | 'raw'>;

/** Filing a reply reads it and the one before it several times, and either may have megabytes. */
let lastRead: (Said & { reading: Reading })[] = [];

export function readReply({ provider, raw }: Said): Reading {
  if (raw === undefined) return {};
  const known = lastRead.find((each) => each.provider === provider && each.raw === raw);
  const reading = known?.reading ?? providerById(provider).read(raw);
  if (!known) lastRead = [{ provider, raw, reading }, ...lastRead.slice(0, 1)];
  return reading;
}

/** A reply with its answer worked out. It fails if the reply cannot be read. */
export function digest(given: Omit<Reply, 'bytes' | 'hasData'>): Reply {
  const { enrichment, facts, unreadFields } = readReply(given);
  const latest = enrichment && Math.max(...SECTIONS.map((section) => lastSeen(enrichment[section][0] ?? {}) ?? 0));
  return {
    ...given,
    bytes: given.raw?.length ?? 0,
    hasData: facts !== undefined || hasEvidence(given.question, enrichment),
    facts,
    unreadFields,
    traits: providerById(given.provider).fillsSections ? traitsOf(given.question, enrichment, TRAITS_KEPT) : undefined,
    counts: enrichment && countsOf(enrichment),
    lastSeen: latest || undefined,
  };
}

export function resultOf(reply: Reply): Result {
  const { raw, ...result } = digest(reply);
  return { ...result, enrichment: readReply(reply).enrichment };
}

function countChangedFacts(before: Record<string, unknown> = {}, after: Record<string, unknown> = {}) {
  return Object.keys({ ...before, ...after }).filter((name) => !isSameJson(before[name], after[name])).length;
}

/** `later`, with what changed since `earlier`. Changes stay on show until there are newer ones. */
export function withChanges(earlier: Reply, later: Reply): Reply {
  const [before, after] = [readReply(earlier), readReply(later)];
  const found = differences(before.enrichment, after.enrichment, earlier.at, later.at);
  const changes = countChanges(found.sections) + countChangedFacts(before.facts as never, after.facts as never);
  if (!later.traits) return { ...later, changes };
  const older = found.sections.length === 0 && earlier.differences?.sections.length && earlier.differences;
  return { ...later, changes, differences: older ? { ...older, uncompared: found.uncompared } : found };
}

/** What was seen is evidence, and a reply with nothing in it is no reason to throw that away. */
export const wouldErase = (present: Answer | undefined, next: Answer) => Boolean(present?.hasData && !next.hasData);

/** The cache's shelf is a service's origin, and a case's is its id. */
export type AnswerKey = [shelf: string, question: string, provider: string];

export const answerKey = (shelf: string, provider: Provider, subject: Indicator): AnswerKey => [
  shelf,
  provider.question(subject)?.value ?? '',
  provider.id,
];
export const keyOfAnswer = (shelf: string, { question, provider }: Answer): AnswerKey => [
  shelf,
  question.value,
  provider,
];

export const answerStore = new Store<AnswerKey, Answer>('answers');
export const replyStore = new Store<AnswerKey, Pick<Reply, 'raw' | 'differences'>>('replies');
export const ANSWER_STORES = [answerStore, replyStore];

export async function loadReply(key: AnswerKey, transaction?: Transaction): Promise<Reply | undefined> {
  const [answer, rest] = await Promise.all([answerStore.get(key, transaction), replyStore.get(key, transaction)]);
  return answer && { ...answer, ...rest };
}

export const putReply = (key: AnswerKey, { raw, differences, ...answer }: Reply, transaction: Transaction) =>
  Promise.all([answerStore.put(key, answer, transaction), replyStore.put(key, { raw, differences }, transaction)]);
