import { canonicalHost } from '../../indicators/canonical';
import { ownerOf } from '../../indicators/links';
import { spellName } from '../../indicators/spell-name';

/** One string for all the hosts and mailboxes of one owner. An internal name is its own. */
export function ownerOfName(hostOrMailbox: string): string {
  const name = hostOrMailbox.slice(hostOrMailbox.lastIndexOf('@') + 1).replace(/\.$/, '');
  const host = canonicalHost(name);
  return host ? ownerOf(host) : (spellName(name) ?? name);
}

/** The IP addresses in a piece of a header, in canonical form. */
export const addressesIn = (text: string) =>
  text
    .split(/[^\w.:-]+/)
    .map((word) => word.replace(/^IPv6:/i, '').replace(/^(?:::ffff:)?([\d.]{7,15})(?::\d+)?$/i, '$1'))
    .flatMap((word) => canonicalHost(word) ?? [])
    .filter(({ type }) => type !== 'domain');
