// The one step that decides which values of a file are its indicators: by what a label holds, then by its name.

import { entryOf } from '../../base/maps';
import { type Mark, namesIndicators, type Role } from '../../indicators/context/labels';
import { isAddress, isHash, isRange } from '../../indicators/indicator';
import { looksLikeFileOrCode } from '../../indicators/lookalikes';
import type { Bucket, Find } from './bucket';
import type { Reason } from './limits';
import { type FileProfile, isLiveLink, isNameLike, type Profile, profileBucket, profileFile, RANKS } from './profile';

/** All that a rule may look at. */
interface Facts {
  find: Find;
  bucket: Bucket;
  profile: Profile;
  file: FileProfile;
  /** The bucket that its row is about, if that is another. */
  lead?: Bucket;
  isLedByAddress: boolean;
  /** Whether another bucket has the same claim to its row, as `src` and `dst` have. */
  hasRival: boolean;
}

/** A rule gives a reason, or `ticked`, or nothing if it is for the next rule to say. */
type Rule = (facts: Facts) => Reason | 'ticked' | undefined;

const byFormat: Rule = ({ find, bucket }) => {
  if (bucket.kind === 'rest') return find.aside ?? 'cited';
  return find.aside ?? (bucket.kind === 'stated' ? 'ticked' : undefined);
};

type Claim = [reason: Reason, couldBe: (facts: Facts) => boolean];

const isCitation = ({ find, profile, file }: Facts) => {
  // A heading such as "Sources" above the bulk of a list is no reason to leave the list out.
  const isTheList =
    !find.company && !profile.isAllLinks && !isLiveLink(find) && profile.listed > Math.max(1, file.listed / 2);
  return isNameLike(find) && (find.mark === 'reference' || !isTheList);
};

/** A heading such as "Files" also stands over whatever follows its files, so in a text a name must look like one. */
const isFileName = ({ find, bucket }: Facts) =>
  isNameLike(find) && !find.isDefanged && (bucket.kind !== 'text' || looksLikeFileOrCode(find.listing.indicator.value));

/** What a row or a label may call a value, and whether this value could be that. */
const CLAIMS: Partial<Record<Mark | Role, Claim>> = {
  allowed: ['allowed', () => true],
  'other-kind': ['other-kind', () => true],
  bystander: ['beside', ({ find }) => !isHash(find.listing.indicator)],
  'file-name': ['file-name', isFileName],
  reference: ['cited', isCitation],
  // A record's note may have a row to itself, as it has beside an array.
  note: [
    'mentioned',
    ({ find, bucket, file }) =>
      bucket.kind === 'field' && !isHash(find.listing.indicator) && file.highestRank >= RANKS.namedLinks,
  ],
};

const byClaim: Rule = (facts) => {
  for (const said of [facts.find.mark, facts.bucket.role]) {
    const claim = said && CLAIMS[said];
    if (claim?.[1](facts)) return claim[0];
  }
};

const byMention: Rule = ({ find, bucket, file }) => {
  if (!find.isMention) return;
  const isMeant = find.isDefanged || isHash(find.listing.indicator);
  if (bucket.kind !== 'text') return namesIndicators(bucket.role) && isMeant ? 'ticked' : 'mentioned';
  const mayBeCited = file.defangs || (isLiveLink(find) && !file.isAllLinks);
  return isMeant || (file.isProse && !mayBeCited) ? 'ticked' : 'mentioned';
};

/** Among `a.exe` and `b.dll`, `c.zip` is a file too. */
const byLookalike: Rule = ({ find, bucket, profile, file, lead }) => {
  const { type, value } = find.listing.indicator;
  if (type !== 'domain' || find.isDefanged || find.mark === 'typed') return;
  const isDoubted = file.defangs || (!namesIndicators(bucket.role) && (profile.isSparse || lead));
  return isDoubted && looksLikeFileOrCode(value) ? 'file-name' : undefined;
};

const byLiveLink: Rule = ({ find, bucket, profile, file, lead }) => {
  if (!isLiveLink(find) || find.isOnListedHost) return;
  // No publisher is cited by its address.
  if (find.listing.host && isAddress(find.listing.host)) return;
  if (bucket.role === 'main' || (find.mark === 'typed' && !lead && !profile.isOneSite)) return;
  if (file.defangs) return 'cited';
  if (lead) return bucket.role === 'typed' && !profile.isOneSite ? undefined : 'cited';
  const isFewLinks = !profile.isBareSection && profile.isAllLinks && (profile.isOneSite || profile.listed === 1);
  const outranking = bucket.role === 'typed' ? RANKS.main : RANKS.plain;
  return isFewLinks && file.highestRank >= outranking ? 'cited' : undefined;
};

const byCompany: Rule = ({ find, bucket, profile, lead, hasRival, isLedByAddress }) => {
  if (hasRival) return 'unclear';
  if (!lead) return;
  const { indicator } = find.listing;
  if (profile.rank === RANKS.aside) return 'beside';
  if (isHash(indicator)) return;
  // Beside a network, a mailbox is its abuse contact.
  if (indicator.type === 'email' && isLedByAddress) return 'beside';
  if (lead.role === 'main' && bucket.role !== 'main') return 'beside';
  if (namesIndicators(bucket.role)) return isRange(indicator) ? 'beside' : undefined;
  const isUnexplained = bucket.isNamed && lead.role === 'typed' && !find.isDefanged;
  const isFeedName = profile.isOneValue && isNameLike(find);
  return isRange(indicator) || profile.isSparse || isUnexplained || isFeedName ? 'beside' : undefined;
};

const RULES = [byFormat, byClaim, byMention, byLookalike, byLiveLink, byCompany];

/** Gives a function that says why a value is not ticked, or nothing if it is. */
export function decider(buckets: Bucket[]): (bucket: Bucket, find: Find) => Reason | undefined {
  const profiles = new Map(buckets.map((bucket) => [bucket, profileBucket(bucket)]));
  const file = profileFile(profiles);
  const profileAt = (bucket: Bucket) => profiles.get(bucket) as Profile;
  const leaders = new Map<Bucket[], Bucket[]>();

  /** The buckets of the highest rank in a row, the leftmost first. */
  const findLeaders = (company: Bucket[]) =>
    entryOf(leaders, company, () => {
      const highest = Math.max(...company.map((bucket) => profileAt(bucket).rank));
      return company.filter((bucket) => profileAt(bucket).rank === highest);
    });

  const isOpenAddresses = (bucket: Bucket) =>
    bucket.isNamed && !namesIndicators(bucket.role) && profileAt(bucket).isAllAddresses;

  return (bucket, find) => {
    const top = find.company ? findLeaders(find.company) : [];
    const lead = top[0] === bucket ? undefined : top[0];
    const hasRival = top.includes(bucket) && isOpenAddresses(bucket) && top.filter(isOpenAddresses).length > 1;
    const isLedByAddress = lead !== undefined && profileAt(lead).isAllAddresses;
    const facts = { find, bucket, profile: profileAt(bucket), file, lead, isLedByAddress, hasRival };
    for (const rule of RULES) {
      const outcome = rule(facts);
      if (outcome) return outcome === 'ticked' ? undefined : outcome;
    }
  };
}
