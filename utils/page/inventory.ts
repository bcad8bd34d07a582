// Every indicator on a tab's page, for the panel.

import { entryOf, groupBy } from '../base/maps';
import { mapInBatches } from '../base/slices';
import { afterOrigin } from '../base/uri';
import { canonicalHost, subjectOf } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { destinationOf, hostsNamedBy, ownerOf, posesAs } from '../indicators/links';
import { refang } from '../indicators/refang';
import { referencesAmong } from '../indicators/references';
import { asGiven } from '../matching/as-given';
import { type Assessed, assessCandidates } from '../matching/candidates';
import { type Matcher, STATUSES } from '../matching/matcher';
import { gapsOf } from '../model/gaps';
import type { PageFind } from '../scanner/marks';
import { Originals } from './imitations';
import { flagOf, type NameFlag } from './name-flags';
import type { Stops } from './stepping';
import { tabState } from './tab-state';
import { askFrame } from './to-frame';

export interface PageItem<Find = PageFind> extends Assessed {
  count: number;
  /** It is only the target of a link, and is not in the page's text. */
  isLinkOnly: boolean;
  /** The other host that the link's text names. */
  posesAs?: Indicator;
  /** It is unlisted, and only what the text of a misleading link names. */
  isOnlyPose?: boolean;
  /** Its host is punycode, or a look-alike. */
  nameFlag?: NameFlag;
  /** The finds that are counted. */
  places: Find[];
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
function flagNames(items: PageItem[], linked: Set<string>, linkTexts: Set<string>, hostname: string) {
  const inText = items.filter(({ isLinkOnly }) => !isLinkOnly).map(subjectOf);
  const shown = [...[...linkTexts].flatMap(hostsNamedBy), ...inText].filter(({ type }) => type === 'domain');
  const originals = new Originals([...new Set([hostname, ...shown.map(({ value }) => value)])]);
  for (const [host, own] of groupBy(items, (item) => subjectOf(item).value)) {
    const isName = own[0] && subjectOf(own[0]).type === 'domain';
    const nameFlag = isName && flagOf(host, originals, linked.has(host) && host !== hostname);
    if (nameFlag) for (const item of own) item.nameFlag = nameFlag;
  }
}

/** A report links an indicator, often defanged, to a scanner's page about it or through a well-known shortener. */
const mayCite = ({ text, linkText = '' }: PageFind, named: Indicator, readings: Assessed[]) =>
  refang(linkText).text !== linkText ||
  destinationOf(readings)?.status === 'muted' ||
  afterOrigin(text).includes(named.value);

/** `poses` counts the misleading links that name each host. */
function flagPoses(items: PageItem[], poses: Map<string, number>) {
  const inText = items.filter(({ isLinkOnly, status }) => !isLinkOnly && status === 'unlisted');
  for (const [host, own] of groupBy(inText, (item) => subjectOf(item).value)) {
    const isOnlyPose = own.reduce((sum, { count }) => sum + count, 0) <= (poses.get(host) ?? 0);
    if (isOnlyPose) for (const item of own) item.isOnlyPose = true;
  }
}

/** One item for each value, the gravest first. `assessed` has the readings of each find, and `hostname` is the site's. */
export function itemsOfFinds<Find extends PageFind>(finds: Find[], assessed: Assessed[][], hostname = '') {
  const items = new Map<string, PageItem<Find>>();
  const [linked, linkTexts] = [new Set<string>(), new Set<string>()];
  const poses = new Map<string, number>();
  for (const [at, find] of finds.entries()) {
    const { count, linkText } = find;
    const readings = assessed[at] ?? [];
    const pose = linkText && !isConsoleLink(readings, hostname) ? posesAs(linkText, readings) : undefined;
    if (pose && !mayCite(find, pose, readings)) poses.set(pose.value, (poses.get(pose.value) ?? 0) + count);
    if (linkText) linkTexts.add(linkText);
    for (const reading of readings) {
      if (linkText !== undefined) linked.add(subjectOf(reading).value);
      const fresh = () => ({ ...reading, count: 0, isLinkOnly: true, places: [] });
      const item: PageItem<Find> = entryOf(items, reading.indicator.value, fresh);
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
  }
  flagNames([...items.values()], linked, linkTexts, hostname);
  flagPoses([...items.values()], poses);
  const rank = (item: PageItem) =>
    STATUSES.indexOf(item.status) * 2 +
    Number(!item.posesAs && !item.nameFlag?.reason && item.verdict?.kind !== 'suspicious');
  return [...items.values()].sort((a, b) => rank(a) - rank(b));
}

export async function readPage(matcher: Matcher, tabId: number, hostname: string) {
  const frameIds = [...new Set([0, ...((await tabState(tabId).get())?.frameIds ?? [])])];
  const frames = await Promise.all(frameIds.map((frameId) => askFrame({ tabId, frameId }, 'inventory')));
  const finds = frames.flatMap(
    (frame, at) => frame?.finds.map((find) => ({ ...find, frameId: frameIds[at] ?? 0 })) ?? [],
  );
  const assessed = await mapInBatches(finds, (batch) => assessCandidates(matcher, batch));
  return {
    items: itemsOfFinds(finds, asGiven(finds, assessed), hostname),
    references: referencesAmong(finds.map(({ text }) => text)),
    gaps: gapsOf(frames),
    loadedAt: frames[0]?.loadedAt,
    isReading: frames.some((frame) => frame?.isReading),
  };
}

/** Where a click on an item's row leads, one place after the other. */
export const stopsOf = ({ places, isLinkOnly }: PageItem<PageFind & { frameId: number }>): Stops =>
  [...groupBy(places, ({ frameId }) => frameId)].map(([frameId, own]) => ({
    frameId,
    only: { texts: own.map(({ text }) => text), areLinks: isLinkOnly },
  }));
