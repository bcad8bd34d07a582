// What can be Benign or on the never-send list: a name, `*.name`, a CIDR range, or any other indicator.
import ipaddr from 'ipaddr.js';
import { type Canonical, canonical } from './canonical';
import { canonicalOrRange } from './cidr';
import { type Indicator, isAddress, isRange } from './indicator';
import { parseListed } from './listed';
import { rangeFinder } from './ranges';
import { isSiteUrl } from './record-key';
import { refang } from './refang';
import { spellName } from './text';

const namesOnlyHost = (url: string) => /^\w+:\/\/[^/?#]+\/?$/.test(url);

/** Reads an entry as people type it. A URL that passes `meansHost` stands for its host. */
function parseTyped(entry: string, meansHost: (url: string) => boolean): string | undefined {
  const text = refang(entry).text.trim();
  if (ipaddr.isValidCIDR(text) && /^(?:(?:\d+\.){3}\d+|.*:.*)\/\d+$/.test(text)) return text.toLowerCase();
  const [, wildcard = '', rest = ''] = /^(\*?\.)?(.*?)\.?$/.exec(text) ?? [];
  const listed = parseListed(rest);
  const meant = listed?.host && meansHost(listed.indicator.value) ? listed.host : listed?.indicator;
  const name = meant?.value ?? /^(?:[\w-]+\.)*[a-z][\w-]*$/.exec(spellName(rest) ?? '')?.[0];
  if (!wildcard) return name;
  return name && (!meant || meant.type === 'domain') ? `*.${name}` : undefined;
}

/**
 * The stored spelling of a value that can be Benign, or nothing if it is not one. Internal names count. A value in
 * canonical form is not tidied, since the final dot of `https://example.com/a.` is then a part of it.
 */
export function parsePattern(entry: string): string | undefined {
  const isCanonical = canonical(entry)?.indicator.value === entry;
  return isCanonical && !isSiteUrl(entry) ? entry : parseTyped(entry, isSiteUrl);
}

/** An indicator, or else a stored pattern or internal name, which counts as a domain. */
export function readEntry(value: string): Canonical | undefined {
  const parsed = withoutWildcard(value) !== value ? undefined : canonicalOrRange(value);
  return parsed ?? (parsePattern(value) === value ? { indicator: { type: 'domain', value } } : undefined);
}

/** As `parsePattern`, for the never-send list. Only hosts are ever sent, so a URL's path or a mailbox would protect nothing. */
export function parseHostPattern(entry: string): string | undefined {
  const pattern = parseTyped(entry, namesOnlyHost);
  return pattern && !/@|:\/\//.test(pattern) ? pattern : undefined;
}

/** A mailbox may start with `*.` too. */
export const withoutWildcard = (entry: string) => entry.replace(/^\*\.(?!.*@)/, '');

/** `a.b.c`, `b.c`, `c`. */
export function nameAndParents(name: string): string[] {
  const names = [name];
  for (let dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) names.push(name.slice(dot + 1));
  return names;
}

/** Gives a function that returns the entry covering an indicator, if any does. */
export function compilePatterns(patterns: string[]): (indicator: Indicator) => string | undefined {
  const entries = new Set(patterns);
  const narrowestRange = rangeFinder(patterns);
  return (indicator) => {
    if (entries.has(indicator.value)) return indicator.value;
    if (indicator.type === 'domain') {
      return nameAndParents(indicator.value)
        .map((name) => `*.${name}`)
        .find((entry) => entries.has(entry));
    }
    if (isRange(indicator)) return narrowestRange(...ipaddr.parseCIDR(indicator.value));
    if (!isAddress(indicator)) return;
    const address = ipaddr.process(indicator.value);
    if (entries.has(address.toString())) return address.toString();
    return narrowestRange(address);
  };
}
