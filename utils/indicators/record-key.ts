// The key under which all spellings of a value have one record. It is part of the stored format.

import { canonical } from './canonical';
import { blockOf, type Family, parseCidr, rangesAround } from './cidr';
import { type Indicator, isAddress, isRange } from './indicator';

const SITE_URL = /^https?:\/\/(?:([^/:@]+)|\[([^/]+)\])\/$/;

export const isSiteUrl = (value: string) => SITE_URL.test(value);

/** Unlike `isSiteUrl`, this allows any scheme, user or port. */
export const hasNoPath = (url: string) => /^\w+:\/\/[^/]+\/$/.test(url);

/** The value whose verdict and note this one has: the host of a site's URL, and otherwise itself. */
export function meantValue(value: string): string {
  const [, name, address] = SITE_URL.exec(value) ?? [];
  return name ?? address ?? value;
}

/** Whether it is a site's URL whose host is among `values`. It says no more than that host, so it is not counted too. */
export const repeatsHost = (value: string, values: Set<string>) => isSiteUrl(value) && values.has(meantValue(value));

export function withoutRepeats(values: string[]): string[] {
  const distinct = new Set(values);
  return [...distinct].filter((value) => !repeatsHost(value, distinct));
}

const URL_PARTS = /^\w+:\/\/(?:[^/?#]*@)?([^/?#]*?)(?::80|:443)?(?=[/?#]|$)\/?([^?#]*?)\/?(?:\?([^#]*))?(?:#.*)?$/;

/** A URL without its scheme, user, default port, final slash and fragment. */
export function urlParts(href: string) {
  const [, authority, path = '', query = ''] = URL_PARTS.exec(href) ?? [];
  return { base: `${authority}/${path}`, path, query };
}

/** `192.0.2.0/24` alone is the key of the URL `http://192.0.2.0/24`. */
export const rangeKey = (cidr: string) => `#${cidr}`;

/** The keys of the wider ranges, of these prefix lengths, that hold an address or a range. */
export function rangeKeysAround(indicator: Indicator, prefixes: Record<Family, number[]>): string[] {
  if (!isAddress(indicator) && !isRange(indicator)) return [];
  const block = blockOf(indicator.value);
  return rangesAround(block, prefixes[block.family]).map(rangeKey);
}

/** `given` is a value in canonical form, or a pattern such as `*.name`. A site's URL has its host's key. */
export function recordKey(given: string): string {
  const value = meantValue(given);
  if (value.includes('://')) {
    const { base, path, query } = urlParts(value);
    if (query) return `${base}?${query}`;
    return path ? base : value;
  }
  const range = value.includes('/') && parseCidr(value);
  return range ? rangeKey(range.value) : value;
}

/** A record may have been made for another spelling of a URL, whose user, password or fragment must not spread. */
export function plainSpelling(value: string): string {
  if (!value.includes('://')) return value;
  const plain = value.replace(/^(\w+:\/\/)[^/?#]*@/, '$1').replace(/#.*/, '');
  return recordKey(plain) === recordKey(value) ? plain : value;
}

/** A URL with no path and no query is listed under its host, whatever its scheme, port or fragment. */
export function hostStoodFor(value: string): string | undefined {
  const { path, query } = urlParts(value);
  return value.includes('://') && !path && !query ? canonical(value)?.host?.value : undefined;
}
