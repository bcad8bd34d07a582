// A document's finds against the sources. No page can read the reader's paint, so it is as on a trusted site.

import { entryOf } from '../base/maps';
import { forEachInBatches, sortByRank } from '../base/slices';
import { assessFinds, withOwnNamesCut } from '../matching/as-given';
import { type Assessed, counts } from '../matching/candidates';
import type { Matcher } from '../matching/matcher';
import { faintReading } from '../page/faint';
import { isOrdinaryLink, itemsOfFinds, type PageItem } from '../page/items';
import { matchOf } from '../page/paint';
import type { Match } from '../page/scanner/match';
import type { PartFind } from './part';

export interface Matched {
  find: PartFind;
  match: Match;
  /** Of its row in the list. A wrapped link has several, and this is the one that its card is about. */
  value?: string;
}

function matchFor(find: PartFind, readings: Assessed[]): Matched | null {
  const match = matchOf(readings, true, true);
  if (!match) return null;
  const faint = match.paint ? undefined : faintReading(readings);
  if (faint) return { find, match: { ...match, faint: true }, value: faint.indicator.value };
  return { find, match, value: match.known[0] ?? match.suspected?.[0] };
}

const isLink = ({ find }: Matched) => find.linkText !== undefined;

const GRAVITY = { faint: 0, suspicious: 1, known: 2 };
const weigh = ({ match }: Matched) =>
  match.paint ? GRAVITY[match.suspicious ? 'suspicious' : 'known'] : GRAVITY.faint;

/** A link's target is marked over the link's text, unless a value in that text has a mark as grave. */
function withoutCovered(inPart: Matched[]): Matched[] {
  const inText = inPart.filter((each) => !isLink(each));
  let next = 0;
  return inPart.filter((link) => {
    if (!isLink(link)) return true;
    const { start, end } = link.find;
    while ((inText[next]?.find.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    const text = inText[next];
    return !text || text.find.start >= end || weigh(text) < weigh(link);
  });
}

/** A saved page starts with its menus, whose links would bury what its text says. Muted values stay last. */
const rank = (item: PageItem) => (item.status === 'muted' ? 2 : 0) + Number(isOrdinaryLink(item));

/** Says why a row of an e-mail starts unticked, if it does. */
export type MailRule = (item: PageItem<PartFind>) => string | undefined;

/** The list's items, the finds that get a mark, and the known ones among them, which are the stops of stepping. */
export async function matchFinds(matcher: Matcher, finds: PartFind[], mailRule?: MailRule) {
  const assessed = await assessFinds(matcher, finds);
  const byPart = new Map<number, Matched[]>();
  await forEachInBatches(finds, (find, at) => {
    const each = matchFor(find, assessed[at]?.filter(counts) ?? []);
    if (each) entryOf(byPart, find.part, () => []).push(each);
  });
  const matched = [...byPart.values()].flatMap(withoutCovered);
  const known = matched.filter(({ match }) => match.known.length > 0).map(({ find }) => find);
  const { items, leftOut } = await itemsOfFinds(...(await withOwnNamesCut(matcher, finds, assessed)), {
    isMail: Boolean(mailRule),
    own: matcher.settings.neverSend,
  });
  if (mailRule) await forEachInBatches(items, (item) => (item.grounds = item.grounds.inMail(mailRule(item))));
  return { items: await sortByRank(items, rank), leftOut, matched, known };
}
