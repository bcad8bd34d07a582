// What the contents of a label, and of the whole file, are like.

import { isAddress, isHash, isRange } from '../../indicators/indicator';
import type { Bucket, Find } from './bucket';

/** A URL that can be followed as it stands. Authors defang what is dangerous, and leave their references alone. */
export const isLiveLink = (find: Find) => find.listing.indicator.type === 'url' && !find.isDefanged;

/** A reference or a file's name can be mistaken for a domain, a URL or a mailbox, but not for an address or a hash. */
export const isNameLike = ({ listing: { indicator } }: Find) =>
  !isHash(indicator) && !isAddress(indicator) && !isRange(indicator);

export interface Profile {
  /** Values that it lists, not those that it mentions. */
  listed: number;
  isAllLinks: boolean;
  /** Live links that lead to the same site or few, as a publisher's do. */
  isOneSite: boolean;
  /** Most of its cells list no value. */
  isSparse: boolean;
  /** It is a short heading over nothing but values, as a part of a list is. A citation stands in or under prose. */
  isBareSection: boolean;
  /** It repeats the same value in row after row. */
  isOneValue: boolean;
  isAllAddresses: boolean;
  isAllMailboxes: boolean;
  /** How likely it is to hold what its rows are about. */
  rank: number;
}

const FEW_SITES = 3;
const LINKS_PER_SITE = 10;

function leadToOneSite(links: Find[]) {
  const sites = new Set<string | undefined>();
  for (const { listing } of links) {
    sites.add(listing.host?.value);
    if (sites.size > FEW_SITES) return false;
  }
  return sites.size === 1 ? links.length > 1 : links.length >= sites.size * LINKS_PER_SITE;
}

export const RANKS = { aside: 0, oneSite: 1, sparse: 2, links: 3, plain: 4, namedLinks: 5, named: 6, main: 7 };

function rankBucket({ role }: Bucket, { isAllLinks, isOneSite, isSparse, isAllMailboxes }: Omit<Profile, 'rank'>) {
  if (role === 'main') return RANKS.main;
  if (role && role !== 'typed' && role !== 'flow' && role !== 'link') return RANKS.aside;
  if (isOneSite) return role === 'typed' ? RANKS.sparse : RANKS.oneSite;
  if (isAllMailboxes) return RANKS.links;
  if (role === 'typed') return isAllLinks ? RANKS.namedLinks : RANKS.named;
  if (isSparse) return RANKS.sparse;
  return isAllLinks ? RANKS.links : RANKS.plain;
}

export function profileBucket(bucket: Bucket): Profile {
  const listed = bucket.finds.filter(({ isMention, aside }) => !isMention && !aside);
  const isAllLinks = listed.length > 0 && listed.every(isLiveLink);
  const firstValue = listed[0]?.listing.indicator.value;
  const contents = {
    listed: listed.length,
    isAllLinks,
    isOneSite: isAllLinks && leadToOneSite(listed),
    isSparse: bucket.listing <= bucket.filled / 2,
    isBareSection: bucket.isPartOfText && bucket.listing === bucket.filled && bucket.role !== 'link',
    isOneValue: listed.length > 2 && listed.every((find) => find.listing.indicator.value === firstValue),
    isAllAddresses: listed.every(({ listing: { indicator } }) => isAddress(indicator) || isRange(indicator)),
    isAllMailboxes: listed.every((find) => find.listing.indicator.type === 'email'),
  };
  return { ...contents, rank: listed.length ? rankBucket(bucket, contents) : RANKS.aside };
}

export interface FileProfile {
  listed: number;
  highestRank: number;
  /** Its author defangs names and URLs as a rule. */
  defangs: boolean;
  /** Its text mentions more values than it lists. */
  isProse: boolean;
  /** It has live links to several sites, and no other value. */
  isAllLinks: boolean;
}

function hasOnlyLinks(buckets: Bucket[]) {
  const sites = new Set<string | undefined>();
  for (const { finds } of buckets) {
    for (const find of finds) {
      if (find.aside) continue;
      if (!isLiveLink(find)) return false;
      if (sites.size < 2) sites.add(find.listing.host?.value);
    }
  }
  return sites.size > 1;
}

export function profileFile(profiles: Map<Bucket, Profile>): FileProfile {
  const counts = { listed: 0, mentioned: 0, defanged: 0, live: 0 };
  for (const [{ kind, finds }, { listed }] of profiles) {
    counts.listed += listed;
    for (const find of finds) {
      if (find.aside || isHash(find.listing.indicator)) continue;
      if (find.isMention && kind === 'text') counts.mentioned++;
      if (find.isDefanged) counts.defanged++;
      else if (!find.isMention && isNameLike(find)) counts.live++;
    }
  }
  return {
    listed: counts.listed,
    highestRank: Math.max(...[...profiles.values()].map(({ rank }) => rank)),
    defangs: counts.defanged > 1 && counts.defanged > counts.live,
    isProse: counts.mentioned > counts.listed,
    isAllLinks: hasOnlyLinks([...profiles.keys()]),
  };
}
