// Works out which of the values that the user looked up, judged or keeps have been listed since. It asks nobody.

import { isSameJson } from '../base/json';
import { entryOf } from '../base/maps';
import { mapInBatches } from '../base/slices';
import { type Entry, loadEntries, valuesOfEntry } from '../evidence/lookups/store';
import { rangeKey, recordKey } from '../indicators/record-key';
import { type Assessed, assessAll, isListed, isOwnHit } from '../matching/candidates';
import { type Matcher, matching } from '../matching/matcher';
import { loadStandingVerdicts } from '../matching/records/said';
import { indicatorOfRecord, valueInPattern } from '../matching/records/store';
import {
  addSeen,
  arrivals,
  changingNews,
  changingSeen,
  inOrder,
  loadAllSeen,
  type MarkedListing,
  markListings,
  type NewsItem,
  news,
  type Seen,
  seenId,
  seenStore,
} from '../matching/seen';
import { originOf } from '../platform/settings/schema';
import { loadSettings } from '../platform/settings/store';
import { Store, transact } from '../platform/storage/store';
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
  /** A list of verdicts calls it Benign. */
  isTeamBenign?: boolean;
  /** The keys of its rows in cases. */
  inCases: [caseId: string, value: string][];
}

/** With `only`, it may lack what was judged of other values. */
async function loadWatched(origin: string, only?: string[]): Promise<Map<string, Watched>> {
  const keys = only?.flatMap((value) => [recordKey(value), `*.${value}`, rangeKey(value)]);
  const [entries, verdicts, inCases] = await Promise.all([
    loadEntries(origin),
    loadStandingVerdicts().then((standing) => (keys ? standing.at(keys) : standing.all())),
    caseValueStore.keys(),
  ]);
  const watched = new Map<string, Watched>();
  const watch = (value: string) => entryOf(watched, recordKey(value), () => ({ value, inCases: [] }));
  for (const entry of entries) {
    for (const value of entry.values ?? []) Object.assign(watch(value), { entry, isOnHost: true });
    Object.assign(watch(entry.subject.value), { entry, isOnHost: false });
  }
  for (const { value, kind, list } of verdicts) {
    if (!list || kind === 'benign')
      Object.assign(watch(valueInPattern(value)), { isJudged: true, isTeamBenign: Boolean(list) });
  }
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

/** The ids of the lists' Benign values at the last check. Any other has come in since. */
const teamBenign = new Store<'team-benign', number[]>('state');

/** For a value that has come in, whether anything shows that it was listed only after it was judged, kept or looked up. */
async function isListedSince({ entry, inCases }: Watched, { verdict }: Assessed, unseen: MarkedListing[]) {
  const kept = await caseValueStore.getMany(inCases);
  if (kept.some((each) => each && !each.isUnchecked && !each.listings.length && !each.unkeptListings)) return true;
  const judgedAt = verdict?.at ?? Infinity;
  // A value that was Benign already did not count as known, listed or not.
  const wasUnlisted = entry?.wasKnown === false && (!verdict || entry.at < (verdict.at ?? 0));
  return wasUnlisted || unseen.some(({ at = 0 }) => at > judgedAt);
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

type Arrivals = Awaited<ReturnType<typeof arrivals.get>>;

/** The history and the cases are read anew: a value may have come in during the check, or be another service's. */
const dropUnwatched = (ids: number[]) =>
  changingSeen(async () => {
    const [entries, inCases] = await Promise.all([loadEntries(), caseValueStore.keys()]);
    const kept = new Set([...entries.flatMap(valuesOfEntry), ...inCases.map(([, value]) => value)].map(seenId));
    const dropped = ids.filter((id) => !kept.has(id));
    await transact([seenStore], (transaction) =>
      Promise.all(dropped.map((id) => seenStore.delete(['seen', id], transaction))),
    );
  });

/** Compares each value's listings with those that were seen. What was seen of values that nobody watches is dropped. */
async function findAll(candidates: Candidates, all: Watched[], before: Map<string, NewsItem>, arrived: Arrivals) {
  const seen = new Map((await loadAllSeen()).map((each) => [each[0], each]));
  const [arrivedIds, earlierBenign] = [
    new Set(arrived === true ? [] : arrived),
    new Set(await teamBenign.get('team-benign')),
  ];
  const hasArrived = (id: number, { isTeamBenign, entry, inCases }: Watched) =>
    arrived === true || arrivedIds.has(id) || (isTeamBenign && !entry && !inCases.length && !earlierBenign.has(id));
  const taken: Seen[] = [];
  const foundAt = Date.now();
  async function find({ watched, assessed }: Candidates[number]): Promise<NewsItem[]> {
    const [id, earlier] = [seenId(assessed.indicator.value), before.get(assessed.indicator.value)];
    const [, seenMarks = [], until = 0] = seen.get(id) ?? [];
    const unseen = (await markListings(assessed)).filter(
      ({ marks, at }) => !marks.some((mark) => seenMarks.includes(mark)) && !(at && at <= until),
    );
    const marks = unseen.flatMap(({ marks }) => marks);
    if (marks.length === 0) return [];
    const isFirstCheck = !earlier && seenMarks.length === 0 && hasArrived(id, watched);
    if (isFirstCheck && !(await isListedSince(watched, assessed, unseen))) {
      taken.push([id, marks]);
      return [];
    }
    const sources = [...new Set(unseen.map(({ source }) => source))];
    return [itemOf(watched, assessed, { marks, sources, foundAt: earlier?.foundAt ?? foundAt })];
  }
  const items = await mapInBatches(candidates, async (batch) => (await Promise.all(batch.map(find))).flat());
  for (const { value } of all) seen.delete(seenId(value));
  if (seen.size > 0) await dropUnwatched([...seen.keys()]);
  const benignIds = all.flatMap(({ value, isTeamBenign }) => (isTeamBenign ? seenId(value) : []));
  await transact([seenStore], async (transaction) => {
    await addSeen(taken, transaction);
    await teamBenign.put('team-benign', benignIds, transaction);
    if (isSameJson(arrived, await arrivals.get('arrivals', transaction)))
      await arrivals.delete('arrivals', transaction);
  });
  return items;
}

async function loadStanding() {
  const origin = originOf(await loadSettings());
  const [stored, active, arrived] = await Promise.all([news.get(), activeSources(origin), arrivals.get('arrivals')]);
  const sources = active.map((source) => `${source.generation.id} ${isHarmlessList(source)}`).join();
  return { origin, stored, arrived, sources, isOutdated: arrived !== undefined || sources !== stored?.sources };
}

/** After a change of sources it goes through all values. Otherwise it only brings those in the news up to date. */
export const refreshNews = () =>
  changingNews(async () => {
    const { origin, stored, arrived, sources, isOutdated } = await loadStanding();
    const before = new Map(stored?.items.map((item) => [item.indicator.value, item]));
    if (!isOutdated && before.size === 0) return;
    const watched = await loadWatched(origin, isOutdated ? undefined : [...before.keys()]);
    const all = [...watched.values()];
    const items = await matching(async (matcher) => {
      if (isOutdated) return findAll(await assessWatched(matcher, all), all, before, arrived);
      const inNews = [...before.keys()].flatMap((value) => watched.get(recordKey(value)) ?? []);
      return (await assessWatched(matcher, inNews)).flatMap(({ watched, assessed }) => {
        const earlier = before.get(assessed.indicator.value);
        return earlier ? itemOf(watched, assessed, earlier) : [];
      });
    });
    const next = { sources, items: inOrder(items) };
    if (!isSameJson(next, stored)) await news.set(next);
  });

/** Runs the check now if one is due. */
export async function catchUpOnNews() {
  if ((await loadStanding()).isOutdated) await refreshNews();
}
