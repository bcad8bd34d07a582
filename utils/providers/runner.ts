// Asking a provider, in the worker. Consent, the never-send list, the cache, quotas and redaction are here, for all of them.

import { attempt } from '../base/attempt';
import { SharedCalls } from '../base/concurrency';
import { Failed, type Failure, fail, failure } from '../base/failure';
import { capitalised } from '../base/wording';
import { type Canonical, subjectOf, subjectsOfValue, withHost } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { keptAlive } from '../platform/browser/long-work';
import { replyText, request } from '../platform/http/request';
import { withholder } from '../platform/settings/never-send';
import type { Settings } from '../platform/settings/schema';
import { loadSettings, settingsForSending } from '../platform/settings/store';
import type { SessionItem } from '../platform/storage/session';
import { inTurn, keyOfCall, spendCall } from './allowance';
import { type Answer, isFresh, type Reply, type Result, STORED_ONLY } from './answer';
import { type Asking, isOn, type Provider, type ProviderCall } from './provider';
import { digest, readReply, resultOf, wouldErase } from './replies';
import { providerById } from './table';
import { isOutside } from './wording';

export type Wanted = [provider: Provider, subject: Indicator];

/** Each question that these providers have about a value: about itself, and about its host. */
export const wantedOf = (providers: Provider[], value: Canonical) =>
  providers.flatMap((provider) =>
    subjectsOfValue(value).flatMap((subject): Wanted[] => (provider.question(subject) ? [[provider, subject]] : [])),
  );

/** Where answers are read from. */
export interface Shelf {
  answers(wanted: Wanted[]): Promise<(Answer | undefined)[]>;
  reply(...wanted: Wanted): Promise<Reply | undefined>;
}

/** What a window or a case keeps. As a shelf, it is what a lookup there shows. */
export interface Keeper extends Shelf {
  id: { origin: string; isPrivateWindow: boolean; caseId?: string; asFirstKept?: boolean };
  cache: Shelf;
  /** Notes that the subject was looked up, and files the reply. Gives that as it is then on show. */
  remember(subject: Indicator, reply: Reply): Promise<Reply>;
  item: Asking['item'];
  /** A value in memory that all windows of this kind share. */
  sessionItem<T>(name: string): SessionItem<T>;
}

export interface LookupRequest {
  provider: string;
  subject: Indicator;
  /** A stored answer from this time or later will do. */
  since: number;
  /** The provider's address when the user asked. Nothing is sent if it has another by now. */
  address: string;
}

/** A failure may come with an older result. A revisit with nothing stored has neither. */
export interface LookupOutcome {
  result?: Result;
  failure?: Failure;
}

/** Gives the function that says why a provider may not be asked about a subject, if it may not. */
export function obstacles(settings: Settings) {
  const withheld = withholder(settings);
  return (...[provider, subject]: Wanted) => {
    const question = provider.question(subject) ?? subject;
    if (!isOn(provider, settings))
      return provider.section ? `${provider.section.title} lookups are off.` : 'It is turned off.';
    const [host, sent] = [subject, question].map((each) => subjectOf(withHost(each))) as [Indicator, Indicator];
    return withheld(host) ?? withheld(sent) ?? provider.withholds?.(question, settings);
  };
}

function refuseIfBarred(settings: Settings, { provider: id, subject, address }: LookupRequest) {
  const provider = providerById(id);
  const obstacle = obstacles(settings)(provider, subject);
  if (obstacle) fail('withheld', obstacle);
  if (provider.address(settings) !== address) fail('settings-changed');
}

/** Such a call is taken not to have reached its provider, though a dropped connection looks the same. */
const UNSENT: Failure['kind'][] = ['offline', 'unreachable', 'no-site-access'];

interface Errand {
  keeper: Keeper;
  asked: LookupRequest;
  question: Indicator;
  settings: Settings;
  /** A run does its own waiting, so that it can be cancelled and resumed. */
  waitsForTurn: boolean;
}

async function fetchReply({ keeper, asked, question, settings, waitsForTurn }: Errand, signal: AbortSignal) {
  const { provider, address } = asked;
  const { account } = providerById(provider);
  let isCounted = false;
  async function getClearance() {
    // The settings may have changed since the last request, or with the first policy.
    const current = await settingsForSending(signal);
    refuseIfBarred(current, asked);
    // A second request for one question goes to a part of the provider that has no quota.
    if (account && !isCounted) return spendCall(account, current, keeper.id.isPrivateWindow);
  }
  async function send({ largestMegabytes, ...call }: ProviderCall) {
    const refund = await (waitsForTurn ? inTurn(keyOfCall(provider, question), getClearance) : getClearance());
    isCounted = true;
    const { value: reply, failure } = await attempt(() => request({ ...call, signal }));
    if (failure && UNSENT.includes(failure.kind)) await refund?.();
    if (failure) throw new Failed(failure);
    const text = reply.missing && !account ? undefined : await replyText(reply, largestMegabytes);
    return { sample: reply.sample, ...(reply.missing ? account && { missingBody: text } : { raw: text }) };
  }
  const fetched = await keptAlive(() => providerById(provider).ask(question, { settings, send, item: keeper.item }));
  return digest({ ...fetched, provider, question, address, at: Date.now() });
}

async function keep(keeper: Keeper, subject: Indicator, reply: Reply): Promise<Reply> {
  const provider = providerById(reply.provider);
  const [shown] = await keeper.answers([[provider, subject]]);
  if (wouldErase(shown, reply, Boolean(keeper.id.caseId))) {
    if (readReply(reply).enrichment?.unreadSections?.length) fail('malformed', 'in a form that Spoor can read');
    fail('no-longer', capitalised(provider.who));
  }
  const { value, failure } = await attempt(() => keeper.remember(subject, reply));
  if (failure?.kind === 'other-kind' || failure?.kind === 'no-case') throw new Failed(failure);
  // A reply that cannot be stored is still worth showing.
  return value ?? reply;
}

const calls = new SharedCalls<{ subject: Indicator; reply: Reply }>();

/** A case outlasts the history of ordinary windows, but nothing outlasts that of private ones. */
const historyTag = ({ id }: Keeper) => (id.isPrivateWindow ? 'private' : id.caseId ? 'case' : 'ordinary');

const callKey = (keeper: Keeper, { provider, address }: LookupRequest, question: Indicator) =>
  historyTag(keeper) + JSON.stringify([provider, address, keeper.id.origin, keeper.id.caseId, question.value]);

/**
 * The cached reply if that is fresh, and otherwise a new one. A view's call can be cancelled. A run needs only the
 * answer, which a private window keeps for longer than the reply.
 */
export async function obtain(keeper: Keeper, asked: LookupRequest, caller: 'view' | 'run'): Promise<Reply | undefined> {
  const { subject, since } = asked;
  const provider = providerById(asked.provider);
  const question = provider.question(subject);
  if (!question) return;
  const settings = await loadSettings();
  refuseIfBarred(settings, asked);
  const [key, isCancellable] = [callKey(keeper, asked, question), caller === 'view'];
  if (since !== STORED_ONLY && isFresh((await keeper.cache.answers([[provider, subject]]))[0], since)) {
    const cached = await keeper.cache.reply(provider, subject);
    if (cached || caller === 'run') return cached && keep(keeper, subject, cached);
  }
  const call = async (signal: AbortSignal) => ({
    subject,
    reply: await keep(
      keeper,
      subject,
      await fetchReply({ keeper, asked, question, settings, waitsForTurn: isCancellable }, signal),
    ),
  });
  // A revisit starts no call, but waits for one that is under way.
  const shared = await (since === STORED_ONLY
    ? calls.join(key, isCancellable)
    : calls.joinOrStart(key, isCancellable, call));
  // Two names may come to one question.
  return shared && shared.subject.value !== subject.value ? keep(keeper, subject, shared.reply) : shared?.reply;
}

async function loadShown(keeper: Keeper, { provider, subject }: LookupRequest) {
  const reply = await keeper.reply(providerById(provider), subject);
  return reply && resultOf(reply);
}

const FAILURES_KEPT = 200;
const NOT_KEPT: Failure['kind'][] = ['withheld', 'no-provider-key', 'cancelled'];

const failuresOf = (keeper: Keeper) =>
  keeper.sessionItem<[key: string, at: number, failure: Failure][]>('lookup-failures');

/** An outside provider's failure is kept in memory, or going back to the lookup would read as "not asked". */
async function rememberedFailure(keeper: Keeper, asked: LookupRequest, { result, failure }: LookupOutcome) {
  const [item, key] = [failuresOf(keeper), callKey(keeper, asked, asked.subject)];
  if (failure && !NOT_KEPT.includes(failure.kind))
    await navigator.locks.request(item.key, async () => {
      const others = ((await item.get()) ?? []).filter(([each]) => each !== key);
      await item.set([...others.slice(1 - FAILURES_KEPT), [key, Date.now(), failure]]);
    });
  if (failure || asked.since !== STORED_ONLY) return failure;
  return (await item.get())?.find(([each, at]) => each === key && at > (result?.at ?? 0))?.[2];
}

export async function lookUp(keeper: Keeper, asked: LookupRequest): Promise<LookupOutcome> {
  const { value: reply, failure } = await attempt(() => obtain(keeper, asked, 'view'));
  const result = reply ? resultOf(reply) : await loadShown(keeper, asked);
  // Showing what a case keeps sends nothing, so no setting stands in its way.
  const showsKept = result && keeper.id.caseId && asked.since === STORED_ONLY && failure?.kind === 'withheld';
  const outcome = { result, failure: showsKept ? undefined : failure };
  return isOutside(asked) && !keeper.id.asFirstKept
    ? { result, failure: await rememberedFailure(keeper, asked, outcome) }
    : outcome;
}

/** For when a history is cleared: a lookup that is under way, or waits for its turn, would bring its value back. */
export async function forgetLookUps(keeper: Keeper) {
  await calls.cancelAll((key) => key.startsWith(historyTag(keeper)));
  await failuresOf(keeper).clear();
}

/** Aborts the call, unless another view (`isShared`) or a run waits for it too. Gives what is stored. */
export async function cancelLookUp(keeper: Keeper, asked: LookupRequest, isShared: boolean): Promise<LookupOutcome> {
  const result = await loadShown(keeper, asked);
  // Only now, so that a lookup that was asked for a moment ago has got as far as its call.
  await loadSettings();
  if (!isShared)
    calls.cancel(callKey(keeper, asked, providerById(asked.provider).question(asked.subject) ?? asked.subject));
  return { result, failure: failure('cancelled') };
}
