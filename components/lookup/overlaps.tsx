// What hosts have in common, for one lookup and for a set.

import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { onceDone } from '@/utils/base/maps';
import { counted, formatCount } from '@/utils/base/wording';
import { countHosts, isCutShort, loadStoredEvidence } from '@/utils/cases/fingerprints';
import { loadMemoryOfListings, loadStandings } from '@/utils/cases/standings';
import { caseChanges } from '@/utils/cases/store';
import { type Overlap, overlapsWith, profilesOf } from '@/utils/evidence/analysis/overlaps';
import {
  type Sharers,
  type Standing,
  type Standings,
  sharersByGroup,
  sharersByHost,
  withSharing,
} from '@/utils/evidence/analysis/sharers';
import { entryChanges } from '@/utils/evidence/lookups/store';
import { type Indicator, isHash } from '@/utils/indicators/indicator';
import { TRAITS_KEPT } from '@/utils/providers/answer';
import { TRAIT_KINDS, TRAIT_LABELS, traitsOf } from '@/utils/providers/sections/traits';
import { FailureNotice } from '../ui/notice';
import { Fold } from '../ui/section';
import { paced, useLoaded } from '../ui/use-loaded';
import { ShortList } from '../ui/virtual-list';
import { StatusTag } from '../values/tags';
import { Value } from '../values/value';
import { useMatching, useWorkspace } from '../workspace/workspace';
import type { Lookup } from './use-lookup';

const NONE: Standings = new Map();

/** A case's run changes it with every host. */
const PAUSE = 2000;

function distinctHosts(overlaps: Overlap[]) {
  const byValue = new Map<string, Indicator>();
  for (const { hosts } of overlaps) for (const host of hosts) byValue.set(host.value, host);
  return [...byValue.values()];
}

/** The status of each host in some overlaps, kept current. `isComplete` once there is one for every host. */
export function useStandings(overlaps: Overlap[]) {
  const hosts = useMemo(() => distinctHosts(overlaps), [overlaps]);
  const [loadMemory, setLoadMemory] = useState(() => onceDone(loadMemoryOfListings));
  useEffect(
    () => paced([caseChanges], () => PAUSE).watch(() => setLoadMemory(() => onceDone(loadMemoryOfListings))),
    [],
  );
  const { value: standings = NONE, failure } = useMatching(
    (matcher) => loadStandings(matcher, hosts, loadMemory),
    // The overlaps are made anew far more often than their hosts change.
    [hosts.map(({ value }) => value).join(' '), loadMemory],
  );
  return { standings, failure, isComplete: hosts.every(({ value }) => standings.has(value)) };
}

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

export const StrengthTag = ({ strength, caveat }: Pick<Overlap, 'strength' | 'caveat'>) => (
  <span class={strength === 'strong' ? 'tag accent' : 'tag'} title={caveat}>
    {strength}
  </span>
);

export function HostLine({ host, standing }: { host: Indicator; standing?: Standing }) {
  return (
    <div class="line wrap top host-line">
      <div class="spread">
        <Value text={host.value} />
      </div>
      <StatusTag of={standing} />
    </div>
  );
}

function TraitLine({ kind, value, strength, caveat }: Overlap) {
  return (
    <div class="trait small">
      <span>{TRAIT_LABELS[kind]}</span>
      <div class="one-line">
        <Value text={value} pivotsOnHash />
      </div>
      <StrengthTag strength={strength} caveat={caveat} />
    </div>
  );
}

function SharersRow({ hosts, shared, standings }: Sharers & { standings: Standings }) {
  return (
    <div class="row stack tight">
      <ShortList label="Hosts" items={hosts} few={4} rowHeight={22}>
        {(host) => <HostLine host={host} standing={standings.get(host.value)} />}
      </ShortList>
      <div class="sharers">
        <ShortList label="What is shared" items={shared} few={6} rowHeight={22}>
          {(overlap) => <TraitLine {...overlap} />}
        </ShortList>
      </div>
    </div>
  );
}

/** Each reason once, however many hosts it applies to. */
function whyWeak(groups: Sharers[]) {
  const weak = groups.flatMap(({ shared }) => shared).filter(({ caveat }) => caveat);
  return [...new Set(weak.map(({ kind, caveat }) => `${TRAIT_LABELS[kind]} (${caveat})`))].join(', ');
}

interface SectionProps extends Pick<Compared, 'standings' | 'failure'> {
  groups: Sharers[];
  /** What a group is, to count them by. */
  noun: string;
  otherwise: ComponentChildren;
  caveat?: string;
}

function OverlapsSection({ groups, noun, standings, failure, otherwise, caveat }: SectionProps) {
  const reasons = useMemo(() => whyWeak(groups), [groups]);
  const areAllWeak = groups.length > 0 && groups.every(({ shared }) => shared[0]?.strength === 'weak');
  return (
    <Fold
      title="Overlaps"
      id="overlaps"
      aside={groups.length > 0 && counted(groups.length, noun)}
      startsOpen={!areAllWeak}
      gist="Only weak ones"
    >
      <FailureNotice failure={failure} />
      {groups.length === 0 && !failure && <p class="soft">{otherwise}</p>}
      {caveat && <p class="soft small">{caveat}</p>}
      <ShortList label="Shared evidence" items={groups} few={3} rowHeight={100}>
        {(group) => <SharersRow {...group} standings={standings} />}
      </ShortList>
      {reasons && <p class="soft small">Weak: {reasons}.</p>}
    </Fold>
  );
}

interface Props {
  overlaps: Overlap[];
  otherwise: string;
  /** What was not compared. */
  caveat?: string;
}

/** Of a set: each group of hosts, with what all of them share. */
export function Overlaps({ overlaps, ...wording }: Props) {
  const { standings, failure } = useStandings(overlaps);
  const groups = useMemo(() => sharersByGroup(overlaps, standings), [overlaps, standings]);
  return <OverlapsSection groups={groups} noun="group" standings={standings} failure={failure} {...wording} />;
}

/** Of one lookup: each other host, with what it shares. */
export function LookupOverlaps({ compared }: { compared: Compared }) {
  const { overlaps, standings, isComparing } = compared;
  const groups = useMemo(() => sharersByHost(overlaps, standings), [overlaps, standings]);
  const otherwise = isComparing ? 'Comparing…' : 'Nothing in common with your earlier lookups.';
  return <OverlapsSection {...compared} groups={groups} noun="host" otherwise={otherwise} />;
}
