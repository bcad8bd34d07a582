// What the feed and the lists say of a value that matched.
import { withHost } from '../indicators/canonical';
import { defang } from '../indicators/defang';
import type { Listing } from '../service/feed-record';
import { publicationKey } from './generation-writer';
import { hashKey } from './key-index';
import { keyOf, type Reason, relatedKeyOf } from './keys';
import type { Hit } from './matcher';
import { readerOf, type Source } from './sources';

export interface Sighting extends Listing {
  reason: Reason;
  source: Source;
}

/** A paste site can have thousands of listed URLs. The feed view finds the rest. */
const MOST_RELATED = 50;

async function listingsOf({ key, reason, source }: Hit): Promise<Sighting[]> {
  const reader = readerOf(source);
  const rows = await reader.rowsFor(hashKey(key));
  const listings = await reader.listings(reason === 'related' ? rows.slice(-MOST_RELATED) : rows);
  return listings
    .filter(({ indicator }) => {
      const listed = withHost(indicator);
      return key === (reason === 'related' ? relatedKeyOf(listed, keyOf(listed)) : keyOf(listed));
    })
    .map((listing) => ({ ...listing, reason, source }))
    .sort((a, b) => (b.publication?.date ?? 0) - (a.publication?.date ?? 0));
}

/** The closest match first, and among equals the newest. */
export async function sightingsOf(hits: Hit[]): Promise<Sighting[]> {
  const distinct = new Map<string, Sighting>();
  for (const sighting of (await Promise.all(hits.map(listingsOf))).flat()) {
    const { indicator, port, malware, actor, note } = sighting;
    const identity = [reportOf(sighting), indicator.value, port, malware, actor?.name, note].join('\n');
    if (!distinct.has(identity)) distinct.set(identity, sighting);
  }
  return [...distinct.values()];
}

/** The sightings that make a value known, as opposed to related. */
export const listedAs = (sightings: Sighting[]) => sightings.filter(({ reason }) => reason !== 'related');

/** The same for all sightings from one report, or from one list that has no reports. */
export const reportOf = ({ publication, source }: Sighting) => (publication ? publicationKey(publication) : source.id);

export function whyMatched({ reason, indicator, port }: Sighting): string {
  const listed = defang(indicator) + (port ? `:${port}` : '');
  return {
    exact: port ? `Listed as ${listed}` : 'Listed exactly',
    query: `Listed with less of a query: ${listed}`,
    host: `Its host is listed: ${listed}`,
    parent: `Its parent is listed: ${listed}`,
    related: `A URL on this host is listed: ${listed}`,
  }[reason];
}
