// The order of a run's results.

import { STATUSES } from '../../matching/assessment';
import { domainRegisteredAt } from '../../providers/rdap/describe';
import { countOf, type HostResult, listedOn, type ResultValue, type TELLING_SECTIONS } from './results';

export type SortKey = 'status' | 'host' | 'lastSeen' | 'registered' | (typeof TELLING_SECTIONS)[number];

/** The values on a host that are known in their own right: listed themselves, or judged so. */
const knownOn = (result: HostResult) =>
  new Set([
    ...listedOn(result),
    ...result.values.filter(({ verdict }) => verdict?.kind === 'malicious' && verdict.reason === 'exact'),
  ]);

/** A host stands with the known values that are shown under it, even if it is muted itself. */
const standingOf = (result: HostResult) => (knownOn(result).size ? 'known' : result.host.status);

/** The URLs and mailboxes on a host, with those that are known in their own right first. */
export const valuesInOrder = (result: HostResult): ResultValue[] => [
  ...new Set([...knownOn(result), ...result.values]),
];

/** The lowest comes first. */
function rankOf(result: HostResult, key: SortKey): string | number {
  if (key === 'host') return result.host.indicator.value;
  if (key === 'status') return STATUSES.indexOf(standingOf(result));
  if (key === 'registered') return -(domainRegisteredAt(result.registration) ?? -1);
  return -((key === 'lastSeen' ? result.entry?.reply?.lastSeen : countOf(result, key)) ?? -1);
}

/** Known first, A to Z, or the most and the latest first. Muted hosts come last in any order. */
export function sortResults(results: HostResult[], key: SortKey, isReversed = false): HostResult[] {
  const direction = isReversed ? -1 : 1;
  return results
    .map((result) => ({ result, rank: rankOf(result, key), muted: Number(standingOf(result) === 'muted') }))
    .sort((a, b) => a.muted - b.muted || (Number(a.rank > b.rank) - Number(a.rank < b.rank)) * direction)
    .map(({ result }) => result);
}
