// The values of a whole page, file or text. A host is one of them only if it is given itself, so that what is done to
// the rows, such as a blocklist, never widens a URL to its host.

import { forEachInBatches, mapInBatches } from '../base/slices';
import { withoutCredentials } from '../base/uri';
import { subjectOf } from '../indicators/canonical';
import type { Context } from '../indicators/context/context';
import type { Candidate } from '../indicators/find';
import { repeatsHost } from '../indicators/record-key';
import { wrappedHostsIn } from '../indicators/resolve';
import { wrappedHostTest } from '../indicators/wrapped-hosts';
import { neverSentNameWithin, withholder } from '../platform/settings/never-send';
import { type Assessed, assessReadings, counts } from './candidates';
import type { Matcher } from './matcher';

/** A URL's first pieces are its scheme, a slash and its host. */
const PATH_AT = 3;

/**
 * A marked URL up to the piece that has the mark: `https://bad.example/a?id=7&to=staff@corp.example` ends at `7`. It is
 * widened if that leaves only its site, while the link was to a page on it.
 */
function beforeMark(
  url: string,
  isMarked: (text: string) => boolean,
): { url: string; isWidened?: boolean } | undefined {
  if (!isMarked(url)) return;
  const pieces = withoutCredentials(url).split(/(?=[/?#&])/);
  const at = pieces.findIndex(isMarked);
  if (at < 0) return { url: pieces.join('') };
  if (at < PATH_AT) return;
  const isSite = pieces.slice(PATH_AT, at).join('').length <= 1;
  return { url: pieces.slice(0, at).join(''), isWidened: isSite && (at === PATH_AT || at < pieces.length - 1) };
}

type Find = Candidate & { linkText?: string };

async function withSiteUrlsFolded(all: Assessed[][]) {
  const hosts = new Set<string>();
  await forEachInBatches(all, (readings) => {
    for (const each of readings) if (!each.host && counts(each)) hosts.add(each.indicator.value);
  });
  const fold = (reading: Assessed) =>
    repeatsHost(reading.indicator.value, hosts)
      ? { ...reading, indicator: subjectOf(reading), host: undefined }
      : reading;
  return mapInBatches(all, async (batch) => batch.map((readings) => readings.map(fold)));
}

const identify = ({ text, spelling, isDecoded = false }: Candidate) => `${spelling} ${isDecoded} ${text}`;

/** All readings of each find, doubtful ones too. A log names the same few hosts on every line, so each is assessed once. */
export async function assessFinds(matcher: Matcher, finds: Find[]): Promise<Assessed[][]> {
  const byKey = new Map<string, Assessed[]>();
  const isWrappedHost = wrappedHostTest();
  const given = await mapInBatches(finds, async (batch) => {
    const keyed = batch.map((find) => [identify(find), find] as const);
    const fresh = new Map(keyed.filter(([key]) => !byKey.has(key)));
    const assessed = (await assessReadings(matcher, [...fresh.values()])).values();
    for (const key of fresh.keys()) byKey.set(key, assessed.next().value ?? []);
    return keyed.map(([key, { text, isInUrl, linkText }]) => {
      const readings = byKey.get(key) ?? [];
      // A link's target may stand between a URL in its text and the names within that.
      return linkText === undefined && isWrappedHost(text, isInUrl, wrappedHostsIn(readings)) ? [] : readings;
    });
  });
  return withSiteUrlsFolded(given);
}

/**
 * Adds, for each URL that carries one of the user's names, that URL cut short before it. The whole one starts unticked,
 * and without this a phish that names its victim would be in no hunt.
 */
export async function withOwnNamesCut<Placed extends Find & { context?: Context }>(
  matcher: Matcher,
  finds: Placed[],
  assessed: Assessed[][],
): Promise<[Placed[], Assessed[][]]> {
  if (!matcher.settings.neverSend.length) return [finds, assessed];
  const [carries, withheld] = [neverSentNameWithin(matcher.settings), withholder(matcher.settings)];
  const cuts: { find: Placed; url: string; isWidened: boolean }[] = [];
  await forEachInBatches(finds, (find, at) => {
    for (const { indicator, host } of find.linkText === undefined ? (assessed[at] ?? []) : []) {
      const isForeignUrl = indicator.type === 'url' && host && carries(indicator.value) && !withheld(host);
      const cut = isForeignUrl && beforeMark(indicator.value, (piece) => carries(`https://a/${piece}`));
      if (!cut) continue;
      // A mailbox is only the victim's. Up to a domain, the URL may be the one that all of a service's customers use.
      cuts.push({
        find,
        url: cut.url,
        isWidened: cut.isWidened || !/@|%40/.test(indicator.value.slice(cut.url.length)),
      });
    }
  });
  const candidates = cuts.map(({ url }): Candidate => ({ text: url, spelling: 'marked' }));
  const readings = await mapInBatches(candidates, (batch) => assessReadings(matcher, batch));
  const places = cuts.map(({ find, isWidened }) =>
    isWidened && find.context ? { ...find, context: find.context.cutShort() } : find,
  );
  return [
    [...finds, ...places],
    [...assessed, ...readings],
  ];
}
