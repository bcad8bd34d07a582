import { canonicalHost } from '../../indicators/canonical';
import { type Indicator, isRange } from '../../indicators/indicator';
import { compilePatterns } from '../../indicators/patterns';
import { carriedBy, isPrivateAddress } from '../../indicators/private-addresses';
import type { Settings } from './schema';

const INTERNAL = /^[^.]+$|\.(?:localhost|local|localdomain|internal|intranet|corp|lan|home|arpa)$/;

export const isInternalName = (name: string) => INTERNAL.test(name);

/** Here a domain always covers its subdomains, since sending too little is the safe mistake. */
export const coveringEntry = (neverSend: string[]) =>
  compilePatterns(neverSend.flatMap((entry) => [entry, `*.${entry}`]));

/** Gives a function that says why a host may not leave the browser, or nothing if it may. */
export function withholder({ neverSend }: Pick<Settings, 'neverSend'>): (host: Indicator) => string | undefined {
  const covering = coveringEntry(neverSend);
  return (host) => {
    if (isRange(host)) return 'This is a range, so it is never sent.';
    if (isPrivateAddress(host)) return 'This is a private address, so it is never sent.';
    if (host.type === 'domain' && (isInternalName(host.value) || !canonicalHost(host.value))) {
      return 'This is an internal name, so it is never sent.';
    }
    const entry = covering(host) ?? covering(carriedBy(host));
    return entry && `${entry.replace('*.', '')} is on your never-send list, so this is never sent.`;
  };
}
