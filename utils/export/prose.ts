// What several formats say in the same words: verdicts, notes, overlaps and the overview.

import { isoTime } from '../base/time';
import { formatCount } from '../base/wording';
import { answersByLookup } from '../cases/rows';
import type { Overlap } from '../evidence/analysis/overlaps';
import { type Verdict, whoSaidInFile, whoSaidWhat } from '../formats/verdict';
import { canonicalHost } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { meantValue, recordKey } from '../indicators/record-key';
import { coverageOf } from '../matching/coverage';
import { loadSaid } from '../matching/records/said';
import { signedText } from '../matching/records/statements';
import { colleaguesDissent, type ValueRecord } from '../matching/records/store';
import { TRAIT_LABELS } from '../providers/sections/traits';
import { summariseLookups } from '../providers/wording';
import type { Source } from '../sources/source';
import { fingerprintOf } from './certificates';
import type { Contents, Dossier, ExportedPage, Item } from './dossier';

/** Whether a file tells other tools to detect the value. */
export const isForDetection = ({ status, verdict }: Item) =>
  verdict?.kind === 'malicious' || (status === 'known' && verdict?.kind !== 'benign');

/** The note on what the verdict was given on, which may be the value's host or parent. */
export const verdictNoteOf = ({ verdict }: Item, { notes }: Contents) => verdict && notes?.get(verdict.value);

/** Such as "Malicious, by the analyst at …". */
export const whoSaidWhen = (verdict: Verdict) =>
  whoSaidWhat(verdict, whoSaidInFile) + (verdict.at ? ` at ${isoTime(verdict.at)}` : '');

/** It has the note only if that is another value's, and so is nowhere else. */
export function describeVerdict(item: Item, contents: Contents): string | undefined {
  const { verdict, indicator } = item;
  if (!verdict) return;
  const said = whoSaidWhen(verdict);
  if (recordKey(verdict.value) === recordKey(indicator.value)) return said;
  const note = verdictNoteOf(item, contents);
  return `${said}, as a verdict on ${verdict.value}${note ? `: ${note}` : ''}`;
}

export const partlyRead = ({ url }: ExportedPage) => `The ${url ? 'page' : 'file'} was read only in part.`;

const originOf = ({ title, url }: ExportedPage) =>
  url ? `From the page ${title ? `"${title}" ` : ''}at ${url}` : `From the file "${title}"`;

/** A file that has a case's name would otherwise be taken for all of it. */
export function partOfCase({ items, case: exported }: Dossier): string | undefined {
  const { length } = items.filter(({ isJoined }) => !isJoined);
  if (exported && length < exported.size)
    return `This has ${formatCount(length)} of the ${formatCount(exported.size)} values in the case.`;
}

export function describeClosing({ case: exported }: Dossier): string | undefined {
  const { closedBy, closedAt } = exported ?? {};
  if (closedAt) return `The case was closed${closedBy ? ` by ${closedBy}` : ''} at ${isoTime(closedAt)}.`;
}

/** A lookup's other items were only seen with its value. */
export const describeAsking = ({ items, subject }: Contents) =>
  summariseLookups(answersByLookup(subject ? items.slice(0, 1) : items));

/** What is true of a whole export, as plain text for STIX and MISP. */
export function overviewOf(dossier: Dossier): string {
  const { page, findings = [], coverage } = dossier;
  return [
    dossier.case?.note,
    describeClosing(dossier),
    partOfCase(dossier),
    describeAsking(dossier),
    page && originOf(page),
    page && !page.isWhole && partlyRead(page),
    ...findings.map(({ text, isIndirect }) => (isIndirect ? `On an address that it used: ${text}` : text)),
    coverage,
  ]
    .filter(Boolean)
    .join('\n');
}

// Overlaps as the files for machines have them: not defanged, and with every host.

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

/** All notes in a record, and the verdicts that do not apply, which no format has a place for. */
export function describeRecord(record: ValueRecord, quotesLists = false): string {
  const dissent = colleaguesDissent(record).map(
    ({ kind, at, name = 'Another analyst' }) => `${name} marked this ${kind}${at ? `, at ${isoTime(at)}` : ''}.`,
  );
  const notes = record.notes.filter(({ list }) => quotesLists || !list);
  return [signedText(notes, 'Another analyst'), ...dissent].filter(Boolean).join('\n\n');
}

/** The notes on these values and on those whose verdicts they take, by value. */
export async function notesOn(
  items: Pick<Item, 'indicator' | 'verdict'>[],
  quotesLists = false,
): Promise<Map<string, string>> {
  const values = [
    ...new Set(items.flatMap(({ indicator, verdict }) => [meantValue(indicator.value), verdict?.value ?? []].flat())),
  ];
  const notes = (await loadSaid(values)).map((record) => describeRecord(record, quotesLists));
  return new Map(values.flatMap((value, at) => (notes[at] ? [[value, notes[at]] as const] : [])));
}

/** What the status "unlisted" means, for someone who has only the file. `sources` are those that were in use. */
export function unlistedMeans(sources: Source[]): string {
  const feed = sources.find((source) => source.kind === 'feed');
  if (feed) return `Unlisted means: ${coverageOf(feed, isoTime)}`;
  if (sources.length > 0) return 'Unlisted means: Not on any of the lists in use. There is no feed.';
  return 'Unlisted means: Not checked, as there is no feed and no list.';
}
