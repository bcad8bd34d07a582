// Canonical forms. The platform's URL parser does the spelling, and the public suffix list says what a domain is.
import { parse } from 'tldts';
import { HASH_BY_LENGTH, type Indicator, isHash, isRange, QUAD } from './indicator';
import { LONGEST_NAME } from './name-edges';
import { spellName } from './text';
import { SCHEMES } from './url-edges';

/** These are not in the public suffix list, yet they name hosts. */
const RESERVED_SUFFIX = /\.(?:example|test|invalid|onion)$/;
const LABELS = /^(?:[a-z\d_-]{1,63}\.)+[a-z][a-z\d-]{1,62}$/;
/** One that is padded or over 255. An address with none is already canonical. */
const ODD_OCTET = /\b0\d|25[6-9]|2[6-9]\d|[3-9]\d\d/;
/** Such an address is already canonical if it leaves out two groups or more, which spares the slow URL parser. */
const SHORT_IPV6 = /^(?:[1-9a-f][\da-f]{0,3}:)+(?::[1-9a-f][\da-f]{0,3})+$/;
const HAS_SCHEME = new RegExp(`^(?:${SCHEMES})://`, 'i');
const HOSTS_ONLY = { extractHostname: false, validateHostname: false, detectIp: false };

/** The name one label below its public or private suffix, or null if `name` is such a suffix. */
export const registrableDomain = (name: string) => parse(name, { ...HOSTS_ONLY, allowPrivateDomains: true }).domain;

const isWellFormed = (name: string) => name.length <= LONGEST_NAME && LABELS.test(name);

/** Most names are written as they would be spelled. Punycode may be invalid, which only the URL parser can tell. */
const isSpelledName = (text: string) => isWellFormed(text) && !text.includes('xn--');

function publicDomain(value: string): Indicator | undefined {
  const { isIcann, domain } = parse(value, HOSTS_ONLY);
  if ((isIcann && domain) || RESERVED_SUFFIX.test(value)) return { type: 'domain', value };
}

function canonicalDomain(text: string): Indicator | undefined {
  if (isSpelledName(text)) return publicDomain(text);
  const value = spellName(text);
  return value && isWellFormed(value) ? publicDomain(value) : undefined;
}

export function canonicalHost(text: string): Indicator | undefined {
  if (QUAD.test(text)) {
    if (!ODD_OCTET.test(text)) return { type: 'ipv4', value: text };
    // Logs pad octets with zeros, which the URL parser would read as octal.
    const octets = text.split('.').map(Number);
    return octets.every((octet) => octet < 256) ? { type: 'ipv4', value: octets.join('.') } : undefined;
  }
  if (!text.includes(':')) return canonicalDomain(text);
  if (SHORT_IPV6.test(text) && text.split(':').length <= 7) return { type: 'ipv6', value: text };
  const address = /^\[?([\da-f:.]+)\]?$/i.exec(text)?.[1];
  const value = address && URL.parse(`http://[${address}]`)?.hostname.slice(1, -1);
  return value ? { type: 'ipv6', value } : undefined;
}

export interface Canonical {
  indicator: Indicator;
  /** The host of a URL or an e-mail address. */
  host?: Indicator;
}

/** If its host is a spelled name, the slow URL parser would leave this as it is. It has no `/.`, as `/../` would. */
const PLAIN_URL = /^(?!.*\/\.)https?:\/\/([^/]+)\/[\w./-]*(?:\?[\w.=&-]*)?$/;

function canonicalUrl(text: string): Canonical | undefined {
  const name = PLAIN_URL.exec(text)?.[1];
  if (name && isSpelledName(name)) {
    const host = publicDomain(name);
    return host && { indicator: { type: 'url', value: text }, host };
  }
  const url = URL.parse(text);
  const hostname = url?.hostname ?? '';
  const host = canonicalHost(hostname);
  if (!url || !host) return;
  // The parser keeps a final dot, and leaves the host of a scheme such as `tcp` as it was written.
  if (host.type === 'domain' && hostname !== host.value) url.hostname = host.value;
  return { indicator: { type: 'url', value: url.href }, host };
}

function canonicalEmail(text: string): Canonical | undefined {
  const [, mailbox, name] = /^([^\s@:<>(),;"]{1,64})@([^@]+)$/.exec(text) ?? [];
  const host = name && canonicalDomain(name);
  if (mailbox && host) return { indicator: { type: 'email', value: `${mailbox.toLowerCase()}@${host.value}` }, host };
}

/** Reads the whole of a refanged `text` as one indicator. */
export function canonical(text: string): Canonical | undefined {
  if (isSpelledName(text)) {
    const indicator = publicDomain(text);
    return indicator && { indicator };
  }
  const hash = HASH_BY_LENGTH[text.length];
  if (hash && /^[\da-f]+$/i.test(text)) return { indicator: { type: hash, value: text.toLowerCase() } };
  if (HAS_SCHEME.test(text)) return canonicalUrl(text);
  const hasPathOrQuery = /^[^/?@]+[/?]/.test(text);
  if (hasPathOrQuery) return /^[^/?]*(?:\.|\])/.test(text) ? canonicalUrl(`http://${text}`) : undefined;
  if (text.includes('@')) return canonicalEmail(text);
  const indicator = canonicalHost(text);
  return indicator && { indicator };
}

/** An indicator together with its host, if it is a URL or an e-mail address. */
export const withHost = (indicator: Indicator): Canonical =>
  (isExactSubject(indicator) && canonical(indicator.value)) || { indicator };

/** What every provider may be asked about for a value: its host, or else the value itself. */
export const subjectOf = ({ host, indicator }: Canonical): Indicator => host ?? indicator;

/** All that is asked about for a value. Some providers also know a URL or a mailbox itself. */
export const subjectsOfValue = ({ host, indicator }: Canonical) => (host ? [indicator, host] : [indicator]);

export const isExactSubject = ({ type }: Indicator) => type === 'url' || type === 'email';

/** A hash or a range has none. */
export const hostOf = (indicator: Indicator) =>
  isHash(indicator) || isRange(indicator) ? undefined : subjectOf(withHost(indicator));
