// Whether a reply has nothing in it, and why. Every screen and every file asks here.

import type { Indicator } from '../../indicators/indicator';
import { type Enrichment, SECTIONS, type SectionName } from './enrichment';

/** A reply that only repeats the address that was asked about has none. */
export const hasEvidence = (subject: Indicator, enrichment?: Enrichment) =>
  enrichment !== undefined &&
  (enrichment.addresses.some(({ ip }) => ip !== subject.value) ||
    SECTIONS.some((section) => section !== 'addresses' && enrichment[section].length > 0));

/** The service sent something for this section, and no row of it could be read. */
export const isUnreadable = (enrichment: Enrichment | undefined, section: SectionName) =>
  enrichment?.unreadSections?.includes(section) && enrichment[section].length === 0;

/** What to say of a section that has no rows. */
export const whyEmpty = (enrichment: Enrichment, section: SectionName) =>
  isUnreadable(enrichment, section) ? 'Could not be read' : 'None seen';
