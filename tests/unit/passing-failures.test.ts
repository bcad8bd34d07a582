// What is loaded once and kept must not keep a failure.
import { expect, test, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { parseListed } from '../../utils/indicators/listed';
import { matching } from '../../utils/matching/matcher';
import { HTTPS_ONLY, withRules } from '../../utils/platform/http/rules';
import { blockStore } from '../../utils/sources/generations/layout';
import { saveList } from '../../utils/sources/lists/store';
import { catalogueOf } from '../../utils/sources/search';
import { searchAll } from '../../utils/sources/search-all';
import { readerOf } from '../../utils/sources/store';
import { stubRequestRules } from './support/network';

const BUSY = new Error('Busy.');
const listed = parseListed('bad.example');
const newList = () => saveList({ name: 'Own', enabled: true, private: false }, [listed]);

async function rowsFound(list) {
  let found;
  await searchAll([list], {}, new AbortController().signal, ({ count }) => (found = count));
  return found;
}

test('the rules that a stopped worker left are removed at the second try', async () => {
  stubRequestRules();
  fakeBrowser.declarativeNetRequest.getSessionRules = vi.fn().mockRejectedValueOnce(BUSY).mockResolvedValue([]);
  const send = () => withRules(HTTPS_ONLY, async () => 'sent');
  await expect(send()).rejects.toBe(BUSY);
  expect([await send(), await send()]).toEqual(['sent', 'sent']);
  expect(fakeBrowser.declarativeNetRequest.getSessionRules).toHaveBeenCalledTimes(2);
});

test.each([
  ['the index', 'get', async () => (await matching((matcher) => matcher.assess([listed])))[0].status, 'known'],
  ['a row', 'get', async (list) => (await readerOf(list).listings([0]))[0].indicator.value, 'bad.example'],
  ["a search's catalogue", 'getAll', rowsFound, 1],
])('%s is read at the second try', async (_what, method, read, expected) => {
  const list = await newList();
  vi.spyOn(blockStore, method).mockRejectedValueOnce(BUSY);
  await expect(read(list)).rejects.toBe(BUSY);
  expect(await read(list)).toBe(expected);
});

test("a search's rows are read at the second try", async () => {
  const list = await newList();
  await catalogueOf(list);
  vi.spyOn(blockStore, 'getAll').mockRejectedValueOnce(BUSY);
  await expect(rowsFound(list)).rejects.toBe(BUSY);
  expect(await rowsFound(list)).toBe(1);
});
