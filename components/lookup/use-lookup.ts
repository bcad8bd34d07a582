// A view's lookup of one value.

import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { attempt } from '@/utils/base/attempt';
import { untilAborted } from '@/utils/base/concurrency';
import { standingFailure } from '@/utils/cases/runs/failures';
import { caseChanges, caseValueStore } from '@/utils/cases/store';
import { type Finding, isGrave } from '@/utils/evidence/analysis/finding';
import { weighEvidence } from '@/utils/evidence/lookups/evidence';
import { isExactSubject, subjectOf } from '@/utils/indicators/canonical';
import type { Indicator } from '@/utils/indicators/indicator';
import type { Assessed } from '@/utils/matching/candidates';
import { listingsFor } from '@/utils/matching/matched-listings';
import { readQuery } from '@/utils/matching/query';
import { setupOf } from '@/utils/providers/account';
import { keyOfCall, waitingCalls } from '@/utils/providers/allowance';
import { type Asked, STORED_ONLY } from '@/utils/providers/answer';
import { linesOn } from '@/utils/providers/lines';
import { isOn, type Provider } from '@/utils/providers/provider';
import type { LookupOutcome } from '@/utils/providers/runner';
import { joinEnrichments } from '@/utils/providers/sections/enrichment';
import { PROVIDERS } from '@/utils/providers/table';
import { summaryOfAnswer } from '@/utils/providers/wording';
import { ask, type FromViews } from '@/utils/worker/messages/to-worker';
import { useLoaded } from '../ui/use-loaded';
import { useGo } from '../workspace/navigation';
import { useMatching, useSettings, useWorkspace } from '../workspace/workspace';

// A view's wait for one provider. It holds a shared lock meanwhile, which the browser releases if the view is closed, so
// that a view that cancels can tell whether another still wants the call.

/** After `left` the call goes on, to be stored or joined. After `cancelled` it is aborted, if nobody else waits. */
function askProvider(
  request: FromViews['lookUp'][0],
  left: AbortSignal,
  cancelled: AbortSignal,
): Promise<LookupOutcome> {
  const { history, provider, subject } = request;
  const lock = `lookup:${JSON.stringify([provider, history.origin, history.isPrivateWindow, history.caseId, subject.value])}`;
  return navigator.locks.request(lock, { mode: 'shared' }, async () => {
    const outcome = await Promise.race([ask('lookUp', request), untilAborted(left), untilAborted(cancelled)]);
    if (outcome || !cancelled.aborted) return outcome ?? {};
    const { held = [] } = await navigator.locks.query();
    return ask('cancelLookUp', { ...request, isShared: held.filter(({ name }) => name === lock).length > 1 });
  });
}

/** What a provider says of a subject. It is asked with each new `request`, and waits for no other. */
function useAnswer(provider: Provider, subject: Indicator | undefined, request: { since: number }) {
  const { history, ready } = useWorkspace();
  const settings = useSettings();
  const [address, isOff, isReady] = [
    provider.address(settings),
    !isOn(provider, settings),
    ready.includes(provider.id),
  ];
  const question = useMemo(() => subject && provider.question(subject), [subject?.value]);
  const cancellation = useRef<AbortController>(undefined);
  // A change in the options is not the user asking, so a request holds only under the settings that it was made with.
  const ofAccount = provider.account && [isReady, setupOf(provider.account, settings).sendsHosts];
  const terms = JSON.stringify([address, history.origin, settings.neverSend, ofAccount]);
  const shared = useMemo(() => ({ since: isOff ? STORED_ONLY : request.since, terms }), [request]);
  const [own, setOwn] = useState<typeof shared & { replaces: object }>();
  const latest = own?.replaces === shared ? own : shared;
  // Changing them back does not revive it.
  const lapsed = useRef<object>(undefined);
  if (latest.terms !== terms) lapsed.current = latest;
  const since = lapsed.current === latest ? STORED_ONLY : latest.since;
  // What a case keeps shows even while its provider is off.
  const isAsked = subject && question && (!isOff || history.id.caseId);
  const loaded = useLoaded(
    (left) => {
      cancellation.current = new AbortController();
      if (!isAsked) return;
      const asked = { history: history.id, provider: provider.id, subject, since, address };
      return askProvider(asked, left, cancellation.current.signal);
    },
    [latest, terms, isReady, history],
  );
  const result = isAsked ? loaded.value?.result : undefined;
  const isLoading = Boolean(isAsked) && !isOff && (loaded.isLoading || !(loaded.value || loaded.failure));
  return {
    provider,
    subject,
    question,
    result,
    failure: isLoading || isOff ? undefined : (loaded.failure ?? loaded.value?.failure),
    isLoading,
    isOff,
    /** It is not asked, which is no failure. */
    isKeyless: !isOff && !isReady,
    // A revisit fails only with a call that it joined, so trying again has to make one.
    retry: () => setOwn({ since: since === STORED_ONLY ? Date.now() : since, terms, replaces: shared }),
    askNow: () => setOwn({ since: Date.now(), terms, replaces: shared }),
    cancel: () => cancellation.current?.abort(),
  };
}

export type Answering = ReturnType<typeof useAnswer>;

export interface Part extends Asked {
  answering: Answering;
}

/** Gives the function that says what a provider's line is made of. */
function useParts({ indicator }: Assessed) {
  const { caseId, asFirstKept } = useWorkspace().history.id;
  const waiting = useLoaded(waitingCalls.get, [], [waitingCalls]).value;
  const kept = useLoaded(
    () => (caseId && !asFirstKept ? caseValueStore.get([caseId, indicator.value]) : undefined),
    [caseId, asFirstKept, indicator.value],
    [caseChanges],
  ).value;
  return (answering: Answering): Part[] => {
    const { provider, subject, question, result: answer, failure, isLoading, isOff, isKeyless } = answering;
    if (!subject || !question || (isOff && !answer)) return [];
    const asked = {
      provider: provider.id,
      isExact: isExactSubject(subject),
      isAsking: isLoading && !isKeyless,
      answer,
    };
    const ofRun = provider.account && standingFailure(kept?.failures, asked);
    const why = asked.isAsking ? waiting?.[keyOfCall(provider.id, question)] : (failure ?? ofRun);
    return [{ ...asked, failure: why?.kind === 'no-key' ? undefined : why, answering }];
  };
}

/** The indicators in a text, with their standing kept current. */
export const useQuery = (text: string) => useMatching((matcher) => readQuery(matcher, text), [text]);

/** What the feed says of a value, which is there at once, and what the providers say, which follows. */
export function useLookup(value: Assessed, since: number) {
  const go = useGo();
  const { id: history } = useWorkspace().history;
  const { caseId, asFirstKept } = history;
  const [request, setRequest] = useState({ since });
  useEffect(() => {
    if (request.since !== STORED_ONLY)
      void attempt(() => ask('noteLookups', { indicators: [value.indicator], history }));
  }, [request]);
  const subject = subjectOf(value);
  // The table never changes, so the hooks keep their order.
  const answers = PROVIDERS.map((provider) => useAnswer(provider, subject, request));
  const exact = PROVIDERS.map((provider) =>
    useAnswer(provider, provider.account && value.host && value.indicator, request),
  );
  const asked = [...exact, ...answers]
    .flatMap(useParts(value))
    .sort((a, b) => PROVIDERS.indexOf(a.answering.provider) - PROVIDERS.indexOf(b.answering.provider));
  const results = [...answers, ...exact].map(({ result }) => result);
  const enrichment = useMemo(
    () => joinEnrichments(results.flatMap((result) => result?.enrichment ?? [])),
    results.map((result) => result?.enrichment),
  );
  const listings = useLoaded(() => listingsFor(value.hits), [value]).value;
  const evidence = useLoaded(
    () => listings && weighEvidence(value, listings, enrichment),
    [listings, enrichment],
  ).value;
  const alerts = answers.flatMap(({ provider: { id }, result }): Finding[] => {
    const alert = summaryOfAnswer({ provider: id, answer: result }, subject)?.alert;
    return alert ? [{ text: alert.text, at: alert.at, isIndirect: false, isListing: false, evidence: id }] : [];
  });
  const found = evidence?.findings ?? [];
  return {
    ...(answers[0] as Answering),
    value,
    subject,
    listings,
    answers,
    asked,
    // Someone with no key for the service is told so once, and not in each answer.
    lines: linesOn(
      value,
      asked.filter(({ answer, answering }) => answer || answering.provider.account || !answering.isKeyless),
    ),
    isWithheld: answers[0]?.failure?.kind === 'withheld',
    enrichment,
    parts: evidence?.parts,
    // What stands out to a provider is the first of the hints.
    findings: [...found.filter(isGrave), ...alerts, ...found.filter((each) => !isGrave(each))],
    // What comes of it is the case's latest, so that is the place to show it.
    refresh: () =>
      asFirstKept
        ? go({ view: 'lookup', text: value.indicator.value, since: Date.now(), caseId }, true)
        : setRequest({ since: Date.now() }),
  };
}

export type Lookup = ReturnType<typeof useLookup>;
