// What the feed and the lists say of a value that matched.

import { hashKey } from '../base/hash';
import { entryOf } from '../base/maps';
import { withHost } from '../indicators/canonical';
import { defang } from '../indicators/defang';
import type { Indicator } from '../indicators/indicator';
import { keyOf, type Reason, relatedKeyOf } from '../sources/generations/keys';
import { type Listing, publicationKey } from '../sources/listing';
import { SAMPLE_LIST, SAMPLE_LISTINGS } from '../sources/sample';
import type { Source } from '../sources/source';
import { readerOf } from '../sources/store';
import type { Hit } from './assessment';

export interface MatchedListing extends Listing {
  reason: Reason;
  source: Source;
}

/** A paste site can have thousands of listed URLs. The feed view finds the rest. */
const MOST_RELATED = 50;

async function loadListings({ key, reason, source }: Hit): Promise<MatchedListing[]> {
  if (source === SAMPLE_LIST) return [{ ...(SAMPLE_LISTINGS.get(key) as Listing), reason, source }];
  const reader = readerOf(source);
  const rows = await reader.rowsFor(hashKey(key));
  const candidates = await reader.listings(reason === 'related' ? rows.slice(-MOST_RELATED) : rows);
  return candidates
    .filter(({ indicator }) => {
      const listed = withHost(indicator);
      return key === (reason === 'related' ? relatedKeyOf(listed, keyOf(listed)) : keyOf(listed));
    })
    .map((listing) => ({ ...listing, reason, source }))
    .sort((a, b) => (b.publication?.date ?? 0) - (a.publication?.date ?? 0));
}

/** The closest match first, and among equals the newest. */
export async function listingsFor(hits: Hit[]): Promise<MatchedListing[]> {
  const distinct = new Map<string, MatchedListing>();
  for (const listing of (await Promise.all(hits.map(loadListings))).flat()) {
    const { indicator, port, malware, actor, note, source } = listing;
    const identity = [source.id, publicationKeyOf(listing), indicator.value, port, malware, actor?.name, note];
    entryOf(distinct, identity.join('\n'), () => listing);
  }
  return [...distinct.values()];
}

/** The listings that make a value known, as opposed to related. */
export const listedAs = (listings: MatchedListing[]) => listings.filter(({ reason }) => reason !== 'related');

/** The listed ranges that hold the value, the narrowest first. */
export const rangesIn = (listings: MatchedListing[]) => [
  ...new Set(listings.flatMap(({ reason, indicator }) => (reason === 'range' ? indicator.value : []))),
];

/** The same for all listings from one publication, or from one list that has none. */
export const publicationKeyOf = ({ publication, source }: MatchedListing) =>
  publication ? publicationKey(publication) : source.id;

export function whyMatched({ reason, indicator, port }: MatchedListing, found: Indicator): string {
  const listed = defang(indicator) + (port ? `:${port}` : '');
  return {
    exact: port || indicator.type !== found.type ? `Listed as ${listed}` : 'Listed exactly',
    query: `Listed with less of a query: ${listed}`,
    host: `Its host is listed: ${listed}`,
    parent: `Its parent is listed: ${listed}`,
    range: `In a listed range: ${listed}`,
    related: `A URL on this host is listed: ${listed}`,
  }[reason];
}
