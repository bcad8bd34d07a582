import Papa from 'papaparse';
import { entryOf } from '../base/maps';
import { isoTime } from '../base/time';
import { CSV_COLUMNS } from '../formats/own-files';
import { listedThenOf, placesOf } from './case-entry';
import { certificateHashes } from './certificates';
import { actorsOf, type Dossier, descriptionsOf, malwareOf, noteOf, portsOf, publicationsOf } from './dossier';
import { describeTrait, holdersOf, namesOf } from './overlaps';
import { registrationCells } from './registration';
import { verdictNoteOf } from './verdict';

/** What a spreadsheet would run, also after leading spaces and in full-width form. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

export const csvOf = (fields: string[], data: unknown[][]) =>
  `${Papa.unparse({ fields, data }, { escapeFormulae: FORMULA })}\r\n`;

const when = (time?: number) => time && isoTime(time);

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
  const rows = items.map((item) => {
    const { value, type } = item.indicator;
    const { url, date } = item.listings.find(({ publication }) => publication)?.publication ?? {};
    const cells: Record<(typeof CSV_COLUMNS)[number], unknown> = {
      value,
      type,
      status: item.status,
      malware: malwareOf(item),
      actor: actorsOf(item),
      report: publicationsOf(item),
      reference: url,
      published: when(date),
      context: item.context,
      first_seen: when(item.first),
      last_seen: when(item.last),
      sample_data: Boolean(sample),
      lookup: item.lookup?.outcome,
      fetched_at: when(item.lookup?.fetchedAt),
      failure: item.lookup?.failure,
      note: noteOf(item, dossier),
      ports: portsOf(item),
      description: descriptionsOf(item),
      overlaps: overlaps.get(value)?.join('; '),
      hash_of: certificates.has(value) ? 'certificate' : undefined,
      page_title: page?.title,
      page_url: page?.url,
      page_read: page && (page.isWhole ? 'in full' : 'in part'),
      unread_fields: item.lookup?.unreadFields,
      ...registrationCells(item.registration),
      verdict: item.verdict?.kind,
      verdict_at: when(item.verdict?.at),
      verdict_on: item.verdict?.value,
      verdict_note: verdictNoteOf(item, dossier),
      coverage: item.status === 'unlisted' ? dossier.coverage : undefined,
      case: dossier.case && dossier.title,
      added_at: when(item.inCase?.addedAt),
      found_in: placesOf(item),
      when_added: listedThenOf(item),
    };
    return CSV_COLUMNS.map((column) => cells[column]);
  });
  return csvOf([...CSV_COLUMNS], rows);
}
