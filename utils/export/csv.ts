import Papa from 'papaparse';
import { isoTime } from '../time';
import { actorsOf, type Dossier, malwareOf, reportsOf } from './dossier';

/** What a spreadsheet would run, also after leading spaces and in full-width form. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

export const csvOf = (fields: string[], data: unknown[][]) =>
  `${Papa.unparse({ fields, data }, { escapeFormulae: FORMULA })}\r\n`;

export function toCsv({ items, sample }: Dossier): string {
  const fields = [
    'value',
    'type',
    'status',
    'malware',
    'actor',
    'report',
    'reference',
    'published',
    'context',
    'first_seen',
    'last_seen',
    'sample_data',
  ];
  const rows = items.map((item) => {
    const { indicator, status, context, first, last } = item;
    const { url, date } = item.sightings.find(({ publication }) => publication)?.publication ?? {};
    const [published, firstSeen, lastSeen] = [date, first, last].map((time) => time && isoTime(time));
    return [
      indicator.value,
      indicator.type,
      status,
      malwareOf(item),
      actorsOf(item),
      reportsOf(item),
      url,
      published,
      context,
      firstSeen,
      lastSeen,
      Boolean(sample),
    ];
  });
  return csvOf(fields, rows);
}
