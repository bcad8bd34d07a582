import { useMemo, useState } from 'preact/hooks';
import { type Finding, isGrave } from '@/utils/evidence/analysis/findings';
import { weighEvidence } from '@/utils/evidence/lookups/evidence';
import { subjectOf } from '@/utils/indicators/canonical';
import type { Assessed } from '@/utils/matching/candidates';
import { listingsFor } from '@/utils/matching/matched-listings';
import { readQuery } from '@/utils/matching/query';
import { joinEnrichments } from '@/utils/providers/sections/enrichment';
import { PROVIDERS } from '@/utils/providers/table';
import { summaryOfAnswer } from '@/utils/providers/wording';
import { useLoaded } from '../ui/use-loaded';
import { useGo } from '../workspace/navigation';
import { useMatching } from '../workspace/use-matching';
import { useWorkspace } from '../workspace/workspace';
import { type Answering, useAnswer } from './use-answer';

/** The indicators in a text, with their standing kept current. */
export const useQuery = (text: string) => useMatching((matcher) => readQuery(matcher, text), [text]);

/** What the feed says of a value, which is there at once, and what the providers say, which follows. */
export function useLookup(value: Assessed, since: number) {
  const go = useGo();
  const { caseId, asFirstKept } = useWorkspace().history.id;
  const [request, setRequest] = useState({ since });
  const subject = subjectOf(value);
  // The table never changes, so the hooks keep their order.
  const answers = PROVIDERS.map((provider) => useAnswer(provider, subject, request));
  const results = answers.map(({ result }) => result);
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
