import { beforeAll, expect, test } from 'vitest';
import { parseListed } from '../../utils/indicators/listed';
import { BLOCKS_PER_BATCH } from '../../utils/sources/generations/generation-reader';
import { PER_BLOCK } from '../../utils/sources/generations/layout';
import { publicationKey } from '../../utils/sources/listing';
import { saveList } from '../../utils/sources/lists/store';
import { catalogueOf } from '../../utils/sources/search';
import { searchAll } from '../../utils/sources/search-all';
import { readerOf } from '../../utils/sources/store';

const JANUARY = { title: 'Winter lures', publisher: 'research.example', date: Date.UTC(2026, 0, 10, 23, 59) };
const MARCH = { title: 'Spring servers', publisher: 'lab.example', date: Date.UTC(2026, 2, 5) };
const HERON = { name: 'Paper Heron', synonyms: ['TA-0042'] };

const listing = (value, more) => ({ ...parseListed(value), ...more });
const listOf = (listings) => saveList({ name: 'Test', enabled: true, private: false }, listings);

async function reportsOf(source, query) {
  const reports = [];
  await searchAll([source], query, new AbortController().signal, (results) => reports.push(results));
  return reports;
}

const rowsOf = ({ count, rowAt }) => Array.from({ length: count }, (_, at) => rowAt(at).row);

async function valuesFound(source, query) {
  const rows = rowsOf((await reportsOf(source, query)).at(-1));
  return (await readerOf(source).listings(rows)).map(({ indicator }) => indicator.value);
}

const URL_VALUE = 'https://drop.example/Stage2';
let small;
let large;
const LARGE_ROWS = 2 * BLOCKS_PER_BATCH * PER_BLOCK.rows + 5;

beforeAll(async () => {
  small = await listOf([
    listing('undated.example', { note: 'Seen by the Helpdesk' }),
    listing('lure.example', { publication: JANUARY, actor: HERON }),
    listing('192.0.2.1', { publication: MARCH, actor: HERON, malware: 'ReedLoader' }),
    listing(URL_VALUE, { publication: JANUARY }),
    listing('xn--bcher-kva.example', { publication: MARCH }),
  ]);
  large = await listOf(
    Array.from({ length: LARGE_ROWS }, (_, at) =>
      listing(`h${at}.example`, { publication: { title: `Report ${at % 300}`, date: 1e12 + (at % 300) } }),
    ),
  );
});

test.each([
  [{}, '192.0.2.1', 'xn--bcher-kva.example', 'lure.example', URL_VALUE, 'undated.example'],
  [{ text: ' LURE.ex ' }, 'lure.example'],
  [{ text: '192[.]0[.]2' }, '192.0.2.1'],
  [{ text: 'hxxp://drop[.]example/Stage2#top' }, URL_VALUE],
  [{ text: 'stage2' }, URL_VALUE],
  [{ text: 'bücher.example' }, 'xn--bcher-kva.example'],
  [{ text: 'helpdesk' }, 'undated.example'],
  [{ text: 'winter' }, 'lure.example', URL_VALUE],
  [{ text: 'lab.example' }, '192.0.2.1', 'xn--bcher-kva.example'],
  [{ text: 'heron' }, '192.0.2.1', 'lure.example'],
  [{ text: 'ta-0042' }, '192.0.2.1', 'lure.example'],
  [{ text: 'reedloader' }, '192.0.2.1'],
  [{ text: 'nowhere' }],
  [{ type: 'url' }, URL_VALUE],
  [{ type: 'domain' }, 'xn--bcher-kva.example', 'lure.example', 'undated.example'],
  [{ publisher: 'research.example' }, 'lure.example', URL_VALUE],
  [{ publication: publicationKey(MARCH) }, '192.0.2.1', 'xn--bcher-kva.example'],
  [{ actor: 'Paper Heron' }, '192.0.2.1', 'lure.example'],
  [{ actor: 'Heron' }],
  [{ from: '2026-03-05' }, '192.0.2.1', 'xn--bcher-kva.example'],
  [{ to: '2026-01-10' }, 'lure.example', URL_VALUE],
  [{ from: '2026-01-11', to: '2026-03-04' }],
  [{ text: 'heron', type: 'domain', to: '2026-02-01' }, 'lure.example'],
])('%j finds its rows, newest first', async (query, ...values) => {
  expect(await valuesFound(small, query)).toEqual(values);
});

test('the publications of the results are given newest first, and each can be found by its key', async () => {
  expect((await reportsOf(small, {})).at(-1).publications()).toEqual([MARCH, JANUARY]);
  expect((await reportsOf(small, { type: 'url' })).at(-1).publications()).toEqual([JANUARY]);
  expect((await catalogueOf(small)).find(publicationKey(MARCH))).toEqual(MARCH);
});

test('a row that repeats another is left out, but the same value from another publication is not', async () => {
  const list = await listOf([JANUARY, JANUARY, MARCH].map((publication) => listing('a.example', { publication })));
  expect(rowsOf((await reportsOf(list, {})).at(-1))).toEqual([2, 0]);
});

test('an empty source gets one report, of nothing', async () => {
  const reports = await reportsOf(await listOf([]), {});
  expect(reports.map(({ count, publications }) => [count, publications()])).toEqual([[0, []]]);
});

test('a large source is reported early and then whole, under one id for each search', async () => {
  const reports = await reportsOf(large, {});
  const [first, last] = [reports[0], reports.at(-1)];
  expect(first.count).toBe(BLOCKS_PER_BATCH * PER_BLOCK.rows);
  const newestFirst = [...Array(LARGE_ROWS).keys()].sort((a, b) => (b % 300) - (a % 300));
  expect(rowsOf(last)).toEqual(newestFirst);
  // The search has gone on since, and the early report must not have shifted.
  expect(rowsOf(first)).toEqual(newestFirst.filter((row) => row < first.count));
  expect(first.id).toBe(last.id);
  expect((await reportsOf(large, {}))[0].id).not.toBe(last.id);
});

test('a match in the last block is found, with no empty report before it', async () => {
  const reports = await reportsOf(large, { text: `h${LARGE_ROWS - 1}.example` });
  expect(reports.map(rowsOf)).toEqual([[LARGE_ROWS - 1]]);
});

test('a cancelled search reports no more', async () => {
  const cancel = new AbortController();
  let reports = 0;
  const search = searchAll([large], {}, cancel.signal, () => {
    reports++;
    cancel.abort();
  });
  await expect(search).rejects.toMatchObject({ failure: { kind: 'cancelled' } });
  expect(reports).toBe(1);
});
