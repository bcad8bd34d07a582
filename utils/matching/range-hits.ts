// Finds the listed ranges that hold an address.
//
// A range is in its source's index like any other value, and the source records which prefix lengths it has. Only one
// range of each length can hold an address. So 192.0.2.77 asks a source that has /26s and /24s for 192.0.2.64/26 and
// 192.0.2.0/24, however many ranges it lists.
import { blockOf, type Family, rangesAround } from '../indicators/cidr';
import { type Indicator, isAddress, isRange } from '../indicators/indicator';
import { rangeKey } from '../indicators/record-key';
import { holdersOf } from '../sources/holders';
import type { Source } from '../sources/source';
import type { Hit } from './assessment';

const prefixesIn = (sources: Source[], family: Family) =>
  [...new Set(sources.flatMap(({ generation }) => generation.prefixes?.[family] ?? []))].sort((a, b) => b - a);

/** For each of the `subjects`, the wider ranges that hold it, the narrowest first. Empty if no source has ranges. */
export async function rangeHits(allSources: Source[], subjects: Indicator[]): Promise<Hit[][]> {
  const sources = allSources.filter(({ generation }) => generation.prefixes);
  if (!sources.length) return [];
  const prefixes = { ipv4: prefixesIn(sources, 'ipv4'), ipv6: prefixesIn(sources, 'ipv6') };
  const keys: string[] = [];
  /** By key, the place of the subject that asks for it. */
  const askers: number[] = [];
  subjects.forEach((subject, place) => {
    if (!isAddress(subject) && !isRange(subject)) return;
    const block = blockOf(subject.value);
    for (const range of rangesAround(block, prefixes[block.family])) {
      keys.push(rangeKey(range));
      askers.push(place);
    }
  });
  const hits = subjects.map((): Hit[] => []);
  (await holdersOf(keys, sources)).forEach((holders = [], at) => {
    for (const source of holders)
      hits[askers[at] as number]?.push({ key: keys[at] as string, reason: 'range', source });
  });
  return hits;
}
