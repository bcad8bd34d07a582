// What the recent lookups and the address bar list.
import { beforeEach, expect, test } from 'vitest';
import { loadHistoryRows } from '../../utils/evidence/lookups/history-rows';
import { forget, loadEntries, noteLookups } from '../../utils/evidence/lookups/store';
import { clearHistory, historyOf, replyOf } from './support/answers';
import { indicatorOf } from './support/dossiers';
import { stubExclusiveLocks } from './support/locks';
import { note } from './support/records';

const ORIGIN = 'https://service.example';
const LURE = 'https://bad.example/login';
const history = historyOf(ORIGIN);

beforeEach(async () => {
  stubExclusiveLocks();
  await clearHistory('records');
});

const lookUp = (value) => noteLookups(history, [indicatorOf(value)]);
const recent = async () => (await loadHistoryRows(ORIGIN)).map(({ indicator }) => indicator.value);

test.each([
  ['a URL', [LURE], LURE],
  ['a mailbox', ['jo@bad.example'], 'jo@bad.example'],
  ['the latest of two URLs on a host', ['https://bad.example/first', LURE], LURE],
  ['a host that was looked up after its URL', [LURE, 'bad.example'], 'bad.example'],
  ["the host for a site's URL, which has its note", ['https://bad.example/'], 'bad.example'],
  ['only the host of a URL that has a secret', [LURE, 'https://bad.example/a?access_token=hunter2'], 'bad.example'],
])("a host's row shows %s", async (_, values, shown) => {
  for (const value of values) await lookUp(value);
  await history.remember(indicatorOf('bad.example'), replyOf(ORIGIN, indicatorOf('bad.example'), {}));
  expect(await recent()).toEqual([shown]);
});

test('a URL that has a note, and answers on itself and on its host, is one row that removes both', async () => {
  const url = indicatorOf(LURE);
  await lookUp(LURE);
  await history.remember(url, replyOf(ORIGIN, url, { query_status: 'no_results' }, { provider: 'urlhaus' }));
  await note(LURE, 'Ticket 4711');
  const rows = await loadHistoryRows(ORIGIN);
  expect(rows).toMatchObject([{ indicator: url, note: 'Ticket 4711' }]);
  await forget(rows[0].entries);
  expect(await loadEntries(ORIGIN)).toEqual([]);
});
