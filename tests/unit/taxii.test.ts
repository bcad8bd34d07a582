import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { CAMPAIGN } from '../../sandbox/campaign';
import { listen, sandbox } from '../../sandbox/server';
import { DAY } from '../../utils/base/time';
import { listingsIn } from '../../utils/sources/lists/store';
import { basic, bearer, partSecrets } from '../../utils/sources/subscriptions/address';
import { downloadForPreview } from '../../utils/sources/subscriptions/file';
import { ListServer } from '../../utils/sources/subscriptions/server';
import { discoverCollections } from '../../utils/sources/subscriptions/taxii-discovery';
import { Turn } from '../../utils/sources/sync/turns';
import { serve, stubRequestRules } from './support/network';
import { subscribed } from './support/subscriptions';

beforeEach(() => void stubRequestRules());
afterEach(() => vi.useRealTimers());

function discover(address, credentials) {
  const { secret, ...subscription } = partSecrets(address, credentials);
  return discoverCollections(new ListServer(subscription, secret, new Turn('test', new AbortController().signal)));
}

test("every address of the sandbox's server leads to its collections, with either kind of credentials", async () => {
  const { url, close } = await listen(sandbox());
  onTestFinished(close);
  const all = await discover(`${url}/taxii2/`, bearer('Bearer sandbox'));
  expect(all.map(({ title }) => title)).toEqual(['Sample campaign', 'Sample scanners']);
  for (const path of ['intel', 'intel/collections/'])
    expect(await discover(`${url}/taxii2/${path}`, basic('me', 'sandbox'))).toEqual(all);
  expect(await discover(all[0].address)).toMatchObject([{ title: 'Sample campaign' }]);
  await expect(discover(`${url}/taxii2/`, basic('me', 'wrong'))).rejects.toThrow('refused the request (401)');
  const { refresh, values } = await subscribed(`${all[0].address}objects`, { isTaxii: true });
  await refresh();
  expect(await values()).toEqual([CAMPAIGN.control, CAMPAIGN.controlAddress, CAMPAIGN.sha256]);
});

test('a root on another origin gets no credentials, one that refuses is passed over, and so is an unreadable collection', async () => {
  const collections = [
    { id: 'a', can_read: true },
    { id: 'b', can_read: false },
  ];
  const other = await serve((response) => response.end(JSON.stringify({ collections })));
  const own = await serve((response, { path }) =>
    path === '/' ? response.end(JSON.stringify({ api_roots: ['/closed', other.url] })) : response.writeHead(403).end(),
  );
  expect(await discover(own.url, bearer('sesame'))).toMatchObject([{ address: `${other.url}/collections/a/` }]);
  expect([own, other].map(({ requests }) => requests[0].headers.authorization)).toEqual(['Bearer sesame', undefined]);
});

const indicator = (letter, more) => ({
  type: 'indicator',
  id: `indicator--${letter}`,
  modified: '2026-01-01T00:00:00Z',
  pattern: `[domain-name:value = '${letter}.example']`,
  ...more,
});

/** Gives two objects a page, in the order of `objects`, and pages by `next` or only by time. */
async function collectionOf(objects, { hasNext }) {
  const addedAt = (at) => `2026-01-01T00:00:00.${String(at).padStart(6, '0')}Z`;
  const server = await serve((response, { path }) => {
    if (server.answer) return server.answer(response, path);
    const query = new URL(path, server.url).searchParams;
    const after = objects.findLastIndex((_, at) => addedAt(at) <= (query.get('added_after') ?? ''));
    const start = Number(query.get('next') ?? after + 1);
    const page = objects.slice(start, start + 2);
    const more = start + 2 < objects.length;
    if (page.length) response.setHeader('x-taxii-date-added-last', addedAt(start + page.length - 1));
    response.end(
      JSON.stringify(page.length ? { objects: page, more, next: hasNext && more ? `${start + 2}` : undefined } : {}),
    );
  });
  const own = await subscribed(`${server.url}/root/collections/one/`, { isTaxii: true });
  await own.refresh();
  return { server, addedAt, ...own, letters: async () => (await own.values()).map(([letter]) => letter).join('') };
}

test.each([true, false])('a collection is paged, and then followed by added_after (with next: %s)', async (hasNext) => {
  const soon = new Date(Date.now() + DAY).toISOString();
  const objects = [
    indicator('a'),
    indicator('b', { valid_until: soon }),
    { type: 'malware', id: 'm' },
    indicator('c'),
    indicator('d'),
  ];
  const { server, refresh, letters, addedAt } = await collectionOf(objects, { hasNext });
  expect([await letters(), server.requests.length]).toEqual(['abcd', 3]);

  const later = { modified: '2026-02-01T00:00:00Z' };
  objects.push(
    indicator('a', { ...later, revoked: true }),
    indicator('a'),
    indicator('e', { ...later, id: 'indicator--c' }),
  );
  await refresh();
  expect(server.requests[3].path).toBe(
    `/root/collections/one/objects/?limit=1000&added_after=${encodeURIComponent(addedAt(4))}`,
  );
  expect(await letters()).toBe('bed');

  vi.setSystemTime(Date.now() + 2 * DAY);
  await refresh();
  expect(await letters()).toBe('ed');

  objects.splice(4, 1);
  vi.setSystemTime(Date.now() + 6 * DAY);
  await refresh();
  expect(await letters()).toBe('e');
});

test.each([
  ['more with no way to it', (response) => response.end('{"more":true}'), 'no way to the next page'],
  ['a sign-in page', (response) => response.end('<html>'), 'sign-in page'],
  ['an error with status 200', (response) => response.end('{"title":"No","http_status":"403"}'), 'not a TAXII'],
  [
    'a second page that fails',
    (response, path) =>
      path.includes('next=')
        ? response.writeHead(500).end()
        : response.end(JSON.stringify({ more: true, next: 'x', objects: [indicator('z')] })),
    'server error',
  ],
])('%s changes nothing, and the next refresh loses nothing', async (_name, answer, message) => {
  const objects = [indicator('a')];
  const { server, refresh, letters } = await collectionOf(objects, { hasNext: true });
  objects.push(indicator('b'));
  server.answer = answer;
  expect([(await refresh()).message, await letters()]).toEqual([expect.stringContaining(message), 'a']);
  server.answer = undefined;
  await refresh();
  expect(await letters()).toBe('ab');
});

test('a collection whose indicators are all gone is still read from its start each week', async () => {
  const objects = [indicator('a')];
  const { refresh, letters } = await collectionOf(objects, { hasNext: true });
  objects.length = 0;
  vi.setSystemTime(Date.now() + 8 * DAY);
  expect([await refresh(), await letters()]).toEqual([undefined, '']);
});

test('a server may give the same token for each page, and is sent a limit', async () => {
  const { server, refresh, letters } = await collectionOf([], { hasNext: true });
  const pages = ['a', 'b', 'c', 'd'];
  server.answer = (response) =>
    response.end(JSON.stringify({ objects: [indicator(pages.shift())], more: pages.length > 0, next: 'same' }));
  expect([await refresh(), await letters()]).toEqual([undefined, 'abcd']);
  expect(server.requests.every(({ path }) => path.includes('limit='))).toBe(true);
});

test('a page with nothing new is a loop, whatever its token', async () => {
  const { server, refresh } = await collectionOf([], { hasNext: true });
  server.answer = (response) =>
    response.end(JSON.stringify({ objects: [indicator('a')], more: true, next: `${server.requests.length}` }));
  expect([(await refresh()).message, server.requests.length]).toEqual([
    expect.stringContaining('no way to the next'),
    3,
  ]);
});

test('of many API roots the user chooses one, before any is asked', async () => {
  const roots = Array.from({ length: 44 }, (_, at) => `/api/v${at}/`);
  const { url, requests } = await serve((response) =>
    response.end(JSON.stringify({ api_roots: roots, default: roots[7] })),
  );
  const found = await discover(url);
  expect([found.length, found[0], requests.length]).toMatchObject([44, { address: url + roots[7], isRoot: true }, 1]);
});

test('a relationship that comes in a later refresh names the malware', async () => {
  const objects = [indicator('a'), { type: 'malware', id: 'malware--m', name: 'ReedLoader' }];
  const { refresh, list } = await collectionOf(objects, { hasNext: true });
  objects.push({
    type: 'relationship',
    id: 'relationship--r',
    relationship_type: 'indicates',
    source_ref: 'indicator--a',
    target_ref: 'malware--m',
  });
  await refresh();
  expect(await listingsIn(await list())).toMatchObject([{ malware: 'ReedLoader' }]);
});

test('a 429 between two pages is waited out, since starting again would only meet it again', async () => {
  const { server, refresh, letters } = await collectionOf([indicator('a')], { hasNext: true });
  const replies = [
    (response) => response.end(JSON.stringify({ more: true, next: 'x', objects: [indicator('b')] })),
    (response) => response.writeHead(429, { 'retry-after': 1 }).end(),
    (response) => response.end(JSON.stringify({ objects: [indicator('c')] })),
  ];
  server.answer = (response) => replies.shift()(response);
  expect([await refresh(), await letters()]).toEqual([undefined, 'abc']);
});

test('a time of adding that is no time is not sent back', async () => {
  const { server, refresh } = await collectionOf([], { hasNext: true });
  server.answer = (response) =>
    response
      .writeHead(200, { 'x-taxii-date-added-last': 'undefined' })
      .end(JSON.stringify({ objects: [indicator('a')] }));
  await refresh();
  await refresh();
  expect(server.requests.at(-1).path).not.toContain('added_after');
});

test.each([
  ['/taxii2/', { title: 'Server', api_roots: ['/root/'] }],
  ['/root/collections/one/objects/', { more: true, next: '2', objects: [indicator('a')] }],
])('%s is known for TAXII even if it comes as plain JSON', async (start, resource) => {
  const server = await serve((response, { path }) =>
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify(path === start ? resource : { collections: [{ id: 'one' }] })),
  );
  const channel = new BroadcastChannel('preview:1');
  onTestFinished(() => channel.close());
  const posted = new Promise((resolve) => channel.addEventListener('message', ({ data }) => resolve(data)));
  await downloadForPreview('preview:1', { address: server.url + start });
  expect((await posted).collections).toHaveLength(1);
});
