// What was listed when a value was added to a case, beside what is listed today. A listing leaves the feed in time, and
// a colleague may never have had its source, but a tie to that host is still evidence.

import { mapInBatches, nextTask } from '../base/slices';
import type { Standing, Standings } from '../evidence/analysis/sharers';
import { hostOf } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { meantValue } from '../indicators/record-key';
import type { Assessment } from '../matching/assessment';
import { isListed, isOwnHit } from '../matching/candidates';
import { listedAs, listingsFor } from '../matching/matched-listings';
import type { Matcher } from '../matching/matcher';
import { type Listing, publicationKey } from '../sources/listing';
import { loadLists } from '../sources/load';
import { isPrivateList } from '../sources/source';
import type { Row } from './rows';
import { type CaseValue, caseValueStore, type KeptListing } from './store';

/** The host, if it was listed when the value was added. A listing of a URL or a mailbox alone says nothing of it. */
function listedHostOf({ indicator, listings, unkeptListings }: CaseValue) {
  if (!listings.length && !unkeptListings) return [];
  const host = hostOf(indicator)?.value;
  const isHostListed = host === meantValue(indicator.value) || !listings.every(isOwnHit);
  return host && isHostListed ? [host] : [];
}

/** Gives the function that adds to a host's status whether it was listed earlier. */
export async function loadMemoryOfListings() {
  const hosts = new Set(
    await mapInBatches(await caseValueStore.getAll(), async (batch) => batch.flatMap(listedHostOf)),
  );
  return <T extends Assessment>({ value }: Indicator, today: T): T & Standing =>
    hosts.has(value) && today.status !== 'muted' && !isListed(today) ? { ...today, wasListed: true } : today;
}

/** `loadMemory` can give one that was loaded before, since it reads all cases and only they change it. */
export async function loadStandings(
  matcher: Matcher,
  hosts: Indicator[],
  loadMemory = loadMemoryOfListings,
): Promise<Standings> {
  if (hosts.length === 0) return new Map();
  const [assessments, remember] = await Promise.all([
    mapInBatches(hosts, (batch) => matcher.assess(batch.map((indicator) => ({ indicator })))),
    loadMemory(),
  ]);
  return new Map(hosts.map((host, at) => [host.value, remember(host, assessments[at] as Assessment)]));
}

/** A source goes by its name, since a colleague's copy of it has another id. */
const identityOf = ({ indicator, publication, source }: Listing & { source: { name: string } }) =>
  [source.name, publication && publicationKey(publication), indicator.value].join('\n');

/** Today's listings of a value that the case did not keep when it was added. */
export async function listingsSince(value: CaseValue, { hits, status }: Assessment) {
  if (value.isUnchecked || status === 'muted' || hits.length === 0) return [];
  const kept = new Set(value.listings.map(identityOf));
  const unkept = listedAs(await listingsFor(hits)).filter((listing) => !kept.has(identityOf(listing)));
  // Those past the limit were the oldest, which come last.
  return unkept.slice(0, Math.max(0, unkept.length - (value.unkeptListings ?? 0)));
}

const ROWS_PER_TASK = 50;

/** The values that have a listing which they lacked when they were added. It reads rows of the sources, so it is slow. */
export async function findListedSince(rows: Row[], signal?: AbortSignal): Promise<Set<string>> {
  const found = new Set<string>();
  const listed = rows.filter((row) => row.status !== 'muted' && row.inCase && !row.inCase.isUnchecked && isListed(row));
  for (let at = 0; at < listed.length && !signal?.aborted; at += ROWS_PER_TASK) {
    await nextTask();
    await Promise.all(
      listed.slice(at, at + ROWS_PER_TASK).map(async (row) => {
        const kept = row.inCase as CaseValue;
        const wasUnlisted = kept.listings.length === 0 && !kept.unkeptListings;
        if (wasUnlisted || (await listingsSince(kept, row)).length > 0) found.add(row.indicator.value);
      }),
    );
  }
  return found;
}

/** A list may have been made private since the case took its copy. */
export async function privateListingTest() {
  const names = new Set((await loadLists()).filter(isPrivateList).map(({ name }) => name));
  return ({ source }: Pick<KeptListing, 'source'>) =>
    source.kind === 'list' && (source.private || names.has(source.name));
}
