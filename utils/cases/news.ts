// Works out which of the values that the user looked up, judged or keeps have been listed since. It asks nobody.

import { isSameJson } from '../base/json';
import { entryOf } from '../base/maps';
import { mapInBatches } from '../base/slices';
import { type Entry, loadEntries } from '../evidence/lookups/store';
import { withoutWildcard } from '../indicators/patterns';
import { recordKey } from '../indicators/record-key';
import { type Assessed, assessAll, isListed, isOwnHit } from '../matching/candidates';
import { type Matcher, matching } from '../matching/matcher';
import { indicatorOfRecord, loadVerdicts } from '../matching/records/store';
import {
  addSeen,
  changingNews,
  inOrder,
  loadAllSeen,
  type Mark,
  marksOf,
  type NewsItem,
  news,
  type Seen,
  seenId,
  seenStore,
} from '../matching/seen';
import { originOf } from '../platform/settings/schema';
import { loadSettings } from '../platform/settings/store';
import { Store, type Transaction, transact } from '../platform/storage/store';
import { activeSources } from '../sources/load';
import { isHarmlessList } from '../sources/source';
import { caseValueStore } from './store';

/** A value, and why the user would want to hear of it. */
interface Watched {
  value: string;
  entry?: Entry;
  /** It is a URL or a mailbox that was looked up on that entry's host. */
  isOnHost?: boolean;
  isJudged?: boolean;
  /** The keys of its rows in cases. */
  inCases: [caseId: string, value: string][];
}

async function loadWatched(origin: string): Promise<Map<string, Watched>> {
  const [entries, verdicts, inCases] = await Promise.all([loadEntries(origin), loadVerdicts(), caseValueStore.keys()]);
  const watched = new Map<string, Watched>();
  const watch = (value: string) => entryOf(watched, recordKey(value), () => ({ value, inCases: [] }));
  for (const entry of entries) {
    for (const value of entry.values ?? []) Object.assign(watch(value), { entry, isOnHost: true });
    Object.assign(watch(entry.subject.value), { entry, isOnHost: false });
  }
  for (const { value } of verdicts) watch(withoutWildcard(value)).isJudged = true;
  for (const key of inCases) watch(key[1]).inCases.push(key);
  return watched;
}

/** Only a verdict of Benign is contradicted by a listing. Whatever else mutes a value expects to be. */
function mayBeNews({ isOnHost, isJudged, inCases }: Watched, assessed: Assessed) {
  const { status, verdict, hits } = assessed;
  if (status === 'muted' && !verdict) return false;
  if ([verdict, ...(verdict?.dissent ?? [])].some((each) => each?.list)) return true;
  // The host of such a value is news by itself.
  return isOnHost && !isJudged && inCases.length === 0 ? hits.some(isOwnHit) : isListed(assessed);
}

/** Set when values have come in with no record of what was seen of them: from a file, or from an earlier version. */
const arrivals = new Store<'arrivals', true>('state');

export const noteArrivals = (transaction: Transaction) => arrivals.put('arrivals', true, transaction);

/** For such a value, whether anything shows that it was listed only after it was judged, kept or looked up. */
async function isListedSince({ entry, inCases }: Watched, { verdict }: Assessed, marks: Mark[]) {
  const kept = await caseValueStore.getMany(inCases);
  if (kept.some((each) => each && !each.isUnchecked && !each.listings.length && !each.unkeptListings)) return true;
  return verdict ? marks.some(({ at = 0 }) => at > (verdict.at ?? at)) : entry?.wasKnown === false;
}

function itemOf(
  watched: Watched,
  { indicator, verdict }: Assessed,
  found: Pick<NewsItem, 'marks' | 'sources' | 'foundAt'>,
) {
  const caseIds = [...new Set(watched.inCases.map(([caseId]) => caseId))];
  return { ...found, indicator, isBenign: verdict?.kind === 'benign', isLookedUp: Boolean(watched.entry), caseIds };
}

async function assessWatched(matcher: Matcher, all: Watched[]) {
  return mapInBatches(all, async (batch) => {
    const assessed = await assessAll(
      matcher,
      batch.map(({ value }) => indicatorOfRecord(value)),
    );
    return batch
      .map((watched, at) => ({ watched, assessed: assessed[at] as Assessed }))
      .filter(({ watched, assessed }) => mayBeNews(watched, assessed));
  });
}

type Candidates = Awaited<ReturnType<typeof assessWatched>>;

/** Compares each value's listings with those that were seen. What was seen of values that nobody watches is dropped. */
async function findAll(
  candidates: Candidates,
  watched: Watched[],
  before: Map<string, NewsItem>,
  hasArrivals: boolean,
) {
  const seen = new Map(await loadAllSeen());
  const taken: Seen[] = [];
  const foundAt = Date.now();
  async function find({ watched, assessed }: Candidates[number]): Promise<NewsItem[]> {
    const [id, earlier] = [seenId(assessed.indicator.value), before.get(assessed.indicator.value)];
    const unseen = (await marksOf(assessed)).filter(({ mark }) => !seen.get(id)?.includes(mark));
    const marks = unseen.map(({ mark }) => mark);
    if (marks.length === 0) return [];
    if (hasArrivals && !earlier && !seen.has(id) && !(await isListedSince(watched, assessed, unseen))) {
      taken.push([id, marks]);
      return [];
    }
    const sources = [...new Set(unseen.map(({ source }) => source))];
    return [itemOf(watched, assessed, { marks, sources, foundAt: earlier?.foundAt ?? foundAt })];
  }
  const items = await mapInBatches(candidates, async (batch) => (await Promise.all(batch.map(find))).flat());
  for (const { value } of watched) seen.delete(seenId(value));
  await transact([seenStore], async (transaction) => {
    await Promise.all([...seen.keys()].map((id) => seenStore.delete(['seen', id], transaction)));
    await addSeen(taken, transaction);
    if (hasArrivals) await arrivals.delete('arrivals', transaction);
  });
  return items;
}

/** After a change of sources it goes through all values. Otherwise it only brings those in the news up to date. */
export const refreshNews = () =>
  changingNews(async () => {
    const origin = originOf(await loadSettings());
    const [stored, active, hasArrivals = false] = await Promise.all([
      news.get(),
      activeSources(origin),
      arrivals.get('arrivals'),
    ]);
    const sources = active.map((source) => `${source.generation.id} ${isHarmlessList(source)}`).join();
    const isOutdated = hasArrivals || sources !== stored?.sources;
    const before = new Map(stored?.items.map((item) => [item.indicator.value, item]));
    if (!isOutdated && before.size === 0) return;
    const watched = await loadWatched(origin);
    const all = [...watched.values()];
    const items = await matching(async (matcher) => {
      if (isOutdated) return findAll(await assessWatched(matcher, all), all, before, hasArrivals);
      const inNews = [...before.keys()].flatMap((value) => watched.get(recordKey(value)) ?? []);
      return (await assessWatched(matcher, inNews)).flatMap(({ watched, assessed }) => {
        const earlier = before.get(assessed.indicator.value);
        return earlier ? itemOf(watched, assessed, earlier) : [];
      });
    });
    const next = { sources, items: inOrder(items) };
    if (!isSameJson(next, stored)) await news.set(next);
  });
