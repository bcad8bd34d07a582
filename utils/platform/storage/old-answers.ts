// The service's replies and the registries' answers as version 1.1 kept them, turned into answers that name their
// provider. The database and case files both convert through here.

import { getDomain } from 'tldts';
import { blockOf, indicatorOf } from '../../indicators/cidr';
import { type Indicator, isAddress } from '../../indicators/indicator';

type Counted = { count: number };
type Section = { added: Counted; removed: Counted; changed?: Counted };

export interface OldReply {
  at: number;
  raw?: string;
  /** Version 1.0 did not store it. */
  serviceAddress?: string;
  /** Version 1.0 stored no `until` and no changed rows. */
  differences?: { since: number; until?: number; sections: Section[] };
}

/** A "no change" from version 1.0 is left out, since it did not look at every field. */
export function convertDifferences({ at, differences }: OldReply) {
  if (!differences || differences.until !== undefined) return differences;
  const sections = differences.sections.map((section) => ({ ...section, changed: { count: 0, examples: [] } }));
  return sections.length > 0 ? { ...differences, until: at, sections } : undefined;
}

/** How many rows differ from the reply before. */
export function countOldChanges(reply: OldReply) {
  const differences = convertDifferences(reply);
  if (differences?.until !== reply.at) return 0;
  const counts = differences.sections.flatMap(({ added, removed, changed }) => [added, removed, changed]);
  return counts.reduce((sum, each) => sum + (each?.count ?? 0), 0);
}

export interface OldRegistration {
  at: number;
  record?: { unreadFields?: number };
}

export const convertRegistration = <Old extends OldRegistration>({ record, ...rest }: Old) => ({
  ...rest,
  raw: record && JSON.stringify(record),
});

/** What the registry was asked about a host. */
export function askedOfRegistry(host: Indicator): Indicator {
  if (isAddress(host)) return indicatorOf(blockOf(host.value));
  return {
    type: 'domain',
    value: getDomain(host.value, { extractHostname: false, validateHostname: false }) ?? host.value,
  };
}
