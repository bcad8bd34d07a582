// The rows of a page or a file: one for each value, with its places and what is to be said of it.

import { entryOf, groupBy } from '../base/maps';
import { forEachInBatches, sortByRank } from '../base/slices';
import { afterOrigin } from '../base/uri';
import { canonicalHost, subjectOf } from '../indicators/canonical';
import type { Context } from '../indicators/context/context';
import type { Grounds } from '../indicators/context/grounds';
import type { Source } from '../indicators/context/survey';
import type { Indicator } from '../indicators/indicator';
import { destinationOf, hostsNamedBy, ownerOf, posesAs } from '../indicators/links';
import { refang } from '../indicators/refang';
import { STATUSES } from '../matching/assessment';
import { type Assessed, counts } from '../matching/candidates';
import { groundsOf } from '../matching/query';
import { flagHost, type NameFlag, Originals } from './name-flags';
import type { PageFind } from './scanner/inventory';

export type Find = PageFind & { context?: Context };

export interface PageItem<Place = Find> extends Assessed {
  grounds: Grounds;
  count: number;
  /** It is only the target of a link, and is not in the page's text. */
  isLinkOnly: boolean;
  /** The other host that the link's text names. */
  posesAs?: Indicator;
  /** Its host is punycode, or a look-alike. */
  nameFlag?: NameFlag;
  /** The finds that are counted. */
  places: Place[];
}

/** Every page has dozens of ordinary links, which would bury what its text says. */
export const isOrdinaryLink = ({ isLinkOnly, status, posesAs, nameFlag, verdict }: PageItem) =>
  isLinkOnly &&
  !posesAs &&
  !nameFlag &&
  verdict?.kind !== 'suspicious' &&
  (status === 'unlisted' || status === 'muted');

/** A console links each value to its own search. Only a listed site is not given that benefit. */
function isConsoleLink(readings: Assessed[], hostname: string) {
  const [destination, site] = [destinationOf(readings), canonicalHost(hostname)];
  return Boolean(
    destination && site && destination.status !== 'known' && ownerOf(subjectOf(destination)) === ownerOf(site),
  );
}

/** Compares each host with the names that the document shows, in its text or in that of its links. */
async function flagNames(
  items: PageItem[],
  linked: Set<string>,
  linkTexts: Set<string>,
  { site = '', own = [] }: Whose,
) {
  const byHost = new Map<string, PageItem[]>();
  const hosts = { suspected: [] as string[], vouched: [] as string[], accused: [] as string[] };
  await forEachInBatches(items, (item) => {
    const { type, value } = subjectOf(item);
    if (type !== 'domain') return;
    entryOf(byHost, value, () => []).push(item);
    const { stance } = item.grounds;
    if (stance) hosts[stance].push(value);
  });
  const inLinkTexts: string[] = [];
  await forEachInBatches([...linkTexts], (text) => {
    for (const { type, value } of hostsNamedBy(text)) if (type === 'domain') inLinkTexts.push(value);
  });
  const named = [...byHost];
  const inText = named.filter(([, same]) => same.some(({ isLinkOnly }) => !isLinkOnly)).map(([host]) => host);
  const ownNames = own
    .flatMap((entry) => canonicalHost(entry.replace('*.', '')) ?? [])
    .filter(({ type }) => type === 'domain');
  const originals = await Originals.among({
    ...hosts,
    shown: [site, ...inLinkTexts, ...inText],
    // A link that shows its own target vouches for nothing.
    vouched: [...inLinkTexts.filter((host) => !linked.has(host)), ...hosts.vouched],
    own: ownNames.map(({ value }) => value),
  });
  await forEachInBatches(named, ([host, same]) => {
    const isCited = same.every(({ grounds }) => grounds.isCited);
    const nameFlag = flagHost(host, originals, linked.has(host) && host !== site && !isCited);
    if (nameFlag) for (const item of same) item.nameFlag = nameFlag;
  });
}

/** A report links an indicator, often defanged, to a scanner's page about it or through a well-known shortener. */
const mayCite = ({ text, linkText = '' }: PageFind, named: Indicator, readings: Assessed[]) =>
  refang(linkText).text !== linkText ||
  destinationOf(readings)?.status === 'muted' ||
  afterOrigin(text).includes(named.value);

/** `poses` counts the misleading links that name each host. */
function flagPoses(items: PageItem[], poses: Map<string, number>) {
  const inText = items.filter(
    (item) => poses.has(subjectOf(item).value) && !item.isLinkOnly && item.status === 'unlisted',
  );
  for (const [host, own] of groupBy(inText, (item) => subjectOf(item).value)) {
    const isOnlyPose = own.reduce((sum, { count }) => sum + count, 0) <= (poses.get(host) ?? 0);
    if (isOnlyPose) for (const item of own) item.grounds = item.grounds.as('pose');
  }
}

/** Where the finds are from, and the user's own domains. */
type Whose = Source & { own?: string[] };

/**
 * One item for each value, the gravest first, and apart from them those that are more likely no indicators. `assessed`
 * has all readings of each find.
 */
export async function itemsOfFinds<Place extends Find>(finds: Place[], assessed: Assessed[][], whose: Whose = {}) {
  const groundsByValue = await groundsOf(finds, assessed, whose);
  const hostname = whose.site ?? '';
  const items = new Map<string, PageItem<Place>>();
  const [linked, linkTexts] = [new Set<string>(), new Set<string>()];
  const poses = new Map<string, number>();
  await forEachInBatches(finds, (find, at) => {
    const { count, linkText } = find;
    const readings = assessed[at] ?? [];
    const pose = linkText && !isConsoleLink(readings, hostname) ? posesAs(linkText, readings) : undefined;
    if (pose && !mayCite(find, pose, readings)) poses.set(pose.value, (poses.get(pose.value) ?? 0) + count);
    if (linkText) linkTexts.add(linkText);
    for (const reading of readings) {
      const grounds = groundsByValue.get(reading.indicator.value);
      if (!grounds || (grounds.group !== 'unlikely' && !counts(reading))) continue;
      if (linkText !== undefined) linked.add(subjectOf(reading).value);
      const fresh = () => ({ ...reading, grounds, count: 0, isLinkOnly: true, places: [] });
      const item: PageItem<Place> = entryOf(items, reading.indicator.value, fresh);
      // A link that shows its own target is one place on the page, not two.
      const isText = linkText === undefined;
      if (isText && item.isLinkOnly) Object.assign(item, { count: 0, places: [] });
      if (isText || item.isLinkOnly) {
        item.count += count;
        item.places.push(find);
      }
      item.isLinkOnly &&= !isText;
      item.isDecoded &&= reading.isDecoded;
      if (reading.via.length) item.via = reading.via;
      if (reading.status === 'known' || reading === destinationOf(readings)) item.posesAs ??= pose;
    }
  });
  const likely = [...items.values()].filter(({ grounds }) => grounds.group !== 'unlikely');
  const leftOut = [...items.values()].filter(({ grounds }) => grounds.group === 'unlikely');
  await flagNames(likely, linked, linkTexts, whose);
  flagPoses(likely, poses);
  // A link that hides where it leads is evidence, unless a report cites it.
  for (const item of likely) {
    const isDeceptive = item.isLinkOnly && (item.posesAs || item.nameFlag?.reason);
    if (isDeceptive && !item.grounds.isCited) item.grounds = item.grounds.as('deceptive');
  }
  const rank = (item: PageItem) =>
    STATUSES.indexOf(item.status) * 2 +
    Number(!item.posesAs && !item.nameFlag?.reason && item.verdict?.kind !== 'suspicious');
  return { items: await sortByRank(likely, rank), leftOut };
}
