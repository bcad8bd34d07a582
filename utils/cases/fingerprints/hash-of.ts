import type { Overlap } from '../../evidence/analysis/overlaps';
import { readFingerprint } from '../../indicators/fingerprint';
import type { Assessment } from '../../matching/assessment';

/**
 * A hash is taken for a file's if a source lists it, and otherwise until the stored lookups that have it (`found`) or
 * the way that it was written (`text`) say that it is not. A page's body is a file too.
 */
export function whatHashIsOf({ hits }: Assessment, text: string, found: Overlap[]): 'file' | 'certificate' | 'other' {
  const kinds = found.map(({ kind }) => kind);
  if (hits.length > 0 || kinds.includes('body')) return 'file';
  if (kinds.includes('certificate')) return 'certificate';
  return kinds.includes('ssh') || readFingerprint(text)?.mayBeFile === false ? 'other' : 'file';
}
