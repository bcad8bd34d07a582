import { expect, test } from 'vitest';
import { searchContents } from '../../utils/export/contents';
import { parseListed } from '../../utils/indicators/listed';
import { listingsFor } from '../../utils/matching/matched-listings';
import { saveList } from '../../utils/sources/lists/store';
import { listingsIn, searchAll, sourcesListing } from '../../utils/sources/search-all';

const report = (month) => ({ title: `Report ${month}`, date: Date.UTC(2026, month) });
const listing = (value, month) => ({ ...parseListed(value), publication: month && report(month) });
const listOf = (name, listings) => saveList({ name, enabled: true, private: false }, listings);

const twoLists = async () => [
  await listOf('A', [listing('undated.example'), listing('both.example', 1), listing('new.example', 3)]),
  await listOf('B', [listing('both.example', 1), listing('middle.example', 2), listing('192.0.2.0/24')]),
];

async function search(sources, query) {
  let last;
  await searchAll(sources, query, new AbortController().signal, (results) => (last = results));
  return last;
}

test('the sources are merged, the newest first', async () => {
  const results = await search(await twoLists(), {});
  expect((await listingsIn(results)).map(({ source, indicator }) => `${source.name} ${indicator.value}`)).toEqual([
    'A new.example',
    'B middle.example',
    'A both.example',
    'B both.example',
    'A undated.example',
    'B 192.0.2.0/24',
  ]);
  expect(results.publications()).toEqual([3, 2, 1].map(report));
});

test('a search ends with a result whichever sources have none', async () => {
  const sources = await twoLists();
  for (const [text, count] of Object.entries({ new: 1, middle: 1, absent: 0 }))
    expect((await search(sources, { text })).count).toBe(count);
});

test('an export has what was found, with each source, and is a sample if any of that is', async () => {
  const [a, b] = await twoLists();
  const sources = [a, { ...b, sample: true }];
  const contentsFor = async (text) => searchContents(sources, { text }, await search(sources, { text }));
  const { items, sample } = await contentsFor('both');
  expect(items.map(({ listings }) => listings.map(({ source }) => source.name))).toEqual([['A', 'B']]);
  expect([sample, (await contentsFor('new')).sample]).toEqual([true, false]);
});

test('each source that lists a value is named, even if both cite one report', async () => {
  const sources = await twoLists();
  const names = async (value) => (await sourcesListing(parseListed(value).indicator, sources)).map(({ name }) => name);
  expect([await names('both.example'), await names('192.0.2.0/24')]).toEqual([['A', 'B'], ['B']]);
  expect(await listingsFor(sources.map((source) => ({ key: 'both.example', reason: 'exact', source })))).toHaveLength(
    2,
  );
});
