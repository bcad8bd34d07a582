import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { HOUR } from '../../utils/base/time';
import { coverageOf } from '../../utils/matching/coverage';
import { changeSettings, loadSettings } from '../../utils/platform/settings/store';
import { saveKey } from '../../utils/service/key';
import { nextSyncAt } from '../../utils/sources/feed/held';
import { syncFeed } from '../../utils/sources/feed/sync';
import { loadFeed } from '../../utils/sources/load';
import { readerOf } from '../../utils/sources/store';
import { loadLastSync, syncProgress } from '../../utils/sources/sync/state';
import { cancelTurn } from '../../utils/sources/sync/turns';
import { eventually, serve, stubRequestRules } from './support/network';

const records = (count) => Array.from({ length: count }, (_, at) => `{"value":"h${at}.example"}\n`).join('');

async function connected(settings) {
  stubRequestRules();
  let answer;
  const { url, requests } = await serve((response) => answer(response));
  await changeSettings(() => ({ serviceAddress: url, feedDays: 30, publicationDomain: '', ...settings }));
  await saveKey({ origin: url, key: 'key', temporary: false });
  function syncWith(status, body) {
    answer = (response) => response.writeHead(status).end(body);
    return syncFeed();
  }
  return {
    url,
    requests,
    answerWith: (next) => (answer = next),
    syncWith,
    sync: (text) => syncWith(200, gzipSync(text)),
    rows: async () => (await loadFeed(url)).generation.rows,
  };
}

test.each([
  ['{"value":"b.exa', 'cut off'],
  ['{"value":"b.example","threat_actor":{"name":"A"}\r\n\r\n', 'cut off'],
  ['{"value":"b.exa{"error":"timeout"}\n', 'cut off'],
  ['{"error":"query timed out"}\n', 'query timed out'],
  ['{"error":{"code":7,"message":"quota spent"}}', 'quota spent'],
  ['{"status":500,"message":"try later"}', 'try later'],
  ['{"ioc_hunter_metadata":[{"value":"b.example"}],"error":"partial"}', 'partial'],
  ['[{"value":"b.example"},{"errors":["no more"]}]', 'no more'],
  ['Internal Server Error', 'not a record'],
  ['<html>\n<style>\n{ color: red }\n</style></html>\n', 'not a record'],
  ['Traceback (most recent call last):\n  File "app.py"\nKeyError:\n{\'a\': 1}\n', 'not a record'],
  ['"Bad Gateway"\n', 'not a record'],
  ['{"code":500,"name":"Internal Server Error","description":"It failed"}', 'not a record'],
  ['{"error": Internal Server Error}', 'not a record'],
  ['null', 'not a record'],
  ['Internal Server Error\n[]', 'not a record'],
  ['{"errorType":"Timeout","elapsed":30}\n', 'not a record'],
])('a sound gzip that ends in %j replaces nothing', async (ending, message) => {
  const { sync, rows } = await connected();
  await sync(records(10));
  expect((await sync(records(7) + ending))?.message).toContain(message);
  expect(await rows()).toBe(10);
});

const GOOD = gzipSync(records(5000));

test.each([
  ['corrupt or truncated', 200, GOOD.subarray(0, GOOD.length / 2)],
  ['no bytes', 200, ''],
  ['checksum', 200, GOOD.with(-6, GOOD.at(-6) ^ 1)],
  ['HTML page', 200, '<html><body>Sign in</body></html>'],
  ['no records', 200, gzipSync('')],
  ['None of the 2 records', 200, gzipSync('{"value":"?"}\nnonsense')],
  ['A record is too large', 200, gzipSync(JSON.stringify({ value: 'a.example', description: 'x'.repeat(2e6) }))],
  ['access setting', 403, ''],
  ['server error (503)', 503, ''],
])('a bad reply says "%s", and replaces nothing', async (message, status, body) => {
  const { sync, syncWith, rows } = await connected();
  await sync(records(10));
  expect((await syncWith(status, body))?.message).toContain(message);
  expect(await rows()).toBe(10);
});

test('a 200 that is only an error shows its message', async () => {
  const { sync } = await connected();
  expect(await sync('{\n "detail": "Plan expired"\n}')).toMatchObject({
    kind: 'service-error',
    message: expect.stringContaining('Plan expired'),
  });
});

test('a bad record that is whole costs only itself, at the end too', async () => {
  const { sync, rows } = await connected();
  expect(
    await sync(`{"value":"a.example","error":"none"}\n{"value":"b.exa\n${records(3)}{"value": oops}\n`),
  ).toBeUndefined();
  expect(await rows()).toBe(4);
});

test('a feed that has always ended in a summary may go on doing so', async () => {
  const { sync, rows } = await connected();
  for (const count of [10, 7])
    expect([await sync(`${records(count)}{"count":${count}}`), await rows()]).toEqual([undefined, count]);
});

test('a feed that shrinks by over half is held, waits for the schedule, and is accepted with no call', async () => {
  const { url, sync, rows, requests } = await connected();
  await sync(records(1000));
  expect(await sync(records(499))).toMatchObject({ kind: 'shrunk', message: expect.stringMatching(/499.*1,000/) });
  expect(await rows()).toBe(1000);
  const lastSync = await loadLastSync(url);
  expect(nextSyncAt(await loadSettings(), lastSync, await loadFeed(url))).toBe(lastSync.at + 24 * HOUR);

  const { acceptHeldFeed, loadHeldFeed } = await import('../../utils/sources/feed/held');
  await acceptHeldFeed(url, (await loadHeldFeed(url)).generation.id);
  expect((await readerOf(await loadFeed(url)).listing(498)).indicator.value).toBe('h498.example');
  expect([await rows(), requests.length]).toEqual([499, 2]);
  expect([await loadHeldFeed(url), (await loadLastSync(url)).failure]).toEqual([undefined, undefined]);
});

test('a later sync takes the place of a held feed, which can then not be accepted', async () => {
  const { url, sync, rows } = await connected();
  const { acceptHeldFeed, loadHeldFeed } = await import('../../utils/sources/feed/held');
  await sync(records(1000));
  await sync(records(10));
  const seen = await loadHeldFeed(url);
  await sync(records(5));
  await expect(acceptHeldFeed(url, seen.generation.id)).rejects.toMatchObject({ failure: { kind: 'replaced' } });
  await sync(records(900));
  expect([await rows(), await loadHeldFeed(url)]).toEqual([900, undefined]);
});

test.each([
  ['exactly half is left', 1000, 500, {}, {}],
  ['it was small', 999, 1, {}, {}],
  ['its window is short', 1000, 1, { feedDays: 7 }, {}],
  ['the window changed', 1000, 1, { feedDays: 60 }, { feedDays: 30 }],
  ['the filter changed', 1000, 1, {}, { publicationDomain: 'lab.example' }],
])('a smaller feed is used at once if %s', async (_why, before, after, settings, change) => {
  const { sync, rows } = await connected(settings);
  await sync(records(before));
  await changeSettings(() => change);
  expect([await sync(records(after)), await rows()]).toEqual([undefined, after]);
});

test('a miss in a feed that its filter left empty says so', async () => {
  const { url, sync } = await connected({ publicationDomain: 'typo.example' });
  await sync('');
  expect(coverageOf(await loadFeed(url))).toMatch(/^Not checked.*filter typo\.example matches nothing/);
});

test('the progress of a download that stalls is that of its last bytes, and goes with it', async () => {
  const { url, answerWith } = await connected();
  answerWith((response) => response.write(records(3), () => setTimeout(() => response.write(records(4)), 20)));
  const synced = syncFeed();
  const bytes = (records(3) + records(4)).length;
  await eventually(async () => expect(await syncProgress.get()).toMatchObject({ stage: 'Downloading', bytes }));
  cancelTurn('feed');
  expect([(await synced).kind, await syncProgress.get(), await loadFeed(url)]).toEqual([
    'cancelled',
    undefined,
    undefined,
  ]);
});
