// How the user's verdicts bear on a value's status. They reach as far as a listing does, and the closest one wins.

import { isAlarming, type Verdict } from '../formats/verdict';
import { type Canonical, subjectOf, withHost } from '../indicators/canonical';
import { blockOf, canonicalOrRange, type Family, rangesAround } from '../indicators/cidr';
import { type Indicator, isAddress, isRange } from '../indicators/indicator';
import { keyOf, ownProbes, type Probe, parentsOf, rangeKey } from '../sources/generations/keys';
import type { Assessment } from './matcher';
import { meaningOf, muteEntryOf } from './records/mute-entries';
import type { StoredVerdict } from './records/store';

interface VerdictIndex {
  byKey: Map<string, StoredVerdict>;
  /** Whether any is Malicious or Suspicious. */
  hasAlarms: boolean;
  /** The lengths of the ranges that have a verdict, the longest first. */
  prefixes: Record<Family, number[]>;
}

function buildIndex(verdicts: StoredVerdict[]): VerdictIndex {
  const blocks = verdicts.flatMap(({ indicator }) => (isRange(indicator) ? [blockOf(indicator.value)] : []));
  const prefixesOf = (wanted: Family) =>
    [...new Set(blocks.filter(({ family }) => family === wanted).map(({ prefix }) => prefix))].sort((a, b) => b - a);
  return {
    byKey: new Map(verdicts.map((verdict) => [keyOf(withHost(verdict.indicator)), verdict])),
    hasAlarms: verdicts.some(({ kind }) => isAlarming(kind)),
    prefixes: { ipv4: prefixesOf('ipv4'), ipv6: prefixesOf('ipv6') },
  };
}

/** The store gives the same array until a verdict changes. */
const indexes = new WeakMap<StoredVerdict[], VerdictIndex>();

function indexOf(verdicts: StoredVerdict[]): VerdictIndex {
  const index = indexes.get(verdicts) ?? buildIndex(verdicts);
  indexes.set(verdicts, index);
  return index;
}

export const hasAlarms = (verdicts: StoredVerdict[]) => indexOf(verdicts).hasAlarms;

function rangeProbes(host: Indicator, { prefixes }: VerdictIndex): Probe[] {
  if (!(prefixes.ipv4.length + prefixes.ipv6.length) || !(isAddress(host) || isRange(host))) return [];
  const block = blockOf(host.value);
  return rangesAround(block, prefixes[block.family]).map((range) => ({ key: rangeKey(range), reason: 'range' }));
}

/** The closest Malicious or Suspicious. */
function closestAlarm(value: Canonical, index: VerdictIndex) {
  const [host, own] = [subjectOf(value), ownProbes(value)];
  const find = (probes: Probe[]) => {
    for (const { key, reason } of probes) {
      const record = index.byKey.get(key);
      if (record && isAlarming(record.kind)) return { record, key, reason };
    }
  };
  const parents = host.type === 'domain' ? parentsOf(host.value) : [];
  return (
    find(own) ??
    find([{ key: keyOf({ indicator: host }), reason: own.length ? 'host' : 'exact' }]) ??
    find(parents.map((key) => ({ key, reason: 'parent' }))) ??
    find(rangeProbes(host, index))
  );
}

/** No name is this long, and no prefix. */
const HOST_CLOSENESS = 1000;

/** Of two keys or mute entries that both cover a value, the closer has the greater number. */
function closenessOf(key: string, host: Indicator): number {
  if (key.startsWith('#')) return blockOf(key.slice(1)).prefix;
  if (/[/@]/.test(key)) return HOST_CLOSENESS + key.length;
  if (key.startsWith('*.')) return key.length - '*.'.length;
  return host.type === 'domain' && key !== host.value ? key.length : HOST_CLOSENESS;
}

function benignBy(entry: string, { indicator }: Canonical, { byKey }: VerdictIndex): Verdict {
  const isEntryOf = (other: Indicator) => meaningOf(muteEntryOf(other)) === meaningOf(entry);
  const muted = entry.startsWith('*.') ? undefined : canonicalOrRange(entry);
  const record = muted && byKey.get(keyOf(muted));
  const isDated = record?.kind === 'benign' && isEntryOf(record.indicator);
  // An address has one spelling, and a log can have thousands in muted ranges, so they are not parsed again.
  const isOwn = entry === indicator.value || (!isAddress(indicator) && isEntryOf(indicator));
  return { kind: 'benign', value: entry, at: isDated ? record.at : undefined, reason: isOwn ? 'exact' : 'entry' };
}

export interface Judging {
  verdicts: StoredVerdict[];
  /** A policy's entries mute, but they are not the user's verdicts. */
  isMuteListOwn: boolean;
}

/** Gives the function that adds the verdict to what the sources say. `entry` is the one that covers the value. */
export function withVerdicts({ verdicts, isMuteListOwn }: Judging) {
  const index = indexOf(verdicts);
  return (value: Canonical, assessment: Assessment, entry?: string): Assessment => {
    const alarm = index.hasAlarms ? closestAlarm(value, index) : undefined;
    const host = subjectOf(value);
    if (alarm && (!entry || closenessOf(alarm.key, host) >= closenessOf(meaningOf(entry), host))) {
      const { kind, indicator, at } = alarm.record;
      const verdict = { kind, value: indicator.value, at, reason: alarm.reason as Verdict['reason'] };
      if (kind === 'suspicious') return { ...assessment, verdict };
      return { status: 'known', hits: assessment.hits, verdict, statusWithoutVerdict: assessment.status };
    }
    const mutedBy = isMuteListOwn && assessment.muting?.entry;
    return mutedBy ? { ...assessment, verdict: benignBy(mutedBy, value, index) } : assessment;
  };
}
