import { useCallback, useState } from 'preact/hooks';
import { matching } from '@/utils/feed/matcher';
import { sightingsOf } from '@/utils/feed/sightings';
import { subjectOf } from '@/utils/indicators/canonical';
import { weighEvidence } from '@/utils/lookups/evidence';
import { readQuery } from '@/utils/lookups/query';
import { ask } from '@/utils/messages';
import type { Assessed } from '@/utils/page/verdicts';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../ui/workspace';

/** The indicators in a text, with their standing kept current. */
export function useQuery(text: string) {
  const workspace = useWorkspace();
  return useLoaded(() => matching((matcher) => readQuery(matcher, text)), [text, workspace]);
}

/** What the feed says of a value, which is there at once, and what the service says, which follows. */
export function useLookup(value: Assessed, since: number) {
  const { isPrivate, origin, hasKey } = useWorkspace();
  const [request, setRequest] = useState({ since, origin });
  const subject = subjectOf(value);
  const reply = useLoaded(() => ask('lookUp', { subject, isPrivate, ...request }), [request, origin, hasKey]);
  const result = reply.value?.result;
  const sightings = useLoaded(() => sightingsOf(value.hits), [value]).value;
  const evidence = useLoaded(
    () => sightings && weighEvidence(value, sightings, result?.enrichment),
    [sightings, result],
  ).value;
  return {
    subject,
    sightings,
    result,
    ...evidence,
    isLoading: reply.isLoading,
    failure: reply.isLoading ? undefined : (reply.failure ?? reply.value?.failure),
    retry: useCallback(() => setRequest((old) => ({ ...old })), []),
    refresh: () => setRequest({ since: Date.now(), origin }),
  };
}

export type Lookup = ReturnType<typeof useLookup>;
