import { useCallback, useRef, useState } from 'preact/hooks';
import { isGrave } from '@/utils/evidence/analysis/findings';
import { weighEvidence } from '@/utils/evidence/lookups/evidence';
import { STORED_ONLY } from '@/utils/evidence/lookups/freshness';
import { subjectOf } from '@/utils/indicators/canonical';
import type { Assessed } from '@/utils/matching/candidates';
import { listingsFor } from '@/utils/matching/matched-listings';
import { readQuery } from '@/utils/matching/query';
import { newDomainFinding } from '@/utils/providers/rdap/describe';
import { useLoaded } from '../ui/use-loaded';
import { useGo } from '../workspace/navigation';
import { useMatching } from '../workspace/use-matching';
import { useSettings, useWorkspace } from '../workspace/workspace';
import { askLookup } from './ask-lookup';
import { useRegistration } from './use-registration';

/** The indicators in a text, with their standing kept current. */
export const useQuery = (text: string) => useMatching((matcher) => readQuery(matcher, text), [text]);

/** What the feed says of a value, which is there at once, and what the service says, which follows. */
export function useLookup(value: Assessed, since: number) {
  const { history, hasKey } = useWorkspace();
  const { serviceAddress, rdap } = useSettings();
  // With no key, a lookup joins the history only once a registry is asked, so turning that on asks again.
  const asksOnlyRegistry = rdap && !hasKey;
  const [request, setRequest] = useState({ since, serviceAddress });
  const go = useGo();
  const { caseId, asFirstKept } = history.id;
  const cancellation = useRef<AbortController>(undefined);
  const subject = subjectOf(value);
  // Asking one service is not asking the next that the user connects to.
  const asked = {
    history: history.id,
    subject,
    since: request.serviceAddress === serviceAddress ? request.since : STORED_ONLY,
  };
  const reply = useLoaded(
    (left) => {
      cancellation.current = new AbortController();
      return askLookup(asked, left, cancellation.current.signal);
    },
    [request, history, serviceAddress, hasKey, asksOnlyRegistry],
  );
  const result = reply.value?.result;
  const listings = useLoaded(() => listingsFor(value.hits), [value]).value;
  const evidence = useLoaded(
    () => listings && weighEvidence(value, listings, result?.enrichment),
    [listings, result],
  ).value;
  const registry = useRegistration(subject, request);
  const young = newDomainFinding(registry.registration, Date.now());
  const found = evidence?.findings ?? [];
  return {
    value,
    subject,
    listings,
    result,
    ...evidence,
    // A new domain is the first of the hints.
    ...(young && { findings: [...found.filter(isGrave), young, ...found.filter((each) => !isGrave(each))] }),
    registry,
    /** The service is not asked, which is no failure. */
    isKeyless: !hasKey,
    isLoading: reply.isLoading,
    failure: reply.isLoading ? undefined : (reply.failure ?? reply.value?.failure),
    // A revisit fails only with a call that it joined, so trying again has to make one.
    retry: useCallback(
      () => setRequest((old) => ({ ...old, since: old.since === STORED_ONLY ? Date.now() : old.since })),
      [],
    ),
    // What comes of it is the case's latest, so that is the place to show it.
    refresh: () =>
      asFirstKept
        ? go({ view: 'lookup', text: value.indicator.value, since: Date.now(), caseId }, true)
        : setRequest({ since: Date.now(), serviceAddress }),
    cancel: () => cancellation.current?.abort(),
  };
}

export type Lookup = ReturnType<typeof useLookup>;
