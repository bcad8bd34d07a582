import Papa from 'papaparse';
import { entryOf } from '../base/maps';
import { isoTimeIfAny } from '../base/time';
import { CSV_COLUMNS, VERDICT_COLUMNS } from '../formats/own-files';
import { countAllChanges } from '../providers/wording';
import type { Listing } from '../sources/listing';
import { verdictOfListing } from '../sources/lists/formats/verdicts';
import { listingsIn } from '../sources/lists/store';
import { isVerdictList, type List } from '../sources/source';
import { describeInFull, linesOfItem } from './answers';
import { certificateHashes } from './certificates';
import {
  actorsOf,
  type Dossier,
  descriptionsOf,
  exportedBy,
  malwareOf,
  noteOf,
  placesOf,
  portsOf,
  publicationsOf,
} from './dossier';
import { describeTrait, holdersOf, namesOf, verdictNoteOf } from './prose';

/** What a spreadsheet would run, also after leading spaces and in full-width form. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

export const csvOf = (fields: string[], data: unknown[][]) =>
  `${Papa.unparse({ fields, data }, { escapeFormulae: FORMULA })}\r\n`;

/** What each host shares. Hosts with a row have the same text in it, so only those with none are named. */
function overlapsByHost(dossier: Dossier): Map<string, string[]> {
  const exported = new Set(dossier.items.map(({ indicator }) => indicator.value));
  const byHost = new Map<string, string[]>();
  for (const overlap of dossier.overlaps ?? []) {
    const holders = holdersOf(overlap, dossier);
    const others = namesOf(holders.filter(({ value }) => !exported.has(value)));
    const text = describeTrait(overlap) + (others && ` with ${others}`);
    for (const { value } of holders) entryOf(byHost, value, () => []).push(text);
  }
  return byHost;
}

export function toCsv(dossier: Dossier): string {
  const { items, sample, page } = dossier;
  const overlaps = overlapsByHost(dossier);
  const certificates = certificateHashes(dossier);
  const rows = items.map((item): Record<string, unknown> => {
    const answered = Object.assign({}, ...exportedBy(item).map(({ cells }) => cells));
    const { value, type } = item.indicator;
    const { url, date } = item.listings.find(({ publication }) => publication)?.publication ?? {};
    const cells: Partial<Record<(typeof CSV_COLUMNS)[number], unknown>> = {
      value,
      type,
      status: item.status,
      malware: malwareOf(item),
      actor: actorsOf(item),
      report: publicationsOf(item),
      reference: url,
      published: isoTimeIfAny(date),
      context: item.context,
      first_seen: isoTimeIfAny(item.first),
      last_seen: isoTimeIfAny(item.last),
      sample_data: Boolean(sample),
      note: noteOf(item, dossier),
      ports: portsOf(item),
      description: descriptionsOf(item),
      overlaps: overlaps.get(value)?.join('; '),
      hash_of: certificates.has(value) ? 'certificate' : undefined,
      page_title: page?.title,
      page_url: page?.url,
      page_read: page && (page.isWhole ? 'in full' : 'in part'),
      verdict: item.verdict?.kind,
      verdict_at: isoTimeIfAny(item.verdict?.at),
      verdict_by: item.verdict?.name,
      verdict_on: item.verdict?.value,
      verdict_note: verdictNoteOf(item, dossier),
      coverage: item.status === 'unlisted' ? dossier.coverage : undefined,
      case: dossier.case && dossier.title,
      added_at: isoTimeIfAny(item.inCase?.addedAt),
      found_in: placesOf(item),
      when_added: item.inCase?.listedThen,
      changes: countAllChanges(item.answers) || undefined,
      answers: linesOfItem(item)
        .map((line) => describeInFull(line, item))
        .join('. '),
    };
    return { ...cells, ...answered };
  });
  const fields = [...CSV_COLUMNS];
  return csvOf(
    fields,
    rows.map((cells) => fields.map((column) => cells[column])),
  );
}

function rowOfVerdict(listing: Listing) {
  const { value, kind, name, at, note } = verdictOfListing(listing);
  return [value, listing.indicator.type, kind, name, isoTimeIfAny(at), note];
}

/** In columns that an import reads back. */
export async function listToCsv(list: List): Promise<string> {
  const listings = await listingsIn(list);
  if (isVerdictList(list)) return csvOf(VERDICT_COLUMNS, listings.map(rowOfVerdict));
  const rows = listings.map(({ indicator: { type, value }, port, malware, actor, note, publication }) => {
    const host = type === 'ipv6' ? `[${value}]` : value;
    return [port ? `${host}:${port}` : value, type, malware, actor?.name, note, publication?.url];
  });
  return csvOf(['value', 'type', 'malware', 'actor', 'note', 'reference'], rows);
}
