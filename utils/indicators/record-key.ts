// The key under which all spellings of a value have one record. It is part of the stored format.

import { canonical } from './canonical';
import { parseCidr } from './cidr';
import { meantValue } from './site-urls';

const URL_PARTS = /^\w+:\/\/(?:[^/?#]*@)?([^/?#]*?)(?::80|:443)?(?=[/?#]|$)\/?([^?#]*?)\/?(?:\?([^#]*))?(?:#.*)?$/;

/** A URL without its scheme, user, default port, final slash and fragment. */
export function urlParts(href: string) {
  const [, authority, path = '', query = ''] = URL_PARTS.exec(href) ?? [];
  return { base: `${authority}/${path}`, path, query };
}

/** `192.0.2.0/24` alone is the key of the URL `http://192.0.2.0/24`. */
export const rangeKey = (cidr: string) => `#${cidr}`;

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

/** A URL with no path and no query is listed under its host, whatever its scheme, port or fragment. */
export function hostStoodFor(value: string): string | undefined {
  const { path, query } = urlParts(value);
  return value.includes('://') && !path && !query ? canonical(value)?.host?.value : undefined;
}
