// How the user's verdicts bear on a value's status. They reach as far as a listing does, and the closest one wins.

import { isAlarming, type Verdict } from '../formats/verdict';
import { type Canonical, subjectOf } from '../indicators/canonical';
import { blockOf, type Family, indicatorOf } from '../indicators/cidr';
import { type Indicator, isAddress } from '../indicators/indicator';
import { nameAndParents } from '../indicators/patterns';
import { rangeKey, rangeKeysAround, recordKey } from '../indicators/record-key';
import { keyOf, ownProbes, type Probe, parentsOf } from '../sources/generations/keys';
import type { Assessment } from './assessment';

interface VerdictIndex {
  /** Those that are Malicious or Suspicious, by their records' keys. */
  alarms: Map<string, Verdict>;
  /** Those that are Benign, by their values, which are the entries that they mute. */
  benign: Map<string, Verdict>;
  mutedEntries: string[];
  /** The lengths of the ranges among the alarms, the longest first. */
  prefixes: Record<Family, number[]>;
}

export function indexVerdicts(verdicts: Verdict[]): VerdictIndex {
  const alarms = new Map(verdicts.filter(({ kind }) => isAlarming(kind)).map((each) => [recordKey(each.value), each]));
  const benign = new Map(verdicts.filter(({ kind }) => kind === 'benign').map((each) => [each.value, each]));
  const blocks = [...alarms.keys()].filter((key) => key.startsWith('#')).map((key) => blockOf(key.slice(1)));
  const listPrefixes = (wanted: Family) =>
    [...new Set(blocks.filter(({ family }) => family === wanted).map(({ prefix }) => prefix))].sort((a, b) => b - a);
  const prefixes = { ipv4: listPrefixes('ipv4'), ipv6: listPrefixes('ipv6') };
  return { alarms, benign, mutedEntries: [...benign.keys()], prefixes };
}

/** The keys of all records whose verdict could reach these values, given the lengths of the ranges that have one. */
export function keysOver(values: Canonical[], prefixes: Record<Family, number[]>): string[] {
  const keys: string[] = [];
  const hasRanges = prefixes.ipv4.length + prefixes.ipv6.length > 0;
  for (const value of values) {
    const host = subjectOf(value);
    if (value.host) keys.push(recordKey(value.indicator.value), ...ownProbes(value).map(({ key }) => key));
    if (host.type === 'domain') for (const name of nameAndParents(host.value)) keys.push(name, `*.${name}`);
    else keys.push(keyOf({ indicator: host }));
    // A Benign on an IPv4 address also mutes its spelling in IPv6.
    const plain = host.value.startsWith('::ffff:') ? indicatorOf(blockOf(host.value)).value : host.value;
    if (plain !== host.value) keys.push(plain);
    // A Benign on `192.0.2.1/32` is filed as a range that is spelled as that address.
    if (hasRanges) keys.push(rangeKey(plain), ...rangeKeysAround(host, prefixes));
  }
  return keys;
}

function rangeProbes(host: Indicator, { prefixes }: VerdictIndex): Probe[] {
  if (!prefixes.ipv4.length && !prefixes.ipv6.length) return [];
  return rangeKeysAround(host, prefixes).map((key) => ({ key, reason: 'range' }));
}

/** The closest Malicious or Suspicious. */
function closestAlarm(value: Canonical, index: VerdictIndex) {
  const [host, own] = [subjectOf(value), ownProbes(value)];
  const find = (probes: Probe[]) => {
    for (const { key, reason } of probes) {
      const verdict = index.alarms.get(key);
      if (verdict) return { verdict, key, reason };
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
function rateCloseness(key: string, host: Indicator): number {
  if (key.startsWith('#')) return blockOf(key.slice(1)).prefix;
  if (/[/@]/.test(key)) return HOST_CLOSENESS + key.length;
  if (key.startsWith('*.')) return key.length - '*.'.length;
  return host.type === 'domain' && key !== host.value ? key.length : HOST_CLOSENESS;
}

/** Adds the verdict to what the sources say. `entry` is the Benign or the policy's entry that covers the value. */
export function addVerdict(index: VerdictIndex, value: Canonical, assessment: Assessment, entry?: string): Assessment {
  const alarm = index.alarms.size ? closestAlarm(value, index) : undefined;
  const host = subjectOf(value);
  if (alarm && (!entry || rateCloseness(alarm.key, host) >= rateCloseness(recordKey(entry), host))) {
    const verdict = { ...alarm.verdict, reason: alarm.reason as Verdict['reason'] };
    if (verdict.kind === 'suspicious') return { ...assessment, verdict };
    return { status: 'known', hits: assessment.hits, verdict, statusWithoutVerdict: assessment.status };
  }
  const benign = index.benign.get(assessment.muting?.entry ?? '');
  if (!benign) return assessment;
  const { indicator } = value;
  // An address has one spelling, and a log can have thousands in muted ranges, so they are not parsed again.
  const isExact =
    benign.value === indicator.value ||
    (!isAddress(indicator) && recordKey(benign.value) === recordKey(indicator.value));
  return { ...assessment, verdict: { ...benign, reason: isExact ? 'exact' : 'entry' } };
}
