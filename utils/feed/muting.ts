import { registrableDomain, withHost } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { compilePatterns, isPrivateAddress } from '../settings/patterns';
import { HARMLESS_NAMES } from './harmless-names';
import { keyOf, ownProbes } from './keys';

export interface Muting {
  why: string;
  /** The allowlist entry, if the user muted it. */
  entry?: string;
  /** Whether URLs and mailboxes on the host are muted too, even when they are listed themselves. */
  isTotal: boolean;
}

const harmless = compilePatterns([...HARMLESS_NAMES.keys()]);

/** Gives a function that says why an indicator is muted, or nothing if it is not. */
export function muter(allowlist: string[]): (indicator: Indicator) => Muting | undefined {
  const allowed = compilePatterns(allowlist);
  // A URL is muted in every spelling that would match it.
  const urls = new Map(
    allowlist.filter((entry) => entry.includes('://')).map((value) => [keyOf(withHost({ type: 'url', value })), value]),
  );
  const allowedUrl = (indicator: Indicator) =>
    urls.size
      ? ownProbes(withHost(indicator))
          .map(({ key }) => urls.get(key))
          .find(Boolean)
      : undefined;
  return (indicator) => {
    const entry = indicator.type === 'url' ? allowedUrl(indicator) : allowed(indicator);
    if (entry) return { why: 'On your allowlist', entry, isTotal: entry !== indicator.value };
    if (isPrivateAddress(indicator)) return { why: 'Private address', isTotal: true };
    const { type, value } = indicator;
    const ours = type === 'domain' ? harmless({ type, value: value.replace(/^www\./, '') }) : value;
    const why =
      HARMLESS_NAMES.get(ours ?? '') ?? (type === 'domain' && !registrableDomain(value) && 'Shared hosting suffix');
    return why ? { why, isTotal: false } : undefined;
  };
}
