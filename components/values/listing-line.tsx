import { joinParts, someOf } from '@/utils/base/wording';
import { type Verdict, whereGiven, whoSaid } from '@/utils/formats/verdict';
import { defangValue } from '@/utils/indicators/defang';
import type { Assessment, Hit } from '@/utils/matching/assessment';
import { isListed } from '@/utils/matching/candidates';
import { listingsFor, rangesIn } from '@/utils/matching/matched-listings';
import { namesOf } from '@/utils/sources/source';
import { useLoaded } from '../ui/use-loaded';
import { isSignedInTag } from './tags';

interface Props {
  assessment: Assessment;
  /** Follows the rest. */
  detail?: string;
  /** For a row that names the sources on a line of their own. */
  omitsLists?: boolean;
}

/** What its tag does not say. */
export const describeGiving = (verdict: Verdict) =>
  `${isSignedInTag(verdict) ? '' : `by ${whoSaid(verdict)}`} ${whereGiven(verdict)}`.trim();

/** In one line, who judged a value, and what it is listed for. The details are read only for rows that show. */
export function ListingLine({ assessment: { hits, muting, verdict }, detail, omitsLists }: Props) {
  const listings = useLoaded(() => listingsFor(hits), [hits]).value ?? [];
  const names = listings.flatMap(({ malware, actor, source }) => [
    malware,
    actor?.name,
    source.kind === 'list' && !omitsLists ? source.name : undefined,
  ]);
  const listedFor =
    someOf(names) ||
    someOf(
      listings.map(({ publication }) => publication?.title ?? publication?.publisher),
      1,
    );
  const [range] = rangesIn(listings);
  const despite = muting && !verdict && isListed({ hits }) && 'listed all the same';
  const text = joinParts(
    verdict && describeGiving(verdict),
    range && !muting && `in ${defangValue(range)}`,
    !verdict && muting?.listName,
    hits[0]?.reason === 'related' ? 'a URL on this host is listed' : [despite, listedFor].filter(Boolean).join(': '),
    detail,
  );
  return text ? <span>{text}</span> : null;
}

export const sourceNames = (hits: Hit[]) =>
  namesOf(hits.filter(({ reason }) => reason !== 'related').map(({ source }) => source));

/** Names each source that lists a value. */
export function ListedIn({ hits }: { hits: Hit[] }) {
  const names = sourceNames(hits);
  return names ? <p class="soft small">Listed in {names}</p> : null;
}
