// The one step that decides which values of a file are its indicators: by what a label holds, then by its name.

import { entryOf } from '../../base/maps';
import { type Mark, namesIndicators, type Role } from '../../indicators/context/labels';
import { isAddress, isHash, isRange } from '../../indicators/indicator';
import { looksLikeFileOrCode } from '../../indicators/lookalikes';
import type { Find, Place } from './place';
import { type FileProfile, isLiveLink, isNameLike, type Profile, profileOf, profileOfFile, RANKS } from './profile';
import type { Reason } from './reasons';

/** All that a rule may look at. */
interface Case {
  find: Find;
  place: Place;
  profile: Profile;
  file: FileProfile;
  /** The place that its row is about, if that is another. */
  lead?: Place;
  isLedByAddress: boolean;
  /** Whether another place has the same claim to its row, as `src` and `dst` have. */
  hasRival: boolean;
}

/** A rule gives a reason, or `ticked`, or nothing if it is for the next rule to say. */
type Rule = (facts: Case) => Reason | 'ticked' | undefined;

const byFormat: Rule = ({ find, place }) => {
  if (place.kind === 'rest') return find.aside ?? 'cited';
  return find.aside ?? (place.kind === 'stated' ? 'ticked' : undefined);
};

type Claim = [reason: Reason, couldBe: (facts: Case) => boolean];

const isCitation = ({ find, profile, file }: Case) => {
  // A heading such as "Sources" above the bulk of a list is no reason to leave the list out.
  const isTheList =
    !find.company && !profile.isAllLinks && !isLiveLink(find) && profile.listed > Math.max(1, file.listed / 2);
  return isNameLike(find) && (find.mark === 'reference' || !isTheList);
};

/** A column ends where it ends, but a heading also covers whatever follows its own values. */
const isFileName = ({ find, place }: Case) =>
  isNameLike(find) && !find.isDefanged && (place.kind !== 'text' || looksLikeFileOrCode(find.listing.indicator.value));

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
    ({ find, place, file }) =>
      place.kind === 'field' && !isHash(find.listing.indicator) && file.highestRank >= RANKS.namedLinks,
  ],
};

const byClaim: Rule = (facts) => {
  for (const said of [facts.find.mark, facts.place.role]) {
    const claim = said && CLAIMS[said];
    if (claim?.[1](facts)) return claim[0];
  }
};

const byMention: Rule = ({ find, place, file }) => {
  if (!find.isMention) return;
  const isMeant = find.isDefanged || isHash(find.listing.indicator);
  if (place.kind !== 'text') return namesIndicators(place.role) && isMeant ? 'ticked' : 'mentioned';
  const mayBeCited = file.defangs || (isLiveLink(find) && !file.isAllLinks);
  return isMeant || (file.isProse && !mayBeCited) ? 'ticked' : 'mentioned';
};

/** Among `a.exe` and `b.dll`, `c.zip` is a file too. */
const byLookalike: Rule = ({ find, place, profile, file, lead }) => {
  const { type, value } = find.listing.indicator;
  if (type !== 'domain' || find.isDefanged || find.mark === 'typed') return;
  const isDoubted = file.defangs || (!namesIndicators(place.role) && (profile.isSparse || lead));
  return isDoubted && looksLikeFileOrCode(value) ? 'file-name' : undefined;
};

const byLiveLink: Rule = ({ find, place, profile, file, lead }) => {
  if (!isLiveLink(find) || find.isOnListedHost) return;
  // No publisher is cited by its address.
  if (find.listing.host && isAddress(find.listing.host)) return;
  if (place.role === 'main' || (find.mark === 'typed' && !lead && !profile.isOneSite)) return;
  if (file.defangs) return 'cited';
  if (lead) return place.role === 'typed' && !profile.isOneSite ? undefined : 'cited';
  const isFewLinks = !profile.isBareSection && profile.isAllLinks && (profile.isOneSite || profile.listed === 1);
  const outranking = place.role === 'typed' ? RANKS.main : RANKS.plain;
  return isFewLinks && file.highestRank >= outranking ? 'cited' : undefined;
};

const byCompany: Rule = ({ find, place, profile, lead, hasRival, isLedByAddress }) => {
  if (hasRival) return 'unclear';
  if (!lead) return;
  const { indicator } = find.listing;
  if (profile.rank === RANKS.aside) return 'beside';
  if (isHash(indicator)) return;
  // Beside a network, a mailbox is its abuse contact.
  if (indicator.type === 'email' && isLedByAddress) return 'beside';
  if (lead.role === 'main' && place.role !== 'main') return 'beside';
  if (namesIndicators(place.role)) return isRange(indicator) ? 'beside' : undefined;
  const isUnexplained = place.isNamed && lead.role === 'typed' && !find.isDefanged;
  const isFeedName = profile.isOneValue && isNameLike(find);
  return isRange(indicator) || profile.isSparse || isUnexplained || isFeedName ? 'beside' : undefined;
};

const RULES = [byFormat, byClaim, byMention, byLookalike, byLiveLink, byCompany];

/** Gives a function that says why a value is not ticked, or nothing if it is. */
export function decider(places: Place[]): (place: Place, find: Find) => Reason | undefined {
  const profiles = new Map(places.map((place) => [place, profileOf(place)]));
  const file = profileOfFile(profiles);
  const profileAt = (place: Place) => profiles.get(place) as Profile;
  const leaders = new Map<Place[], Place[]>();

  /** The places of the highest rank in a row, the leftmost first. */
  const leadersOf = (company: Place[]) =>
    entryOf(leaders, company, () => {
      const highest = Math.max(...company.map((place) => profileAt(place).rank));
      return company.filter((place) => profileAt(place).rank === highest);
    });

  const isOpenAddresses = (place: Place) =>
    place.isNamed && !namesIndicators(place.role) && profileAt(place).isAllAddresses;

  return (place, find) => {
    const top = find.company ? leadersOf(find.company) : [];
    const lead = top[0] === place ? undefined : top[0];
    const hasRival = top.includes(place) && isOpenAddresses(place) && top.filter(isOpenAddresses).length > 1;
    const isLedByAddress = lead !== undefined && profileAt(lead).isAllAddresses;
    const facts = { find, place, profile: profileAt(place), file, lead, isLedByAddress, hasRival };
    for (const rule of RULES) {
      const outcome = rule(facts);
      if (outcome) return outcome === 'ticked' ? undefined : outcome;
    }
  };
}
