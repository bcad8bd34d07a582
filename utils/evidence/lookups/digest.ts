// Reading a stored reply.

import { countUnread } from '../../formats/unread';
import type { Indicator } from '../../indicators/indicator';
import type { Differences } from '../../providers/sections/differences';
import { hasEvidence } from '../../providers/sections/emptiness';
import { type Enrichment, lastSeen, SECTIONS } from '../../providers/sections/enrichment';
import { countsOf } from '../../providers/sections/observations';
import { traitsOf } from '../../providers/sections/traits';
import { readEnrichment } from '../../providers/service/enrichment-reply';
import { differencesIn, type Entry, type StoredReply, TRAITS_KEPT } from './entry';

/** `enrichment` is absent if the service has no data on the host. */
export type LookupResult = Omit<StoredReply, 'raw' | 'differences'> & {
  enrichment?: Enrichment;
  differences?: Differences;
};

export function resultOf(reply: StoredReply): LookupResult {
  const { raw, ...about } = reply;
  return {
    ...about,
    differences: differencesIn(reply),
    enrichment: raw === undefined ? undefined : readEnrichment(raw),
  };
}

function summarise(subject: Indicator, { raw }: StoredReply, result: LookupResult): Entry['reply'] {
  const { at, sample, serviceAddress, enrichment } = result;
  const about = { at, sample, noDataFrom: hasEvidence(subject, enrichment) ? undefined : serviceAddress };
  if (!enrichment) return { ...about, bytes: 0 };
  const latest = Math.max(...SECTIONS.map((section) => lastSeen(enrichment[section][0] ?? {}) ?? 0));
  return {
    ...about,
    bytes: raw?.length ?? 0,
    lastSeen: latest || undefined,
    counts: countsOf(enrichment),
    unreadFields: countUnread(enrichment.unread) || undefined,
  };
}

/** What an entry keeps of a reply, so that lists and overlaps need not read it again. */
export const digestOf = (subject: Indicator, reply: StoredReply, result: LookupResult): Partial<Entry> => ({
  traits: traitsOf(subject, result.enrichment, TRAITS_KEPT),
  reply: summarise(subject, reply, result),
});
