import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '@/utils/base/wording';
import type { Overlap } from '@/utils/evidence/analysis/overlaps';
import {
  type Sharers,
  type Standing,
  type Standings,
  sharersByGroup,
  sharersByHost,
} from '@/utils/evidence/analysis/sharers';
import type { Indicator } from '@/utils/indicators/indicator';
import { TRAIT_LABELS } from '@/utils/providers/sections/traits';
import { FailureNotice } from '../ui/notice';
import { Section } from '../ui/section';
import { ShortList } from '../ui/virtual-list';
import { StatusTag } from '../values/tags';
import { Value } from '../values/value';
import type { Compared } from './use-overlaps';
import { useStandings } from './use-standings';

export const StrengthTag = ({ strength, caveat }: Pick<Overlap, 'strength' | 'caveat'>) => (
  <span class={strength === 'strong' ? 'tag accent' : 'tag'} title={caveat}>
    {strength}
  </span>
);

export function HostLine({ host, standing }: { host: Indicator; standing?: Standing }) {
  return (
    <div class="line top host-line">
      <div class="grow">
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
  return (
    <Section title="Overlaps" id="overlaps" aside={groups.length > 0 && counted(groups.length, noun)}>
      <FailureNotice failure={failure} />
      {groups.length === 0 && !failure && <p class="soft">{otherwise}</p>}
      {caveat && <p class="soft small">{caveat}</p>}
      <ShortList label="Shared evidence" items={groups} few={5} rowHeight={100}>
        {(group) => <SharersRow {...group} standings={standings} />}
      </ShortList>
      {reasons && <p class="soft small">Weak: {reasons}.</p>}
    </Section>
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
