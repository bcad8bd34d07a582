// The formats that block. Each holds the ticked values as they are, and the hosts of their URLs only on request.

import { fail } from '../base/failure';
import { isoDay } from '../base/time';
import { type IndicatorType, isAddress, isRange } from '../indicators/indicator';
import { hasNoPath } from '../indicators/record-key';
import { tlpLabel } from '../platform/settings/schema';
import { csvOf } from './csv';
import { type Dossier, titleOf } from './dossier';
import type { Format } from './formats';
import { asRequested, hostAndPath, type Sought } from './queries/terms';
import { type Exclusion, refuseIfEmpty, sorterBy, typeName } from './sought';

function blocklist(
  label: string,
  extension: string,
  byKind: Exclusion,
  write: (values: Sought[], dossier: Dossier) => string,
  remarkOn?: (values: Sought[]) => string,
): Format {
  // What is benign or common is never blocked.
  const exclusion: Exclusion = (value, item) =>
    (item?.status === 'muted' && !item.isMutedOnlyByHost && 'benign or common value') || byKind(value);
  const sortOut = sorterBy(exclusion);
  return {
    label,
    extension,
    leavesOut: (contents) => sortOut(contents).leftOut,
    remark: (contents) => remarkOn?.(sortOut(contents).kept) ?? '',
    hostsToAdd: (contents) => sortOut(contents).hosts,
    write(dossier) {
      const { kept, hosts, leftOut } = sortOut(dossier);
      const values = dossier.blocksUrlHosts ? [...kept, ...hosts] : kept;
      refuseIfEmpty(label, values, leftOut);
      return write(values, dossier);
    },
  };
}

const lines = (texts: string[]) => `${[...new Set(texts)].join('\n')}\n`;
const asLines = (values: Sought[]) => lines(values.map(({ value }) => value));

const unlessDomain: Exclusion = ({ type }) => type !== 'domain' && 'value other than a domain';

/** To a firewall, a URL is the start of all that it blocks, and these signs are wildcards. */
const unlessNarrowUrl: Exclusion = ({ value }) =>
  (!/^https?:/.test(value) && 'value with another scheme') ||
  (hasNoPath(asRequested(value)) && 'value for a whole site') ||
  (/[*^]/.test(value) && 'value with a wildcard');

const DEFENDER_TYPES: Partial<Record<IndicatorType, string>> = {
  domain: 'DomainName',
  ipv4: 'IpAddress',
  ipv6: 'IpAddress',
  url: 'Url',
  md5: 'FileMd5',
  sha1: 'FileSha1',
  sha256: 'FileSha256',
};

const unlessForDefender: Exclusion = (value) =>
  DEFENDER_TYPES[value.type] && !value.isCertificate ? value.type === 'url' && unlessNarrowUrl(value) : typeName(value);

const DEFENDER_COLUMNS =
  'IndicatorType IndicatorValue ExpirationTime Action Severity Title Description RecommendedActions RbacGroups Category MitreTechniques GenerateAlert'.split(
    ' ',
  );

const MOST_IN_DEFENDER_IMPORT = 500;
const LONGEST_TITLE = 100;

function toDefenderIndicators(values: Sought[], dossier: Dossier) {
  if (values.length > MOST_IN_DEFENDER_IMPORT)
    fail(
      'too-large',
      'This import',
      MOST_IN_DEFENDER_IMPORT,
      'values, which Defender sets. Export them a type or a span at a time',
    );
  const title = [...titleOf(dossier).replace(/\s+/g, ' ')].slice(0, LONGEST_TITLE).join('');
  const description = `Exported from Spoor on ${isoDay(dossier.at)}. ${tlpLabel(dossier.tlp)}`;
  const rows = values.map(({ type, value }) => ({
    IndicatorType: DEFENDER_TYPES[type],
    IndicatorValue: type === 'url' ? asRequested(value) : value,
    Action: 'Block',
    Severity: 'Medium',
    Title: title,
    Description: description,
    GenerateAlert: 'True',
  }));
  return csvOf(
    DEFENDER_COLUMNS,
    rows.map((row: Record<string, string | undefined>) => DEFENDER_COLUMNS.map((column) => row[column] ?? '')),
  );
}

export const BLOCKLISTS: Format[] = [
  blocklist('Defender indicators', 'defender.csv', unlessForDefender, toDefenderIndicators, ({ length }) =>
    length > MOST_IN_DEFENDER_IMPORT ? `Defender takes at most ${MOST_IN_DEFENDER_IMPORT} values at a time.` : '',
  ),
  blocklist('Domain list', 'domains.txt', unlessDomain, asLines),
  blocklist(
    'Address list',
    'addresses.txt',
    (value) => !isAddress(value) && !isRange(value) && 'value other than an address or a range',
    asLines,
  ),
  blocklist(
    'URL list',
    'urls.txt',
    (value) => (value.type === 'url' ? unlessNarrowUrl(value) : 'value other than a URL'),
    (urls) => lines(urls.map(({ value }) => hostAndPath(asRequested(value)).withoutScheme)),
  ),
  blocklist('Hosts file', 'hosts.txt', unlessDomain, (names, { sample }) =>
    lines([...(sample ? ['# Sample data'] : []), ...names.map(({ value }) => `0.0.0.0 ${value}`)]),
  ),
  blocklist('Plain list', 'list.txt', () => false, asLines),
];
