// What is remembered of a lookup.

import type { Indicator } from '../../indicators/indicator';
import type { Differences, SectionDifferences } from '../../providers/sections/differences';
import type { SectionName } from '../../providers/sections/enrichment';
import type { Traits } from '../../providers/sections/traits';
import { traitsOf } from '../../providers/sections/traits';

/** Of each kind, the most recently seen. */
export const TRAITS_KEPT = 200;

export interface Entry {
  origin: string;
  subject: Indicator;
  /** When it was last looked up. */
  at: number;
  /** Whether the feed or a list had it then. */
  wasKnown: boolean;
  traits: Traits;
  /** Absent if nothing was fetched, as for a hash. `counts` is absent if the service had no data. */
  reply?: {
    at: number;
    bytes: number;
    sample: boolean;
    lastSeen?: number;
    counts?: Record<SectionName, number>;
    /** How many fields could not be read, if any. */
    unreadFields?: number;
    /** The service address that was asked, if its reply had no evidence in it. */
    noDataFrom?: string;
  };
}

/** Version 1.0 did not store which address was asked, so only the counts show that one of its replies is empty. */
export const hasData = (reply: Entry['reply']) =>
  reply?.noDataFrom === undefined && Object.values(reply?.counts ?? {}).some(Boolean);

/** Version 1.0 compared only some fields, and stored no changed rows. */
interface FirstDifferences {
  since: number;
  sections: Omit<SectionDifferences, 'changed'>[];
}

export interface StoredReply {
  at: number;
  /** The service address that was asked. Version 1.0 did not store it. */
  serviceAddress?: string;
  sample: boolean;
  /** As the service sent it, less the key, so that a later version can read more from it. Absent for a 404. */
  raw?: string;
  /** The latest that were found, which may have come with an earlier reply. */
  differences?: Differences | FirstDifferences;
}

/** In today's shape. A "no change" from version 1.0 is left out, since it did not look at every field. */
export function differencesIn({ at, differences }: StoredReply): Differences | undefined {
  if (!differences || 'until' in differences) return differences;
  const sections = differences.sections.map((section) => ({ ...section, changed: { count: 0, examples: [] } }));
  return sections.length > 0 ? { since: differences.since, until: at, sections } : undefined;
}

export const blankEntry = (origin: string, subject: Indicator): Entry => ({
  origin,
  subject,
  at: Date.now(),
  wasKnown: false,
  traits: traitsOf(subject, undefined),
});
