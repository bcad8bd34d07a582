// Where each operation is, under the service's address. The contract check runs this in Node, so it has no browser API.

import type { Indicator } from '../indicators/indicator';
import type { StatsRange } from './stats';

export const KEY_HEADER = 'token';

/** `days` or both dates, never a mix. */
export function statsPath(range: StatsRange) {
  const query = 'days' in range ? `days=${range.days}` : `start_date=${range.start}&end_date=${range.end}`;
  return `/v1/attackcapture/listing/stats?${query}`;
}

export function feedPath(days: number, publicationDomain = '') {
  const query = new URLSearchParams({ days: String(days) });
  if (publicationDomain) query.set('publication_domain', publicationDomain);
  return `/v1/feeds/ioc-hunter?${query}`;
}

/** A canonical host is safe in a path as it stands. */
export const enrichmentPath = ({ type, value }: Indicator) =>
  `/v1/enrich/${type === 'domain' ? 'domain' : 'ip'}/${value}`;
