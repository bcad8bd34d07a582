// What the results of a run have in common, and what could not be compared.

import { counted, formatCount } from '../../base/wording';
import { type Overlap, overlapsWithin, ownAddressesWithin } from '../../evidence/analysis/overlaps';
import type { HostResult } from './results';

export interface Comparison {
  overlaps: Overlap[];
  /** Why there are none, for when there are none. */
  otherwise: string;
  /** What was left out, if anything was. */
  caveat: string;
}

const countWith = (results: HostResult[], ...outcomes: HostResult['outcome'][]) =>
  results.filter(({ outcome }) => outcomes.includes(outcome)).length;

const entriesOf = (results: HostResult[]) => results.flatMap(({ entry }) => entry ?? []);

function whyNone(results: HostResult[]) {
  if (ownAddressesWithin(entriesOf(results)).size > 0)
    return 'Only a name and its own address have anything in common here, which is to be expected.';
  const compared = countWith(results, 'result');
  if (compared > 1) return `No two of the ${formatCount(compared)} results have anything in common.`;
  if (countWith(results, 'not-stored') > 0)
    return 'Results of this run are no longer stored, so they could not be compared.';
  return 'There are fewer than two results, so there is nothing to compare.';
}

function caveatOn(results: HostResult[]) {
  const missing = countWith(results, 'not-asked', 'failed', 'not-stored');
  const abridged = entriesOf(results).filter(({ isAbridged }) => isAbridged).length;
  return [
    missing && `Not compared: ${counted(missing, 'host')} with no result at hand.`,
    abridged && `Compared in part: ${counted(abridged, 'result')} too large for a private window to keep whole.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const compareResults = (results: HostResult[]): Comparison => ({
  overlaps: overlapsWithin(entriesOf(results)),
  otherwise: whyNone(results),
  caveat: caveatOn(results),
});
