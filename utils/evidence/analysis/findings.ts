// The findings that follow from what is listed, and all of a lookup's in their order.

import { groupBy } from '../../base/maps';
import { latest } from '../../base/time';
import { counted, formatCount, someOf } from '../../base/wording';
import { defang } from '../../indicators/defang';
import { isListed } from '../../matching/candidates';
import { listedAs, type MatchedListing, publicationKeyOf } from '../../matching/matched-listings';
import { A_PRIVATE_LIST, isPrivateList } from '../../sources/source';
import { type Evidence, type Finding, isGrave } from './finding';
import { observed } from './observed';
import { concerns, isCertifiedName, kindOfPart, namesOn } from './parts';

type FromSource = Pick<MatchedListing, 'source'>;

function sourceName({ source }: FromSource, isHidden: (each: FromSource) => boolean) {
  if (isHidden({ source })) return A_PRIVATE_LIST.toLowerCase();
  return source.kind === 'feed' ? 'the feed' : `your list "${source.name}"`;
}

/** A sentence as the user sees it, and as it is where private lists are hidden. */
function bothTexts(sentence: (isHidden: (each: FromSource) => boolean) => string): Pick<Finding, 'text' | 'unnamed'> {
  const [text, unnamed] = [sentence(() => false), sentence(({ source }) => isPrivateList(source))];
  return text === unnamed ? { text } : { text, unnamed };
}

const listedAt = (listing?: MatchedListing) =>
  listing?.publication?.date ?? (listing?.source.kind === 'list' ? listing.source.storedAt : undefined);

function ownListing(all: MatchedListing[]): Finding[] {
  const listings = listedAs(all).length ? listedAs(all) : all;
  const [closest] = listings;
  if (!closest) return [];
  const texts = bothTexts((isHidden) => {
    const listed = isHidden(closest) ? '' : ` ${defang(closest.indicator)}`;
    const lead = {
      parent: `Its parent${listed} is listed`,
      host: 'Its host is listed',
      range: `Its range${listed} is listed`,
      related: 'A URL on this host is listed',
    };
    const quoted = listings.filter((listing) => !isHidden(listing));
    const publications = new Set(quoted.filter(({ publication }) => publication).map(publicationKeyOf)).size;
    const ties = someOf([...quoted.map(({ malware }) => malware), ...quoted.map(({ actor }) => actor?.name)]);
    const sources = someOf(listings.map((listing) => sourceName(listing, isHidden)));
    return `${lead[closest.reason as keyof typeof lead] ?? 'Listed'} in ${sources}${
      publications ? `, by ${counted(publications, 'report')}` : ''
    }${ties && `, with ${ties}`}.`;
  });
  return [
    {
      ...texts,
      isIndirect: false,
      isListing: closest.reason !== 'related',
      at: latest(listings.map(listedAt)),
      evidence: 'listings',
    },
  ];
}

const PART_NOUNS = { url: ['URL', 'URLs'], hash: ['hash', 'hashes'], address: ['address', 'addresses'] } as const;

function partListings({ subject, listedParts }: Evidence): Finding[] {
  const groups = groupBy(
    listedParts.filter(({ part }) => !isCertifiedName(part)),
    ({ part }) => `${kindOfPart(part)} ${concerns(subject, part.row)} ${isListed(part)}`,
  );
  return [...groups.values()].map((group) => {
    const { part, listing } = group[0] as (typeof group)[number];
    const [noun, plural] = PART_NOUNS[kindOfPart(part)];
    const what =
      group.length > 1 ? `${counted(group.length, noun, plural)} are` : `The ${noun} ${defang(part.indicator)} is`;
    const authors = someOf(group.map((each) => each.part.verdict?.name));
    const texts = bothTexts((isHidden) => {
      // A known part that is not listed is Malicious.
      if (!isListed(part)) return `${what} marked Malicious${authors && `, by ${authors}`}.`;
      const namesRange = group.length === 1 && listing?.reason === 'range' && !isHidden(listing);
      const sources = group.flatMap((each) => each.part.hits.slice(0, 1).map((hit) => sourceName(hit, isHidden)));
      return `${what} listed in ${someOf(sources)}${namesRange ? `, as part of ${defang(listing.indicator)}` : ''}.`;
    });
    return {
      ...texts,
      isIndirect: !concerns(subject, part.row),
      isListing: true,
      at: latest(group.map((each) => (isListed(part) ? listedAt(each.listing) : each.part.verdict?.at))),
      evidence: part.section,
      narrowTo: group.length > 1 ? undefined : part.text,
    };
  });
}

/** Past this many names, a certificate is more likely a hoster's than one owner's. */
const MANY_NAMES = 20;

function certifiedListings({ subject, enrichment, listedParts }: Evidence): Finding[] {
  const listed = new Map(listedParts.flatMap((each) => (isCertifiedName(each.part) ? [[each.part.text, each]] : [])));
  if (listed.size === 0) return [];
  const naming = (enrichment?.certificates ?? []).filter((row) => namesOn(row).some((name) => listed.has(name)));
  return [...groupBy(naming, (row) => concerns(subject, row))].map(([isOwn, rows]) => {
    const hosts = [...new Set(rows.flatMap(namesOn))].flatMap((name) => listed.get(name) ?? []);
    const names = hosts.map(({ part }) => defang(part.indicator));
    const fewest = rows.reduce((least, row) => Math.min(least, namesOn(row).length), Number.POSITIVE_INFINITY);
    const lead = rows.length > 1 ? `${counted(rows.length, 'certificate')} also name` : 'A certificate also names';
    const texts = bothTexts((isHidden) => {
      const sources = someOf(
        hosts.flatMap(({ part }) => part.hits.slice(0, 1).map((hit) => sourceName(hit, isHidden))),
      );
      const standing = hosts.every(({ part }) => isListed(part))
        ? `listed in ${sources}`
        : 'listed or marked Malicious';
      const among = fewest > MANY_NAMES ? `, among ${formatCount(fewest)} or more names` : '';
      return `${lead} ${someOf(names)}, which ${names.length > 1 ? 'are' : 'is'} ${standing}${among}.`;
    });
    const at = latest(hosts.map(({ part, listing }) => listedAt(listing) ?? part.verdict?.at));
    return { ...texts, at, isIndirect: !isOwn, isListing: true, isLead: isOwn, evidence: 'certificates' };
  });
}

/** The gravest first. */
export function findingsOf(evidence: Evidence, now: number): Finding[] {
  const { listings, enrichment } = evidence;
  return [
    ...certifiedListings(evidence),
    ...ownListing(listings),
    ...partListings(evidence),
    ...(enrichment ? observed(evidence, enrichment, now) : []),
  ].sort((a, b) => Number(isGrave(b)) - Number(isGrave(a)));
}
