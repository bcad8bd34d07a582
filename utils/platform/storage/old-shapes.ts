// What version 1.1 stored, in today's shapes. The database, backups and case files all convert through here, so the
// same old verdict or note gets the same id wherever it was kept.

import { getDomain } from 'tldts';
import { v5 } from 'uuid';
import { addToCount, entryOf } from '../../base/maps';
import { blockOf, indicatorOf } from '../../indicators/cidr';
import { type Indicator, isAddress } from '../../indicators/indicator';
import { hostStoodFor, meantValue, recordKey } from '../../indicators/record-key';

const OLD_NOTES = '5d0f6c1e-7a43-4b0c-9d58-2e6b1f4a8c37';
const VALUES_IN_A_CASE = 5000;

type Own = { isOwn?: true };

/** Version 1.1 merged notes by paragraph, so a paragraph is what two copies of a note can have in common. */
export function convertNote(note: string, at: number, own: Own) {
  const times = new Map<string, number>();
  return note.split(/(?<=[^\n])\n\n(?=[^\n])/).flatMap((text) => {
    addToCount(times, text, 1);
    const id = v5(new TextEncoder().encode(`${times.get(text)} ${text}`), OLD_NOTES);
    return text ? { id, author: '', at, revision: 0, ...own, text } : [];
  });
}

export const convertVerdict = <Kind extends string>({ kind, at = 0 }: { kind: Kind; at?: number }, own: Own) => ({
  id: `${kind} ${at}`,
  author: '',
  at,
  revision: 0,
  ...own,
  kind,
});

interface OldWork {
  annotations: { value: string; note: string; at: number }[];
  verdicts: { value: string; kind: string; at: number }[];
  muteList: string[];
}

interface ConvertedRecord {
  value: string;
  verdicts: (ReturnType<typeof convertVerdict> & { isSetAside?: true })[];
  notes: ReturnType<typeof convertNote>;
}

/** Benign was an entry of the mute list. A stored verdict of that kind only gave the entry its date. */
export function convertRecords({ annotations, verdicts, muteList }: OldWork): ConvertedRecord[] {
  const own = { isOwn: true } as const;
  const records = new Map<string, ConvertedRecord>();
  const recordOn = (value: string) =>
    entryOf(records, recordKey(value), () => ({ value: meantValue(value), verdicts: [], notes: [] }));
  const mutedAt = new Map<string, number>();
  for (const verdict of verdicts) {
    if (verdict.kind === 'benign') mutedAt.set(recordKey(verdict.value), verdict.at);
    else recordOn(hostStoodFor(verdict.value) ?? verdict.value).verdicts.push(convertVerdict(verdict, own));
  }
  for (const entry of muteList) {
    const record = recordOn(entry);
    const given = record.verdicts;
    if (given.some(({ kind }) => kind === 'benign')) continue;
    const benign = convertVerdict({ kind: 'benign', at: mutedAt.get(recordKey(entry)) }, own);
    // Only Malicious outweighed the mute list.
    record.verdicts = given.some(({ kind }) => kind === 'malicious')
      ? [...given, { ...benign, isSetAside: true }]
      : [benign, ...given.map((each) => ({ ...each, isSetAside: true as const }))];
  }
  for (const { value, note, at } of annotations.filter(({ note }) => note)) {
    const { notes } = recordOn(value);
    const present = new Set(notes.map(({ id }) => id));
    notes.push(...convertNote(note, at, own).filter(({ id }) => !present.has(id)));
  }
  return [...records.values()];
}

/**
 * The case "Pinned", and further ones if it cannot hold all the pins. The id comes from the earliest pin, so a profile
 * and its backup give the same case, and two people's pins do not.
 */
export function pinnedCases<Pin extends { value: string; at: number }>(pins: Pin[]) {
  const inOrder = pins.toSorted((a, b) => a.at - b.at || (a.value < b.value ? -1 : 1));
  return Array.from({ length: Math.ceil(pins.length / VALUES_IN_A_CASE) }, (_, number) => {
    const own = inOrder.slice(number * VALUES_IN_A_CASE, (number + 1) * VALUES_IN_A_CASE);
    const [first, last] = [own[0], own.at(-1)] as [Pin, Pin];
    const name = number ? `Pinned ${number + 1}` : 'Pinned';
    const id = v5(new TextEncoder().encode(`${first.at} ${first.value}`), OLD_NOTES);
    return { about: { id, name, hasPins: true, createdAt: first.at, changedAt: last.at }, pins: own };
  });
}

const URLSCAN_FINAL_PAGE = 'https://urlscan.io/search/#page.url:%22{value}%22';
const OLD_URL_LINKS = new Map<unknown, string>([
  // A search for a URL that VirusTotal has not seen may submit it.
  ['https://www.virustotal.com/gui/search?query={value}', 'https://www.virustotal.com/gui/url/{sha256}'],
  // A scan's `page.url` is where it ended, so that alone misses a URL that redirects.
  [URLSCAN_FINAL_PAGE, `${URLSCAN_FINAL_PAGE}%20OR%20task.url:%22{value}%22`],
]);

export const convertLinks = (links: Record<string, unknown>[]) =>
  links.map((link) => ({
    ...link,
    template: (link.kind === 'url' && OLD_URL_LINKS.get(link.template)) || link.template,
  }));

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
