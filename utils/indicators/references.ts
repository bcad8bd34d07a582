// What a CVE or an ATT&CK id is, and where its owner describes it.
import { findReferenceIds } from './reference-ids';

export interface Reference {
  id: string;
  catalogue: 'CVE' | 'ATT&CK';
  /** Such as "ATT&CK tactic". */
  kind: string;
  href: string;
}

/** By an id's letters. */
const ATTACK_KINDS: Record<string, [kind: string, folder: string]> = {
  TA: ['tactic', 'tactics'],
  T: ['technique', 'techniques'],
  G: ['group', 'groups'],
  S: ['software', 'software'],
  M: ['mitigation', 'mitigations'],
  C: ['campaign', 'campaigns'],
};

/** The id that all of `text` spells, in any letter case. */
export function idAlone(text: string) {
  const [found] = text.length < 20 ? findReferenceIds(text.toUpperCase()) : [];
  return found?.start === 0 && found.end === text.length ? found.id : undefined;
}

export const isReferenceId = (text: string) => idAlone(text) === text;

function describeReference(id: string): Reference {
  const [kind, folder] = ATTACK_KINDS[id.replace(/\d.*/, '')] ?? [];
  if (!kind) return { id, catalogue: 'CVE', kind: 'CVE vulnerability', href: `https://www.cve.org/CVERecord?id=${id}` };
  return {
    id,
    catalogue: 'ATT&CK',
    kind: `ATT&CK ${id.includes('.') ? 'sub-technique' : kind}`,
    href: `https://attack.mitre.org/${folder}/${id.replace('.', '/')}/`,
  };
}

const byNumber = new Intl.Collator('en', { numeric: true }).compare;

/**
 * The ids among `texts`, each once and in order. `S0266` or `M1042` is as often a part number, so such an id counts only
 * beside a technique or a tactic.
 */
export function referencesAmong(texts: string[]): Reference[] {
  const ids = [...new Set(texts.filter(isReferenceId))].sort(byNumber);
  const isAboutAttack = ids.some((id) => id.startsWith('T'));
  return ids.filter((id) => isAboutAttack || id.startsWith('CVE')).map(describeReference);
}

/** The ids in a text that the user gave. One alone is meant as an id. */
export function referencesIn(text: string): Reference[] {
  const alone = idAlone(text.trim());
  return alone ? [describeReference(alone)] : referencesAmong(findReferenceIds(text).map(({ id }) => id));
}
