import { useMemo } from 'preact/hooks';
import { counted, formatCount } from '@/utils/base/wording';
import { countHosts, isCutShort, loadStoredEvidence } from '@/utils/cases/fingerprints/stored';
import { caseChanges } from '@/utils/cases/store';
import { overlapsWith, profilesOf } from '@/utils/evidence/analysis/overlaps';
import { withSharing } from '@/utils/evidence/analysis/sharers';
import { entryChanges } from '@/utils/evidence/lookups/store';
import { isHash } from '@/utils/indicators/indicator';
import { TRAITS_KEPT } from '@/utils/providers/answer';
import { TRAIT_KINDS, traitsOf } from '@/utils/providers/sections/traits';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../workspace/workspace';
import type { Lookup } from './use-lookup';
import { useStandings } from './use-standings';

/** What a lookup shares with the stored ones, and its findings with those that follow from that. */
export function useOverlaps({ subject, answers, enrichment, findings }: Lookup) {
  const { history } = useWorkspace();
  const sample = answers.find(({ result }) => result?.traits)?.result?.sample;
  const loaded = useLoaded(
    async () => ({
      askedFor: sample,
      evidence: isHash(subject) ? undefined : await loadStoredEvidence(history, sample),
    }),
    [history, sample],
    [entryChanges, caseChanges],
  );
  // What was loaded before the result came may be sample data when the result is not.
  const isLoaded = loaded.value !== undefined && loaded.value.askedFor === sample;
  const evidence = isLoaded ? loaded.value?.evidence : undefined;

  const { overlaps, caveat } = useMemo(() => {
    const profile = { subject, traits: traitsOf(subject, enrichment) };
    const others = evidence?.stored.filter(({ answer }) => answer.question.value !== subject.value) ?? [];
    const kinds = TRAIT_KINDS.filter((kind) => profile.traits[kind].length > 0);
    const large = countHosts(others.filter((each) => kinds.some((kind) => isCutShort(each, kind))));
    const inPart = `Compared in part: ${counted(large, 'large result')}, by the latest ${formatCount(TRAITS_KEPT)} values of each kind.`;
    return {
      overlaps: overlapsWith(profile, profilesOf(others.map(({ answer }) => answer))),
      caveat: [...(evidence?.caveats ?? []), ...(large ? [inPart] : [])].join(' '),
    };
  }, [subject.value, enrichment, evidence]);

  const { standings, isComplete, failure: unassessed } = useStandings(overlaps);
  const failure = loaded.failure ?? unassessed;
  return {
    overlaps,
    standings,
    caveat,
    failure,
    findings: withSharing(findings, subject, overlaps, standings),
    isComparing: !failure && !(isLoaded && isComplete),
  };
}

export type Compared = ReturnType<typeof useOverlaps>;
