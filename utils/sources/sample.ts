// Two invented values that are always listed, so that Spoor can be tried with no source and no network. Their list is
// private, or any page could use them to test whether it gets highlights.

import { withHost } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { keyOf } from './generations/keys';
import { FORMAT } from './generations/layout';
import type { Listing } from './listing';
import type { List } from './source';

export const SAMPLE_DOMAIN: Indicator = { type: 'domain', value: 'invoice-portal.spoor.test' };
export const SAMPLE_URL: Indicator = { type: 'url', value: 'https://files.spoor.test/invoice.zip' };

export const SAMPLE_LIST: List = {
  kind: 'list',
  id: 'sample',
  name: 'Sample list',
  enabled: true,
  private: true,
  sample: true,
  storedAt: 0,
  generation: { id: 'sample', format: FORMAT, rows: 0, shards: 0, indicators: 0 },
};

/** By their keys. */
export const SAMPLE_LISTINGS = new Map<string, Listing>(
  [SAMPLE_DOMAIN, SAMPLE_URL].map((indicator) => [
    keyOf(withHost(indicator)),
    { indicator, note: 'Invented, for trying Spoor out' },
  ]),
);
