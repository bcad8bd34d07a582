// Today's status of hosts, with what cases remember of them. A listing leaves the feed in time, and a colleague may
// never have had its source, but a tie to that host is still evidence.

import { mapInBatches } from '../base/slices';
import type { Standing, Standings } from '../evidence/analysis/sharers';
import { hostOf } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { meantValue } from '../indicators/site-urls';
import type { Assessment } from '../matching/assessment';
import { isListed, isOwnHit } from '../matching/candidates';
import type { Matcher } from '../matching/matcher';
import { type CaseValue, caseValueStore } from './store';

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

export async function loadStandings(matcher: Matcher, hosts: Indicator[]): Promise<Standings> {
  if (hosts.length === 0) return new Map();
  const [assessments, remember] = await Promise.all([
    mapInBatches(hosts, (batch) => matcher.assess(batch.map((indicator) => ({ indicator })))),
    loadMemoryOfListings(),
  ]);
  return new Map(hosts.map((host, at) => [host.value, remember(host, assessments[at] as Assessment)]));
}
