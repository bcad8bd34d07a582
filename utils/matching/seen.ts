// Which listings of a value the user has seen, and the news: the values that have one which they have not.
//
// A listing is remembered as a mark, a number that stands for it, under a number that stands for the value. So nothing
// here names a value that is no longer in the history, the records or a case.

import { fingerprint } from '../base/hash';
import { mapInBatches } from '../base/slices';
import { isAlarming } from '../formats/verdict';
import type { Indicator } from '../indicators/indicator';
import { recordKey } from '../indicators/record-key';
import { Store, storedItem, type Transaction, transact, under } from '../platform/storage/store';
import { publicationKey } from '../sources/listing';
import type { Assessment } from './assessment';
import { assessAll } from './candidates';
import { listingsFor } from './matched-listings';
import { matching } from './matcher';
import { indicatorOfRecord } from './records/store';

/** The reports that are dated up to `until` count as seen too. */
export type Seen = [id: number, marks: number[], until?: number];

export interface NewsItem {
  indicator: Indicator;
  /** Of the listings that have not been seen. */
  marks: number[];
  /** The sources that have those. */
  sources: string[];
  foundAt: number;
  isBenign: boolean;
  isLookedUp: boolean;
  caseIds: string[];
}

export const seenStore = new Store<['seen', id: number], Seen>('state');

/** The ids of the values that came in with no record of what was seen of them, or `true` for all. */
export const arrivals = new Store<'arrivals', number[] | true>('state');

/** `sources` tells which ones it was worked out from. */
export const news = storedItem<{ sources: string; items: NewsItem[] }>('news');

export const loadNews = async () => (await news.get())?.items ?? [];

export const changingNews = <T>(work: () => Promise<T>): Promise<T> => navigator.locks.request('news', work);

/** Keeps a check from dropping what was seen of a value that is about to be stored. */
export const changingSeen = <T>(work: () => Promise<T>): Promise<T> => navigator.locks.request('seen', work);

export const seenId = (value: string) => fingerprint(recordKey(value));

export const loadAllSeen = () => seenStore.getAll(under('seen'));

/** It also makes the next check go through all values. */
export async function noteArrivals(values: string[], transaction: Transaction) {
  const earlier = (await arrivals.get('arrivals', transaction)) ?? [];
  if (earlier !== true) await arrivals.put('arrivals', [...earlier, ...values.map(seenId)], transaction);
}

export interface MarkedListing {
  /** It has been seen if any of them has. */
  marks: number[];
  source: string;
  /** The date of its report, if it has one. */
  at?: number;
}

/** Each report of the feed counts, and each list once. So does a colleague's Malicious or Suspicious in a list. */
export async function markListings({ hits, verdict }: Assessment): Promise<MarkedListing[]> {
  const listed = hits.filter(({ reason }) => reason !== 'related');
  const ofListings = (await listingsFor(listed)).map(({ source, indicator, publication }) => {
    // A list that is edited keeps its id, and one that is imported anew keeps its address or its name.
    const places =
      source.kind === 'feed'
        ? [`${source.id} ${publication ? publicationKey(publication) : ''}`]
        : [source.id, source.subscription?.address ?? source.name];
    return {
      marks: places.map((place) => fingerprint(`${place}\n${indicator.value}`)),
      source: source.name,
      at: publication?.date,
    };
  });
  const ofColleagues = [verdict ?? [], verdict?.dissent ?? []]
    .flat()
    .flatMap(({ list, kind, name, at }) =>
      list && isAlarming(kind) ? { marks: [fingerprint(`${name}\n${kind}`)], source: list, at } : [],
    );
  return [...ofListings, ...ofColleagues];
}

const changeSeen = (all: Seen[], change: (stored: number[], marks: number[]) => number[], transaction: Transaction) =>
  Promise.all(
    all.map(async ([id, marks, given]) => {
      const [, stored = [], until = given] = (await seenStore.get(['seen', id], transaction)) ?? [];
      const changed = change(stored, marks);
      await seenStore.put(['seen', id], until ? [id, changed, until] : [id, changed], transaction);
    }),
  );

export const addSeen = (all: Seen[], transaction: Transaction) =>
  changeSeen(all, (stored, marks) => [...new Set([...stored, ...marks])], transaction);

async function seeListings(indicators: Indicator[]) {
  const seen = await matching(async (matcher) =>
    mapInBatches(await assessAll(matcher, indicators), (batch) =>
      Promise.all(
        batch.map(
          async (each): Promise<Seen> => [
            seenId(each.indicator.value),
            (await markListings(each)).flatMap(({ marks }) => marks),
          ],
        ),
      ),
    ),
  );
  const listed = seen.filter(([, marks]) => marks.length > 0);
  if (listed.length > 0) await transact([seenStore], (transaction) => addSeen(listed, transaction));
}

/** `store` keeps these values in the history or a case. Their listings count as seen, but what is in the news stays. */
export const storeAsSeen = <T>(indicators: Indicator[], store: () => Promise<T>) =>
  changingSeen(async () => {
    const inNews = new Set((await loadNews()).map(({ indicator }) => recordKey(indicator.value)));
    await seeListings(indicators.filter(({ value }) => !inNews.has(recordKey(value))));
    return store();
  });

async function changeItems(change: (items: NewsItem[]) => NewsItem[]) {
  const stored = await news.get();
  if (stored) await news.set({ ...stored, items: inOrder(change(stored.items)) });
}

/** Contradicted Benigns first, and then the latest. */
export const inOrder = (items: NewsItem[]) =>
  items.toSorted((a, b) => Number(b.isBenign) - Number(a.isBenign) || b.foundAt - a.foundAt);

/** Takes these values out of the news until they have another listing. Gives the function that puts them back. */
export async function dismissNews(values: string[]) {
  const keys = new Set(values.map(recordKey));
  const isChosen = ({ indicator }: NewsItem) => keys.has(recordKey(indicator.value));
  const dismissed = await changingNews(async () => {
    await seeListings(values.map(indicatorOfRecord));
    const chosen = (await loadNews()).filter(isChosen);
    if (chosen.length > 0) await changeItems((items) => items.filter((item) => !isChosen(item)));
    return chosen;
  });
  const unseen = dismissed.map(({ indicator, marks }): Seen => [seenId(indicator.value), marks]);
  async function putBack() {
    const without = (stored: number[], marks: number[]) => stored.filter((mark) => !marks.includes(mark));
    await transact([seenStore], (transaction) => changeSeen(unseen, without, transaction));
    await changeItems((items) => [
      ...new Map([...dismissed, ...items].map((item) => [item.indicator.value, item])).values(),
    ]);
  }
  return async () => void (dismissed.length > 0 && (await changingNews(putBack)));
}
