import { registrableDomain, withHost } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { compilePatterns } from '../indicators/patterns';
import { isPrivateAddress, isPrivateRange } from '../indicators/private-addresses';
import { keyOf, ownProbes } from '../sources/generations/keys';
import type { List } from '../sources/source';
import { HARMLESS_NAMES, SHARED_SUFFIX } from './harmless-names';

export interface Muting {
  /** It never names a list. */
  why: string;
  /** The harmless list that muted it. */
  listName?: string;
  isListPrivate?: true;
  /** The value of the Benign verdict, or the policy's entry, that muted it. */
  entry?: string;
  /** Whether URLs and mailboxes on the host are muted too, even when they are listed themselves. */
  isTotal: boolean;
}

export const mutedByList = (list: List): Muting => ({
  why: 'On a benign list',
  listName: list.name,
  isTotal: false,
  ...(list.private && { isListPrivate: true }),
});

/** For our own views and for exports. It names the list, so it must not be sent to a page. */
export const whyMuted = ({ why, listName }: Muting) => (listName ? `On the benign list "${listName}"` : why);

const builtIn = compilePatterns([...HARMLESS_NAMES.keys()]);

/** A short label or a region, such as `eu-west-1`, holds many customers' names. */
const SHARED_LABEL = /^(?:[^.]{1,3}|[a-z]+(?:-[a-z]+)+-?\d)\./;

/** Under a wildcard in the suffix list any label makes a suffix, so each machine's or tunnel's own name is one too. */
const isRented = (suffix: string) => !SHARED_LABEL.test(suffix) && !registrableDomain(suffix.replace(/^[^.]+/, 'any'));

/** The kind of shared or popular service that a host is, if it is one. What one user put there says nothing of the rest. */
export function classifyService({ type, value }: Indicator) {
  const ours = type === 'domain' ? builtIn({ type, value: value.replace(/^www\./, '') }) : value;
  const isSuffix = type === 'domain' && !registrableDomain(value) && !isRented(value);
  return HARMLESS_NAMES.get(ours ?? '') ?? (isSuffix ? SHARED_SUFFIX : undefined);
}

/** Says why an indicator is muted, or nothing if it is not. */
type Muter = (indicator: Indicator) => Muting | undefined;

function compileMuter(entries: string[]): Muter {
  const mutedEntry = compilePatterns(entries);
  // A URL is also muted in every spelling that would match it. One with no path has no probes, so it mutes only itself.
  const urls = new Map(
    entries.filter((entry) => entry.includes('://')).map((value) => [keyOf(withHost({ type: 'url', value })), value]),
  );
  function mutedUrl(indicator: Indicator) {
    if (indicator.type !== 'url' || !urls.size) return;
    const probe = ownProbes(withHost(indicator)).find(({ key }) => urls.has(key));
    return probe && urls.get(probe.key);
  }
  return (indicator) => {
    const entry = mutedEntry(indicator) ?? mutedUrl(indicator);
    if (entry) return { why: 'Marked Benign', entry, isTotal: entry !== indicator.value };
    if (isPrivateAddress(indicator)) return { why: 'Private address', isTotal: true };
    if (isPrivateRange(indicator)) return { why: 'Private addresses', isTotal: true };
    const why = classifyService(indicator);
    return why ? { why, isTotal: false } : undefined;
  };
}

let latest: { entries: string[]; muter: Muter } | undefined;

/** Every message asks anew. Comparing the entries with the last ones costs far less than compiling them. */
export function muter(entries: string[]): Muter {
  if (latest?.entries === entries) return latest.muter;
  if (latest?.entries.length !== entries.length || latest.entries.some((entry, at) => entry !== entries[at])) {
    latest = { entries, muter: compileMuter(entries) };
  }
  return latest.muter;
}
