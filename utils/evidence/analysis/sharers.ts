// Overlaps set beside the status of the hosts: who shares what, and the findings that follow.

import { entryOf, groupBy } from '../../base/maps';
import { counted, formatCount, someOf } from '../../base/wording';
import type { Indicator } from '../../indicators/indicator';
import type { Assessment } from '../../matching/assessment';
import { isListed } from '../../matching/candidates';
import { STRENGTHS, type TraitKind } from '../../providers/sections/traits';
import { type Finding, isGrave, naming } from './finding';
import type { Overlap } from './overlaps';

export interface Standing extends Assessment {
  /** No source lists it today, but one did when it was added to a case. */
  wasListed?: boolean;
}

/** By a host's value. */
export type Standings = Map<string, Standing>;

/** Hosts that all have each of these overlaps, the strongest overlap first. */
export interface Sharers {
  hosts: Indicator[];
  shared: Overlap[];
}

const CONCERNS = ['known', 'listed-earlier', 'suspicious', 'other', 'muted'] as const;

function concernOf({ value }: Indicator, standings: Standings): (typeof CONCERNS)[number] {
  const { status, verdict, wasListed } = standings.get(value) ?? {};
  if (status === 'known') return 'known';
  if (wasListed) return 'listed-earlier';
  if (verdict?.kind === 'suspicious') return 'suspicious';
  return status === 'muted' ? 'muted' : 'other';
}

const rankOf = (host: Indicator, standings: Standings) => CONCERNS.indexOf(concernOf(host, standings));

export const knownFirst = (hosts: Indicator[], standings: Standings) =>
  hosts.toSorted((a, b) => rankOf(a, standings) - rankOf(b, standings));

const strengthOf = ({ shared }: Sharers) => STRENGTHS.indexOf(shared[0]?.strength ?? 'weak');

const strongestOf = ({ shared }: Sharers) => shared.filter(({ strength }) => strength === shared[0]?.strength);

/**
 * A lookup's overlaps, one host at a time: known hosts first, and then the strongest evidence. Hosts that share only
 * weak traits come last whatever their status, or a common JARM would bury the rest.
 */
export function sharersByHost(overlaps: Overlap[], standings: Standings): Sharers[] {
  const byHost = new Map<string, Sharers>();
  for (const overlap of overlaps) {
    for (const host of overlap.hosts)
      entryOf(byHost, host.value, () => ({ hosts: [host], shared: [] })).shared.push(overlap);
  }
  const isWeak = ({ shared }: Sharers) => Number(shared[0]?.strength === 'weak');
  const rank = ({ hosts }: Sharers) => rankOf(hosts[0] as Indicator, standings);
  return [...byHost.values()].sort(
    (a, b) =>
      isWeak(a) - isWeak(b) || rank(a) - rank(b) || strengthOf(a) - strengthOf(b) || b.shared.length - a.shared.length,
  );
}

/** A set's overlaps, with those that join the very same hosts as one group. No pair of hosts is ever formed. */
export function sharersByGroup(overlaps: Overlap[], standings: Standings): Sharers[] {
  const groups = groupBy(overlaps, ({ hosts }) => hosts.map(({ value }) => value).join(' '));
  return [...groups.values()]
    .map((shared) => ({ shared, hosts: knownFirst(shared[0]?.hosts ?? [], standings) }))
    .map((group) => ({ group, rank: rankOf(group.hosts[0] as Indicator, standings) }))
    .sort((a, b) => strengthOf(a.group) - strengthOf(b.group) || a.rank - b.rank)
    .map(({ group }) => group);
}

const NOUNS: Record<TraitKind, string> = {
  certificate: 'a certificate',
  ssh: 'an SSH key',
  body: 'a body hash',
  address: 'an address',
  jarm: 'a JARM',
  ja4x: 'a JA4X',
};

/** Each host is counted once, under the strongest kinds that it shares. */
function sentenceOn(sharers: Sharers[], nameHosts: (count: number) => string): string {
  const kindsOf = (each: Sharers) => new Set(strongestOf(each).map(({ kind }) => NOUNS[kind]));
  const ordered = sharers.toSorted((a, b) => strengthOf(a) - strengthOf(b) || kindsOf(b).size - kindsOf(a).size);
  const clauses = [...groupBy(ordered, (each) => someOf([...kindsOf(each)]))].map(
    ([kinds, { length }], at) => `${kinds} with ${at ? `${formatCount(length)} more` : nameHosts(length)}`,
  );
  const last = clauses.pop();
  return `Shares ${clauses.length ? `${clauses.join(', ')}, and ` : ''}${last}.`;
}

const HOST_NAMES = {
  known: (count: number) => counted(count, 'listed host'),
  'listed-earlier': (count: number) => `${counted(count, 'host that was', 'hosts that were')} listed earlier`,
  suspicious: (count: number) => `${counted(count, 'host')} marked Suspicious`,
};

const nameJudgedHosts = (count: number) => counted(count, 'listed or Malicious host');

/** `findings`, led by what `subject` shares with listed hosts. What it shares with suspicious ones leads the hints. */
export function withSharing(findings: Finding[], subject: Indicator, overlaps: Overlap[], standings: Standings) {
  const isSameServer = ({ hosts: [host], shared }: Sharers) =>
    shared.some(({ kind, value }) => kind === 'address' && (value === subject.value || value === host?.value));
  const telling = sharersByHost(overlaps, standings).filter(
    (each) => each.shared[0]?.strength !== 'weak' && !isSameServer(each),
  );
  function findingOn(sharesWith: keyof typeof HOST_NAMES): Finding[] {
    const sharers = telling.filter(({ hosts }) => concernOf(hosts[0] as Indicator, standings) === sharesWith);
    if (sharers.length === 0) return [];
    const areListed = sharers.every(
      ({ hosts: [host] }) => (standings.get(host?.value ?? '')?.statusWithoutVerdict ?? 'known') === 'known',
    );
    const text = sentenceOn(sharers, sharesWith === 'known' && !areListed ? nameJudgedHosts : HOST_NAMES[sharesWith]);
    return [{ text, sharesWith, isIndirect: false, isListing: false, evidence: 'overlaps' }];
  }
  const hints = findings.filter((finding) => !isGrave(finding));
  return [
    ...findings.filter(({ isLead }) => isLead),
    ...findingOn('known'),
    ...findingOn('listed-earlier'),
    ...findings.filter((finding) => isGrave(finding) && !finding.isLead),
    ...findingOn('suspicious'),
    ...hints,
  ];
}

/**
 * Those findings for each host in a set's overlaps, the gravest first. That a listed host is tied to others is no news,
 * so it gets none. Run it with `inSlices`.
 */
export function* sharingWithin(overlaps: Overlap[], standings: Standings): Generator<void, Finding[]> {
  const byHost = new Map<string, { subject: Indicator; ties: Overlap[] }>();
  for (const overlap of overlaps) {
    const tie = { ...overlap, hosts: overlap.hosts.filter((host) => concernOf(host, standings) in HOST_NAMES) };
    for (const subject of overlap.hosts) entryOf(byHost, subject.value, () => ({ subject, ties: [] })).ties.push(tie);
    yield;
  }
  const findings: Finding[] = [];
  for (const { subject, ties } of byHost.values()) {
    const standing = standings.get(subject.value);
    if (standing && (standing.wasListed || isListed(standing))) continue;
    const withOthers = ties.map((tie) => ({ ...tie, hosts: tie.hosts.filter(({ value }) => value !== subject.value) }));
    findings.push(...naming(subject, withSharing([], subject, withOthers, standings)));
    yield;
  }
  return findings.sort((a, b) => Number(isGrave(b)) - Number(isGrave(a)));
}
