// What a query asks for: which values, in which fields. Each language only spells that.

import { groupBy } from '../../base/maps';
import { blockOf, type Family } from '../../indicators/cidr';
import { type Indicator, isAddress, isRange } from '../../indicators/indicator';
import {
  DEFAULT_QUERY_FIELDS,
  type FieldType,
  type QueryFields,
  type QueryLanguage,
} from '../../platform/settings/query-fields';

export interface Sought extends Indicator {
  /** It is a certificate's hash, and not a file's. */
  isCertificate?: boolean;
}

/** Values of one type, and the fields to look for them in. */
export interface Term {
  type: FieldType;
  /** Ranges are terms of their own, since most languages have another operator for them. */
  range?: Family;
  values: string[];
  fields: string[];
}

function fieldTypeOf(value: Sought): FieldType {
  if (value.isCertificate) return 'certificate';
  return isAddress(value) || isRange(value) ? 'ip' : (value.type as FieldType);
}

const rangeFamily = (value: Indicator) => (isRange(value) ? blockOf(value.value).family : undefined);

/** No log has a URL's fragment, or the user's name before its host. */
export const asRequested = (url: string) => url.replace(/^(\w+:\/\/)[^/]*@/, '$1').replace(/#.*/, '');

/** A report often leaves out a URL's scheme or has the wrong one, and many firewalls log none. */
export const urlSpellings = (urls: string[]) => [
  ...new Set(
    urls.flatMap((url) => {
      const { withoutScheme } = hostAndPath(url);
      return url.startsWith('http')
        ? [`http://${withoutScheme}`, `https://${withoutScheme}`, withoutScheme]
        : [url, withoutScheme];
    }),
  ),
];

export function hostAndPath(url: string) {
  const withoutScheme = url.replace(/^\w+:\/\//, '');
  const [, host = '', path = ''] = /^(\[.*?\]|[^:/?]*)[^/?]*(.*)/.exec(withoutScheme) ?? [];
  return { withoutScheme, host, path };
}

export const isFileHash = ({ type }: Term) => type === 'md5' || type.startsWith('sha');

export function fieldsFor(language: QueryLanguage, value: Sought, own: QueryFields): string[] {
  const name = `${language}.${fieldTypeOf(value)}`;
  return own[name] ?? DEFAULT_QUERY_FIELDS[name] ?? [];
}

export function termsOf(language: QueryLanguage, sought: Sought[], own: QueryFields): Term[] {
  const groups = groupBy(sought, (value) => rangeFamily(value) ?? fieldTypeOf(value));
  return [...groups.values()].map((group) => {
    const first = group[0] as Sought;
    return {
      type: fieldTypeOf(first),
      range: rangeFamily(first),
      values: [...new Set(group.map(({ type, value }) => (type === 'url' ? asRequested(value) : value)))],
      fields: fieldsFor(language, first, own),
    };
  });
}

/** By table or log source, each field in it with the term that it is searched for. */
export function byTable(terms: Term[]) {
  const searches = terms.flatMap((term) =>
    term.fields.map((name) => {
      const dot = name.indexOf('.');
      return { table: name.slice(0, dot), field: name.slice(dot + 1), term };
    }),
  );
  return [...groupBy(searches, ({ table }) => table)];
}

/** KQL, SPL and Kibana's query language all read this. None can hold a line break, which no value has. */
export const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** For logs that have a URL's path apart from its host. */
export function pathsByHost(urls: string[]): [host: string, paths: string[]][] {
  const withPaths = urls.map(hostAndPath).filter(({ path }) => path.length > 1);
  return [...groupBy(withPaths, ({ host }) => host)].map(([host, same]) => [
    host,
    [...new Set(same.map(({ path }) => path))],
  ]);
}

/** The start of the same URL with more query after it. */
export const withMoreQuery = (url: string) => url + (url.includes('?') ? '&' : '?');
