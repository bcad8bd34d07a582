// Which records have a verdict, in one small value, so that matching reads only the records that bear on a page.
//
// Each such record has 32 bits of its key's hash in one sorted array, which is stored and loaded as it is. A key that
// has another's hash by chance costs one needless read. Whatever writes a record changes this in the same transaction.

import { hashKey } from '../../base/hash';
import { addToCount } from '../../base/maps';
import { isAlarming, type Verdict } from '../../formats/verdict';
import { blockOf, type Family } from '../../indicators/cidr';

export interface JudgedKeys {
  hashes: Uint32Array;
  /** How many of the verdicts are Malicious or Suspicious. */
  alarms: number;
  /** The lengths of all ranges that have had a verdict. An address asks for one range of each. */
  prefixes: Record<Family, number[]>;
  /** A range that is no indicator, such as `0.0.0.0/0`, is filed as it was typed. No address can ask for it by its key. */
  oddRanges: string[];
}

export const NONE_JUDGED: JudgedKeys = {
  hashes: new Uint32Array(),
  alarms: 0,
  prefixes: { ipv4: [], ipv6: [] },
  oddRanges: [],
};

/** The verdict that stood in the record with this key, and the one that stands now. */
export interface VerdictChange {
  key: string;
  before?: Pick<Verdict, 'kind'>;
  after?: Pick<Verdict, 'kind' | 'value'>;
}

const hashOf = (key: string) => hashKey(key)[0];

export function mayBeJudged({ hashes }: JudgedKeys, key: string): boolean {
  const hash = hashOf(key);
  let from = 0;
  for (let to = hashes.length; from < to; ) {
    const middle = (from + to) >> 1;
    if ((hashes[middle] as number) < hash) from = middle + 1;
    else to = middle;
  }
  return hashes[from] === hash;
}

function changeHashes(hashes: Uint32Array, changes: VerdictChange[]): Uint32Array {
  const added = changes.filter(({ before, after }) => after && !before).map(({ key }) => hashOf(key));
  const removed = new Map<number, number>();
  for (const { key, before, after } of changes) if (before && !after) addToCount(removed, hashOf(key), 1);
  // Two keys may share a hash, which then stands twice and goes once.
  function stays(hash: number) {
    if (!removed.has(hash)) return true;
    addToCount(removed, hash, -1);
    return false;
  }
  const kept = removed.size > 0 ? hashes.filter(stays) : hashes;
  const all = new Uint32Array(kept.length + added.length);
  all.set(kept);
  all.set(added, kept.length);
  return all.sort();
}

export function withVerdictChanges(judged: JudgedKeys, changes: VerdictChange[]): JudgedKeys {
  const prefixes = { ipv4: new Set(judged.prefixes.ipv4), ipv6: new Set(judged.prefixes.ipv6) };
  const oddRanges = new Set(judged.oddRanges);
  let { alarms } = judged;
  for (const { key, before, after } of changes) {
    alarms += Number(isAlarming(after?.kind)) - Number(isAlarming(before?.kind));
    if (!after) oddRanges.delete(key);
    else if (key.startsWith('#')) {
      const { family, prefix } = blockOf(key.slice(1));
      prefixes[family].add(prefix);
    } else if (/^[^/]+\/\d+$/.test(after.value)) oddRanges.add(key);
  }
  return {
    hashes: changeHashes(judged.hashes, changes),
    alarms,
    prefixes: { ipv4: [...prefixes.ipv4], ipv6: [...prefixes.ipv6] },
    oddRanges: [...oddRanges],
  };
}
