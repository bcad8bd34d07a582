// Overlaps as the files for machines have them: not defanged, and with every host.

import type { Overlap } from '../evidence/analysis/overlaps';
import { canonicalHost } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { TRAIT_LABELS } from '../providers/sections/traits';
import { fingerprintOf } from './certificates';
import type { Contents } from './dossier';

/** A lookup's overlap names only the other hosts. */
export const holdersOf = ({ hosts }: Overlap, { subject }: Contents) => (subject ? [subject, ...hosts] : hosts);

export const describeTrait = ({ kind, value, strength, caveat }: Overlap) =>
  `${TRAIT_LABELS[kind]} ${value} (${caveat ? `${strength}: ${caveat}` : strength})`;

export const namesOf = (hosts: Indicator[]) => hosts.map(({ value }) => value).join(', ');

/** What is shared, if it is an address or a certificate. */
export function sharedIndicator({ kind, value }: Overlap): Indicator | undefined {
  if (kind === 'address') return canonicalHost(value);
  return kind === 'certificate' ? fingerprintOf(value) : undefined;
}
