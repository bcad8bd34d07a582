// An export is passed on, so it neither names nor quotes a private list unless the user asks for that.

import { joinParts } from '../base/wording';
import { isOwnVerdict, type Verdict } from '../formats/verdict';
import type { MatchedListing } from '../matching/matched-listings';
import { A_PRIVATE_LIST, isPrivateList } from '../sources/source';
import type { Contents, Item } from './dossier';

/** It keeps only what the export says anyway, and whether a hash is a certificate's. */
const bare = ({ indicator, label, reason, source }: MatchedListing): MatchedListing => ({
  indicator,
  label,
  reason,
  source: { ...source, name: A_PRIVATE_LIST },
});

const isHidden = ({ source }: MatchedListing) => isPrivateList(source);

/** Its notes are that list's too. */
const isFromList = (verdict?: Verdict) => verdict?.list || verdict?.dissent?.some(({ list }) => list);

function itemWithout({ unnamed, ...item }: Item): Item {
  const hidden = item.listings.filter(isHidden);
  const exact = hidden.find(({ reason }) => reason === 'exact');
  // The range or the parent that such a list has is a part of that list.
  const isWider = item.verdict?.list && !isOwnVerdict(item.verdict);
  const covered = ((hidden.length > 0 && !exact) || isWider) && 'Covered by a private list';
  const { context, ...rest } = { ...item, ...unnamed };
  const listings = [...item.listings.filter((listing) => !isHidden(listing)), ...(exact ? [bare(exact)] : [])];
  const verdict =
    item.verdict && isWider
      ? { ...item.verdict, value: item.indicator.value, reason: undefined, dissent: undefined }
      : item.verdict;
  return { ...rest, context: joinParts(context, covered) || context, listings, verdict };
}

export function withoutPrivateLists(contents: Contents): Contents {
  const { items, findings } = contents;
  const hasAny =
    items.some(({ unnamed, listings, verdict }) => unnamed || isFromList(verdict) || listings.some(isHidden)) ||
    findings?.some(({ unnamed }) => unnamed);
  if (!hasAny) return contents;
  return {
    ...contents,
    items: items.map(itemWithout),
    findings: findings?.map(({ unnamed, ...finding }) => ({ ...finding, text: unnamed ?? finding.text })),
    lacksPrivateLists: true,
  };
}
