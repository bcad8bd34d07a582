// A list as read from a file, before the user has accepted it.

import { entryOf, groupBy } from '../../base/maps';
import { toUri } from '../../base/uri';
import type { Skipped } from '../../formats/unread';
import type { Listing } from '../listing';
import type { Marking } from '../subscriptions/subscription';
import type { Bucket, Find } from './bucket';
import { decider } from './decide';
import { LIST_LIMITS, type Reason, refuseCount } from './limits';
import type { Surroundings } from './surroundings';

/** Values that are taken or left together, such as a column. */
export interface Group {
  /** The same for the same group in a later edition of the file. */
  key: string;
  label: string;
  ticked: boolean;
  /** Whether it is a column or a field, as against a part of a text or of a standard. */
  isField?: boolean;
  /** Whether it is what a standard's file has besides its indicators. */
  isRest?: boolean;
  /** Why it is not ticked. */
  reason?: Reason;
  listings: Listing[];
}

export interface Draft {
  format: string;
  /** The ticked ones first. If there are none, the user must choose. */
  groups: Group[];
  skipped: Skipped;
  hasLostCharacters: boolean;
  surroundings: Surroundings;
  /** The file says that its values are harmless, as a MISP warning list does. */
  isHarmless?: boolean;
  /** Its listings are colleagues' verdicts. */
  hasVerdicts?: boolean;
  /** When that file of verdicts was saved. */
  savedAt?: number;
  marking?: Marking;
  /** The name that the file gives itself. */
  title?: string;
  /** When the first of its current indicators expires. */
  firstExpiry?: number;
}

/** Nobody would read more. Past this, the smaller groups are joined by their reason. */
const MOST_GROUPS = 30;

export const newGroup = (label: string, reason?: Reason): Group => ({
  key: JSON.stringify([label, reason ?? 'ticked']),
  label,
  ticked: !reason,
  reason,
  listings: [],
});

/** The label "Known", of a group in our own exports, is stored in subscriptions. Screens call such values "Listed". */
export const showLabel = (label: string) => label.replace(/(^|: )Known$/, '$1Listed');

function withinLimit(groups: Group[]): Group[] {
  if (groups.length <= MOST_GROUPS) return groups;
  const largest = new Set(groups.toSorted((a, b) => b.listings.length - a.listings.length).slice(0, MOST_GROUPS / 2));
  const others = groupBy(
    groups.filter((group) => !largest.has(group)),
    ({ reason }) => reason,
  );
  const joined = [...others].map(([reason, own]) => ({
    ...newGroup('Other places', reason),
    listings: own.flatMap(({ listings }) => listings),
  }));
  return [...groups.filter((group) => largest.has(group)), ...joined];
}

/** The rest of a file repeats its values, in names, in patterns and in hyperlinks. */
function withoutRepeats(buckets: Bucket[]): Bucket[] {
  if (!buckets.some(({ kind }) => kind === 'rest')) return buckets;
  const seen = new Set<string>();
  for (const { kind, finds } of buckets) {
    for (const { listing } of kind === 'rest' ? [] : finds) {
      const { type, value } = listing.indicator;
      seen.add(value);
      if (type === 'url') seen.add(toUri(value));
    }
  }
  const isNew = ({ listing: { indicator } }: Find) => {
    const isSeen = seen.has(indicator.value);
    seen.add(indicator.value);
    return !isSeen;
  };
  return buckets.map((bucket) => (bucket.kind === 'rest' ? { ...bucket, finds: bucket.finds.filter(isNew) } : bucket));
}

export function sortIntoGroups(all: Bucket[]): Group[] {
  const buckets = withoutRepeats(all);
  const reasonFor = decider(buckets);
  const byLabel = new Map<string, Map<Reason | undefined, Group>>();
  for (const bucket of buckets) {
    for (const find of bucket.finds) {
      const reason = reasonFor(bucket, find);
      const label = reason === 'mentioned' && bucket.kind === 'text' ? 'Other text' : bucket.title;
      const own = entryOf(byLabel, label, () => new Map());
      entryOf(own, reason, () => ({
        ...newGroup(label, reason),
        isField: bucket.kind === 'field',
        isRest: bucket.kind === 'rest',
      })).listings.push(find.listing);
    }
  }
  const groups = withinLimit([...byLabel.values()].flatMap((own) => [...own.values()]));
  return groups.sort((a, b) => Number(b.ticked) - Number(a.ticked));
}

/** The listings of the groups with these keys. */
export function chosenListings({ groups }: Draft, keys: string[]): Listing[] {
  const listings = groups.flatMap(({ key, listings }) => (keys.includes(key) ? listings : []));
  return listings.length > LIST_LIMITS.values ? refuseCount() : listings;
}

export const tickedByDefault = (groups: Pick<Group, 'key' | 'ticked'>[]) =>
  groups.filter(({ ticked }) => ticked).map(({ key }) => key);
