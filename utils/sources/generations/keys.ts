// The matching rules, as the keys that a listed value is filed under and the keys that a found value asks for.
import { type Canonical, registrableDomain } from '../../indicators/canonical';
import { type Indicator, isRange } from '../../indicators/indicator';
import { nameAndParents } from '../../indicators/patterns';
import { rangeKey, urlParts } from '../../indicators/record-key';

/** How a found value relates to the listed one. All but `related` make it known. */
export type Reason = 'exact' | 'query' | 'host' | 'parent' | 'range' | 'related';

export interface Probe {
  key: string;
  reason: Reason;
}

/** How many of a URL's leading query parameters may be the listed URL's own. */
const MOST_PARAMETERS = 8;

/** A URL with no path and no query stands for its host. */
export function keyOf({ indicator, host }: Canonical): string {
  if (isRange(indicator)) return rangeKey(indicator.value);
  if (indicator.type !== 'url') return indicator.value;
  const { base, path, query } = urlParts(indicator.value);
  if (query) return `${base}?${query}`;
  return path ? base : (host as Indicator).value;
}

/** A name is also filed under this if, on a harmless list, it does not cover its subdomains. */
export const nameOnlyKey = (name: string) => `=${name}`;

const hostKey = (host: Indicator) => `/${host.value}`;

/** A listed URL is also filed under its host, which makes the host and its other URLs related. */
export const relatedKeyOf = (listed: Canonical, key: string) =>
  listed.indicator.type === 'url' && listed.host && key !== listed.host.value ? hostKey(listed.host) : undefined;

/** The keys under which the value itself would be listed, closest first. */
export function ownProbes(found: Canonical): Probe[] {
  const key = keyOf(found);
  if (!found.host || key === found.host.value) return [];
  const probes: Probe[] = [{ key, reason: 'exact' }];
  if (found.indicator.type !== 'url') return probes;
  const { base, path, query } = urlParts(found.indicator.value);
  const parameters = query.split('&');
  for (let count = Math.min(parameters.length - 1, MOST_PARAMETERS); count > 0; count--) {
    probes.push({ key: `${base}?${parameters.slice(0, count).join('&')}`, reason: 'query' });
  }
  if (query && path) probes.push({ key: base, reason: 'query' });
  return probes;
}

/** The parents of a name that can stand for it: none is a public or private suffix, or above one. */
export function parentsOf(name: string): string[] {
  if (name.indexOf('.') === name.lastIndexOf('.')) return [];
  const shortest = (registrableDomain(name) ?? name).length;
  return nameAndParents(name).filter((parent) => parent !== name && parent.length >= shortest);
}

export const relatedProbe = (host: Indicator): Probe => ({ key: hostKey(host), reason: 'related' });
