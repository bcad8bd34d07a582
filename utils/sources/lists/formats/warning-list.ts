// MISP's warning lists, which name what is harmless. docs/matching.md says what each kind means.

import * as z from 'zod/mini';
import { fail } from '../../../base/failure';
import { MISP_STRING } from '../../../formats/own-files';
import { type Indicator, isAddress, isRange } from '../../../indicators/indicator';
import { parseListed } from '../../../indicators/listed';
import { type Row, type Sheet, stated, UNMATCHED_TYPE } from '../cells';
import { withRest } from './tree';

const warningList = z.object({
  name: z.string(),
  type: z.optional(z.enum(['string', 'hostname', 'cidr', 'substring', 'regex'])),
  matching_attributes: z.optional(z.array(z.string())),
  /** The entries, or each entry with its comment. */
  list: z.union([z.array(z.string()), z.record(z.string(), z.string())]),
});

type WarningList = z.infer<typeof warningList>;

const ENTRIES = stated('Entries');
const OTHER_KINDS = stated('Entries of another kind');
const WITH_SUBDOMAINS = /^\*?\./;
const ADDRESS_ATTRIBUTE = /\bip\b|^ALL$/;

/** `3::` is an address, but in a list that is for hashes it is the ssdeep of an empty file. */
function fitsList(indicator: Indicator, { type, matching_attributes: attributes = [] }: WarningList) {
  if (type === 'cidr') return isAddress(indicator) || isRange(indicator);
  if (isAddress(indicator)) return !attributes.length || attributes.some((name) => ADDRESS_ATTRIBUTE.test(name));
  return !isRange(indicator);
}

function* readEntries(file: WarningList, entries: [entry: string, comment?: string][]): Generator<Row> {
  const { type = 'string' } = file;
  const zones = new Set(
    entries.flatMap(([entry]) => (WITH_SUBDOMAINS.test(entry) ? (parseListed(entry)?.indicator.value ?? []) : [])),
  );
  for (const [entry, comment] of entries) {
    // An entry is a value as a whole, or none: `*-admin.cloud.example` must not be read as `cloud.example`.
    const indicator = parseListed(entry)?.indicator;
    if (indicator && fitsList(indicator, file)) {
      const label = type === 'string' && !zones.has(indicator.value) ? MISP_STRING : undefined;
      yield { cells: [{ label: ENTRIES, text: entry }], context: { label, note: comment || undefined } };
    } else if (indicator) {
      yield { cells: [{ label: OTHER_KINDS, text: entry, aside: 'other-kind' }] };
    } else {
      yield { cells: [], skipAs: UNMATCHED_TYPE, example: entry };
    }
  }
}

/** Nothing if the JSON is no warning list. */
export function sheetOfWarningList(json: unknown): Sheet | undefined {
  const { data: file } = warningList.safeParse(json);
  // Any tool's JSON may have a name and a list.
  if (!file || !(file.type || file.matching_attributes)) return;
  const { name, type, list } = file;
  if (type === 'regex' || type === 'substring') fail('warning-list-kind', type);
  const entries = Array.isArray(list) ? list.map((entry): [string] => [entry]) : Object.entries(list);
  const comments = entries.flatMap(([, comment]) => comment ?? []);
  return {
    format: 'MISP warning list',
    rows: withRest(readEntries(file, entries), { ...(json as object), list: comments }),
    size: entries.length,
    isHarmless: true,
    title: name.trim() || undefined,
  };
}
