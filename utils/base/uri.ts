const PARTS = /^([^:]+:\/\/)([^/?#]*@)?(\[[\da-f:]+\])?([^#]*)(?:#(.*))?$/s;

/** A `%` that starts no escape, or a character that RFC 3986 allows in no path, query or fragment. */
const NOT_ALLOWED = /%(?![\dA-Fa-f]{2})|[^\w\-.~!$&'()*+,;=:@/?%]/g;

const escaped = (part: string) => part.replace(NOT_ALLOWED, encodeURIComponent);

/** A URL that has a host, as RFC 3986 spells it. A browser leaves `|`, `{}`, `[]`, a bare `%` and a second `#` alone. */
export function toUri(url: string): string {
  const [, scheme = '', user = '', ipv6 = '', rest = '', fragment] = PARTS.exec(new URL(url).href) ?? [];
  return scheme + escaped(user) + ipv6 + escaped(rest) + (fragment === undefined ? '' : `#${escaped(fragment)}`);
}

export const isWebAddress = (url: string | undefined): url is string => /^https?:\/\//i.test(url ?? '');

/** The source of a pattern, which the browser's request rules use too. */
export const LOOPBACK_HOST = String.raw`localhost|127(?:\.\d+){3}|\[::1\]`;

const LOOPBACK = new RegExp(`^(?:${LOOPBACK_HOST})$`);

/** HTTPS, or plain HTTP that never leaves this computer. */
export const isSecure = ({ protocol, hostname }: URL) =>
  protocol === 'https:' || (protocol === 'http:' && LOOPBACK.test(hostname));

/** Drops the user name and the password, since an exported file is passed on to others. */
export const withoutCredentials = (address: string) => address.replace(/^([a-z][\w+.-]*:\/\/)[^/?#]*@/i, '$1');

/** The path, query and fragment. An address with a login is given whole. */
export const afterOrigin = (address: string) => address.replace(/^\w+:\/\/[^/?#@]*(?![^/?#])/, '');
