// A lookup in the worker: the cache, then the service, then the history.

import { attempt } from '../../base/attempt';
import { type Failure, fail, failure } from '../../base/failure';
import { SharedCalls } from '../../base/shared-calls';
import { type Indicator, isHash, isRange } from '../../indicators/indicator';
import { matching } from '../../matching/matcher';
import { keptAlive } from '../../platform/browser/keep-alive';
import { withholder } from '../../platform/settings/never-send';
import { originOf, type Settings } from '../../platform/settings/schema';
import { loadSettings } from '../../platform/settings/store';
import { type Differences, differences } from '../../providers/sections/differences';
import { hasEvidence } from '../../providers/sections/emptiness';
import { fetchEnrichment } from '../../service/client';
import { checkKind } from './case-evidence';
import { digestOf, type LookupResult, resultOf } from './digest';
import { blankEntry, type Entry, type StoredReply } from './entry';
import { isFresh, STORED_ONLY } from './freshness';
import type { LookupHistory } from './history';

/** A failure may come with an older result. A hash has neither, nor has a revisit with nothing stored. */
export interface LookupOutcome {
  result?: LookupResult;
  failure?: Failure;
}

async function addToHistory(
  history: LookupHistory,
  subject: Indicator,
  digest?: Partial<Entry>,
  newReply?: StoredReply,
) {
  const [assessment] = await matching((matcher) => matcher.assess([{ indicator: subject }]));
  const entry = { ...blankEntry(history.origin, subject), wasKnown: assessment?.status === 'known', ...digest };
  // A result that cannot be stored is still worth showing.
  await attempt(() => history.remember(entry, newReply));
}

/** What is stored, unless it is another service address's "no data", which only a case keeps on show. */
async function loadStored(settings: Settings, history: LookupHistory, subject: Indicator) {
  const reply = await history.reply(subject.value);
  if (!reply) return;
  const result = resultOf(reply);
  const isFromHere = (reply.serviceAddress ?? settings.serviceAddress) === settings.serviceAddress;
  return isFromHere || history.id.caseId || hasEvidence(subject, result.enrichment) ? { reply, result } : undefined;
}

/** Changes stay on show until there are newer ones. */
function latestDifferences(previous: LookupResult, result: LookupResult): Differences {
  const found = differences(previous.enrichment, result.enrichment, previous.at, result.at);
  if (found.sections.length > 0 || !previous.differences?.sections.length) return found;
  return { ...previous.differences, uncompared: found.uncompared };
}

async function fetchResult(
  settings: Settings,
  history: LookupHistory,
  subject: Indicator,
  previous: LookupResult | undefined,
  signal: AbortSignal,
): Promise<LookupResult> {
  const fetched = await keptAlive(() => fetchEnrichment(settings, subject, signal));
  const reply: StoredReply = { ...fetched, at: Date.now(), serviceAddress: settings.serviceAddress };
  if (history.id.caseId) await checkKind(history.id.caseId, reply.sample);
  const result = resultOf(reply);
  // What was seen is evidence, and a reply with nothing in it is no reason to throw it away.
  if (hasEvidence(subject, previous?.enrichment) && !hasEvidence(subject, result.enrichment)) {
    if (result.enrichment?.unreadSections?.length) fail('malformed', 'in a form that Spoor can read');
    fail('no-longer');
  }
  const changed = { differences: previous && latestDifferences(previous, result) };
  await addToHistory(history, subject, digestOf(subject, reply, result), { ...reply, ...changed });
  return { ...result, ...changed };
}

const calls = new SharedCalls<LookupResult>();

const callKey = ({ serviceAddress }: Settings, { id }: LookupHistory, subject: Indicator) =>
  JSON.stringify([serviceAddress, id.origin, id.isPrivateWindow, id.caseId, subject.value]);

/** A stored reply from the time `since` or later will do. Unless `isCancellable`, `cancelLookUp` spares its call. */
export async function lookUp(
  history: LookupHistory,
  subject: Indicator,
  since: number,
  { isCancellable = false } = {},
): Promise<LookupOutcome> {
  const settings = await loadSettings();
  // Asking one service is not asking the next that the user connects to.
  const isAsked = since !== STORED_ONLY && history.origin === originOf(settings);
  if (isHash(subject) || isRange(subject)) {
    if (isAsked) await addToHistory(history, subject);
    return {};
  }
  const key = callKey(settings, history, subject);
  // A revisit starts no call, but waits for one that is under way.
  const joined = isAsked ? undefined : await attempt(() => calls.join(key, isCancellable));
  if (joined?.value) return { result: joined.value };
  const stored = await loadStored(settings, history, subject);
  const outcome = await attempt(async () => {
    const reason = withholder(settings)(subject);
    if (reason) fail('withheld', reason);
    if (!isAsked) return;
    const digest = stored && digestOf(subject, stored.reply, stored.result);
    if (!isFresh(digest?.reply, settings, since))
      return calls.joinOrStart(key, isCancellable, (signal) =>
        fetchResult(settings, history, subject, stored?.result, signal),
      );
    await addToHistory(history, subject, digest);
  });
  // The registry is asked whatever the service says, so the lookup was made, even with no key.
  if (settings.rdap && isAsked && outcome.failure && outcome.failure.kind !== 'withheld')
    await addToHistory(history, subject, stored && digestOf(subject, stored.reply, stored.result));
  return { result: outcome.value ?? stored?.result, failure: outcome.failure ?? joined?.failure };
}

/** Aborts the call, unless another view (`isShared`) or a bulk run waits for it too. Gives what is stored. */
export async function cancelLookUp(
  history: LookupHistory,
  subject: Indicator,
  { isShared }: { isShared: boolean },
): Promise<LookupOutcome> {
  const settings = await loadSettings();
  const stored = await loadStored(settings, history, subject);
  // Only now, so that a lookup that was asked for a moment ago has got as far as its call.
  if (!isShared) calls.cancel(callKey(settings, history, subject));
  return { result: stored?.result, failure: failure('cancelled') };
}
