// Spoor's own CSV and JSON exports. Those of a lookup or a page also have rows for what was not listed.

import Papa from 'papaparse';
import { fail } from '../../../base/failure';
import { isObject } from '../../../base/json';
import { isWebAddress } from '../../../base/uri';
import { joinParts } from '../../../base/wording';
import {
  CSV_COLUMNS,
  JSON_FORMAT,
  STIX_CERTIFICATE,
  VERDICT_COLUMNS,
  VERDICTS_FORMAT,
  whereItOpens,
} from '../../../formats/own-files';
import { tidyName, VERDICT_KINDS, whoSaidInFile, whoSaidWhat } from '../../../formats/verdict';
import { type Context, type Row, type Sheet, stated } from '../cells';
import { withRest } from './tree';

type CsvRow = Partial<Record<(typeof CSV_COLUMNS)[number], string>>;

/** The columns that every release has written. */
const HEADER = CSV_COLUMNS.slice(0, CSV_COLUMNS.indexOf('sample_data') + 1).join(',');

/** A list's own export, in which every row is a listing. */
const LIST_HEADER = 'value,type,malware,actor,note,reference\n';

/** A subscription remembers its ticks by these titles, so they never change. `showLabel` words the first for a preview. */
const [KNOWN, OTHERS] = [stated('Known'), stated('Other values')];

/** So that suspicious values can be ticked without the benign ones. */
const JUDGED = new Map([
  ['suspicious', stated('Marked suspicious')],
  ['benign', stated('Marked benign')],
]);

function makeRow(text: string, status: unknown, verdict: unknown, context: Context): Row {
  if (status === 'known' || verdict === 'malicious') return { cells: [{ label: KNOWN, text }], context };
  return { cells: [{ label: JUDGED.get(String(verdict)) ?? OTHERS, text, aside: 'not-known' }], context };
}

/** A malicious value may have no listing, and then this is all that says why it is on the list. */
function verdictText(kind: unknown, note: unknown, author: unknown) {
  const known = VERDICT_KINDS.find((each) => each === kind);
  const said =
    known && whoSaidWhat({ kind: known, name: typeof author === 'string' ? tidyName(author) : '' }, whoSaidInFile);
  return said && note && typeof note === 'string' ? `${said}: ${note}` : said;
}

/** Nothing if the text is not ours, or is damaged, which leaves it to be read as any table. */
export function sheetOfOwnCsv(text: string): Sheet | undefined {
  const isList = text.trimStart().startsWith(LIST_HEADER);
  if (![LIST_HEADER, HEADER, VERDICT_COLUMNS.join()].some((header) => text.trimStart().startsWith(header))) return;
  const { data, errors } = Papa.parse<CsvRow>(text.trimStart(), { header: true, delimiter: ',', skipEmptyLines: true });
  if (errors.some(({ type }) => type === 'Quotes')) return;
  const rows = data.map(
    ({ value = '', type, status, malware, actor, reference, context, description, note, hash_of, ...more }) =>
      makeRow(value, isList ? 'known' : status, more.verdict, {
        note:
          (isList
            ? note
            : joinParts(verdictText(more.verdict, more.verdict_note, more.verdict_by), context || description)) ||
          undefined,
        malware: malware || undefined,
        actor: actor ? { name: actor } : undefined,
        publication: isWebAddress(reference)
          ? { url: reference, publisher: URL.parse(reference)?.hostname }
          : undefined,
        label: hash_of === 'certificate' ? STIX_CERTIFICATE : type,
      }),
  );
  return { format: 'CSV', rows: withRest(rows, data) };
}

/** A backup or a case file, read as a list, would list the benign values in it. */
export function refuseOwnFile(format: unknown) {
  const advice = format !== JSON_FORMAT && format !== VERDICTS_FORMAT && whereItOpens(format);
  if (advice) fail('bad-input', advice);
}

export function sheetOfOwnJson(json: Record<string, unknown>): Sheet {
  const rows = [json.indicators]
    .flat()
    .filter(isObject)
    .map(({ value, status, hashOf, verdict }) => {
      const { kind, note, author } = isObject(verdict) ? verdict : {};
      const label = hashOf === 'certificate' ? STIX_CERTIFICATE : undefined;
      return makeRow(String(value), status, kind, { label, note: verdictText(kind, note, author) });
    });
  return { format: 'Spoor export', rows: withRest(rows, json) };
}
