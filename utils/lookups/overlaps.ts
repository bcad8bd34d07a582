import { defang } from '../indicators/defang';
import type { Indicator } from '../indicators/indicator';
import { entryOf } from '../maps';
import { someOf } from '../wording';
import { STRENGTHS, TRAIT_LABELS, type TraitKind, type Traits, weigh } from './traits';

export interface Overlap extends ReturnType<typeof weigh> {
  kind: TraitKind;
  value: string;
  hosts: Indicator[];
}

interface Profile {
  subject: Indicator;
  traits: Traits;
}

const KINDS = Object.keys(TRAIT_LABELS) as TraitKind[];

function holders(profiles: Profile[], kind: TraitKind) {
  const byValue = new Map<string, Indicator[]>();
  for (const { subject, traits } of profiles)
    for (const value of traits[kind]) entryOf(byValue, value, () => []).push(subject);
  return byValue;
}

function overlaps(profiles: Profile[], isShared: (kind: TraitKind) => (value: string, hosts: Indicator[]) => boolean) {
  const rank = ({ strength, kind }: Overlap) => STRENGTHS.indexOf(strength) * KINDS.length + KINDS.indexOf(kind);
  return KINDS.flatMap((kind) => {
    const test = isShared(kind);
    return [...holders(profiles, kind)]
      .filter(([value, hosts]) => test(value, hosts))
      .map(([value, hosts]): Overlap => ({ kind, value, hosts, ...weigh(kind, value) }));
  }).sort((a, b) => rank(a) - rank(b) || b.hosts.length - a.hosts.length);
}

/** What `one` shares with the others, strongest evidence first. */
export const overlapsWith = (one: Profile, others: Profile[]) =>
  overlaps(
    others.filter(({ subject }) => subject.value !== one.subject.value),
    (kind) => {
      const own = new Set(one.traits[kind]);
      return (value) => own.has(value);
    },
  );

/** What any two of a set share, strongest evidence first. */
export const overlapsWithin = (profiles: Profile[]) => overlaps(profiles, () => (_value, hosts) => hosts.length > 1);

export function describeOverlap({ kind, value, strength, hosts }: Overlap): string {
  const shown = kind === 'address' ? defang({ type: value.includes(':') ? 'ipv6' : 'ipv4', value }) : value;
  return `${TRAIT_LABELS[kind]} ${shown} (${strength}): ${someOf(hosts.map(defang), 20)}`;
}
