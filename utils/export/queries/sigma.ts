// A Sigma rule has one log source, so values of several types make several rules in one YAML file.
import { v5 } from 'uuid';
import { isoDay } from '../../base/time';
import type { Tlp } from '../../platform/settings/schema';
import { byTable, isFileHash, pathsByHost, quoted, type Term, urlSpellings, withMoreQuery } from './terms';

/** In characters. Sigma allows 256 for it and the category. */
const LONGEST_TITLE = 100;

/** Sigma's own escapes. YAML's go on top of them. */
const literal = (value: string) => value.replace(/[\\*?]/g, '\\$&');

/** The categories of Sysmon's events. pySigma's pipelines map their fields only if the rule names the product. */
const WINDOWS = /^(?:process_|file_|image_load|driver_load|network_connection|dns_query|create_stream_hash)/;

/** Fields that all have to match, each with its modifier and its values. */
type Selection = Record<string, string[]>;

const urlSelections = (field: string, urls: string[], beside: Selection = {}): Selection[] => [
  { ...beside, [field]: urls },
  { ...beside, [`${field}|startswith`]: urls.map(withMoreQuery) },
];

/** Some proxies log the whole URL as `c-uri`, and others only its path, beside the host. */
const byHostAndPath = (urls: string[]) =>
  pathsByHost(urls).flatMap(([host, paths]) => urlSelections('c-uri', paths, { 'cs-host': [host] }));

/** Each way to match the field. */
function buildSelections(field: string, term: Term): Selection[] {
  const { type, range, values } = term;
  if (range) return [{ [`${field}|cidr`]: values }];
  if (type === 'domain') return [{ [field]: values }, { [`${field}|endswith`]: values.map((name) => `.${name}`) }];
  if (type === 'url')
    return [...urlSelections(field, urlSpellings(values)), ...(field === 'c-uri' ? byHostAndPath(values) : [])];
  if (type === 'ip' || type === 'email') return [{ [field]: values }];
  // Sysmon has all of a file's hashes in one field, each after its algorithm.
  const prefix = isFileHash(term) && field === 'Hashes' ? `${type.toUpperCase()}=` : '';
  return [{ [`${field}|contains`]: values.map((hash) => prefix + hash) }];
}

const writeSelection = (selection: Selection) =>
  Object.entries(selection).flatMap(([key, values], at) => [
    `    ${at ? ' ' : '-'} ${key}:`,
    ...values.map((value) => `        - ${quoted(literal(value))}`),
  ]);

export function toSigma(terms: Term[], { title, at, tlp }: { title: string; at: number; tlp: Tlp }): string {
  const name = [...title.toWellFormed().replace(/[\p{C}\s]+/gu, ' ')].slice(0, LONGEST_TITLE).join('');
  const rules = byTable(terms).map(([category, searches]) => {
    const selection = searches.flatMap(({ field, term }) => buildSelections(field, term)).flatMap(writeSelection);
    return [
      `title: ${quoted(`${name} (${category})`)}`,
      `id: ${v5([category, ...selection].join('\n'), v5.URL)}`,
      'status: experimental',
      `date: ${quoted(isoDay(at))}`,
      'tags:',
      `  - tlp.${tlp.replace('+', '-')}`,
      'logsource:',
      `  category: ${quoted(category)}`,
      ...(WINDOWS.test(category) ? ['  product: windows'] : []),
      'detection:',
      '  selection:',
      ...selection,
      '  condition: selection',
      'level: medium\n',
    ].join('\n');
  });
  return rules.join('---\n');
}
