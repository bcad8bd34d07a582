// A secret is taken out of a reply or an address before that is stored.

import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { attempt } from '../../utils/base/attempt';
import { addToCase, blankCase } from '../../utils/cases/add';
import { cleanStoredAgain, cleanStoredOnce } from '../../utils/cases/clean';
import { openHistory } from '../../utils/cases/evidence';
import { loadCaseValues } from '../../utils/cases/store';
import { statsFor } from '../../utils/evidence/stats/refresh';
import { pageContents } from '../../utils/export/contents';
import { placeWithoutSecrets } from '../../utils/platform/secrets/place';
import { changeSettings } from '../../utils/platform/settings/store';
import { database } from '../../utils/platform/storage/database';
import { service } from '../../utils/providers/service';
import { removeKey, saveKey } from '../../utils/service/key';
import { readFeed } from '../../utils/sources/feed/read-feed';
import { syncFeed } from '../../utils/sources/feed/sync';
import { listingsIn } from '../../utils/sources/lists/store';
import { bearer } from '../../utils/sources/subscriptions/address';
import { ask } from './support/answers';
import { serve, stubRequestRules } from './support/network';
import { subscribed } from './support/subscriptions';

const KEY = 'not-a-real/key+0123456789';
const JWT = 'eyJhbGciOiJub25lIn0.eyJzdWIiOiJzYW1wbGUifQ.c2lnbmF0dXJl';
const HOST = { type: 'domain', value: 'a.example' };

const diskText = async (...stores) => {
  const db = await database();
  return JSON.stringify(await Promise.all(stores.map((name) => db.getAll(name))));
};

async function serviceThatSends(body) {
  stubRequestRules();
  const { url } = await serve((response) => response.end(body));
  await changeSettings(() => ({ serviceAddress: url }));
  await saveKey({ origin: url, key: KEY, temporary: true });
  return openHistory({ origin: url, isPrivateWindow: false });
}

const CALLS = {
  lookup: async (history) => (await ask(history, HOST, Date.now())).failure,
  statistics: async (history) => (await attempt(() => statsFor({ days: 7 }, history, Date.now()))).failure,
  feed: () => syncFeed(),
};

test.each([
  ...Object.keys(CALLS).map((name) => [name, { error: `Token ${KEY} is spent` }, 'Token [the key] is spent']),
  ['lookup', { token: KEY }, '{"token":"[the key]"}'],
  ['lookup', { error: `${'x'.repeat(185)} ${KEY}` }, 'x [the key]'],
])('the failure of a %s does not have the key (%#)', async (name, body, text) => {
  const { message } = await CALLS[name](await serviceThatSends(JSON.stringify(body)));
  expect(message).toContain(text);
  expect(message).not.toContain('not-a-real');
});

test.each([
  ['as it is', KEY],
  ['as PHP writes JSON', KEY.replace('/', '\\/')],
  ['as .NET writes JSON', KEY.replace('+', '\\u002B')],
  ['in an address', encodeURIComponent(KEY)],
])('a result that echoes the key %s is stored without it', async (_name, spelling) => {
  const history = await serviceThatSends(`{"ips":[{"ip":"192.0.2.1"}],"echo":"for ${spelling}."}`);
  await ask(history, HOST, Date.now());
  expect((await history.reply(service, HOST)).raw).toBe('{"ips":[{"ip":"192.0.2.1"}],"echo":"for [the key]."}');
});

test('a feed that echoes the key is stored without it, wherever its chunks end', async () => {
  const line = JSON.stringify({ value: 'a.example', publication_url: `https://blog.example/?token=${KEY}` });
  for (let cut = 1; cut < line.length; cut++) {
    const chunks = [line.slice(0, cut), line.slice(cut)].map((text) => new TextEncoder().encode(text));
    const listings = [];
    for await (const batch of readFeed(ReadableStream.from(chunks), {}, { secrets: [KEY] })) listings.push(...batch);
    expect(listings.map(({ publication }) => publication.url)).toEqual(['https://blog.example/?token=[the key]']);
  }
  await serviceThatSends(gzipSync(line));
  expect(await syncFeed()).toBeUndefined();
  expect(await diskText('blocks')).toContain('token=[the key]');
});

test("a list that echoes its subscription's secrets is stored without them, and with all of its values", async () => {
  stubRequestRules();
  const hash = 'ab12'.repeat(16);
  const rows = [
    'a.example,For sesame-street at ?k=hunter2hunter&x=phishing about phishing',
    `${hash},`,
    `http://phishing.example/${hash},`,
  ];
  const { url } = await serve((response) => response.end(gzipSync(['ioc,note', ...rows].join('\n'))));
  const { refresh, list, values } = await subscribed(`${url}/${hash}/?k=hunter2hunter&x=phishing`, {
    credentials: bearer('sesame-street'),
  });
  await refresh();
  expect((await listingsIn(await list()))[0].note).toBe('For [the key] at ?k=[the key]&[the key] about phishing');
  expect(await values()).toEqual(rows.map((row) => row.split(',')[0]));
});

test('what an earlier version stored is cleaned, and again when a key is entered', async () => {
  const db = await database();
  const reply = { at: 1, raw: `{"ips":[],"asked":{"token":"some-older-key"},"echo":"${KEY}"}` };
  const stores = ['replies', 'first-replies'];
  for (const store of stores) await db.put(store, reply, ['one', 'a.example', 'service']);
  await removeKey();

  await cleanStoredOnce();
  expect(await diskText(...stores)).not.toContain('some-older-key');
  await saveKey({ origin: 'https://service.example', key: KEY, temporary: true });
  await cleanStoredAgain();
  for (const store of stores)
    expect((await db.get(store, ['one', 'a.example', 'service'])).raw).toBe(
      '{"ips":[],"asked":{"token":"[the key]"},"echo":"[the key]"}',
    );
});

test.each([
  ['/?access_token=abc#id_token=def', '/'],
  ['/alert?id=7&access_token=abc&tab=2#top', '/alert?id=7&tab=2#top'],
  ['/app#/alerts/7?apiKey=abc&view=all', '/app#/alerts/7?view=all'],
  ['/back?code=4-0AbCdEfGh1jKlMnOp&state=x', '/back?state=x'],
  ['/a.pdf?X-Amz-Credential=abc&X-Amz-Expires=60&X-Amz-Signature=def', '/a.pdf?X-Amz-Expires=60'],
  ['/a.pdf?sv=2024&sig=abc%3D', '/a.pdf?sv=2024'],
  ['/case;jsessionid=0123ABCD?id=7', '/case?id=7'],
  ['/in?next=%2Fhome%3Faccess_token%3Dabc&lang=en', '/in?lang=en'],
  ['/?t=Zx3kP9aB7cQ1mN4tY8wE', '/'],
  ['/?SAMLResponse=abc&password=def&PHPSESSID=ghi', '/'],
  [`/share/${JWT}/view?id=${JWT}`, '/share/***/view'],
  ['/reset-password/token/abcdef', '/reset-password/token/***'],
  ['/#/access_token=abc&view=all', '/#/view=all'],
  ['/?passcode=1234&pw=a;b&hmac=abcd&id=7', '/?id=7'],
  ['/invite/Zx3kP9aB7cQ1mN4tY8wE', '/invite/***'],
  ['/?state=%7B%22access_token%22%3A%22abc%22%7D', '/'],
  ...[
    '/?alert=AWx8Zq2pLm9Kd3Fg7Hj1&q=url%3D*%3Ftoken%3D*',
    '/browse?key=SOC-12&ticket=4711&country_code=US&author=staff&design=2',
    '/app/search?q=search%20index%3Dproxy&sid=1767225600.123',
    `/alerts/00000000-0000-4000-8000-000000000001?alertId=Zx3kP9aB7cQ1mN4tY8wE&file=${'ab12'.repeat(16)}`,
    '/hunting?query=H4sIAAAAAAAAA0tJLctMTvVLLSnPL8p2LUvNKylW',
    '/blog/token/stealing-explained-2026?signature_id=2027&keyword=loader',
  ].map((path) => [path, path]),
])('a page at %s is said to be at %s', (path, kept) => {
  const place = placeWithoutSecrets({ url: `https://me:pw@siem.example${path}`, title: `siem.example${path}` });
  expect(place).toEqual({ url: `https://siem.example${kept}`, title: `siem.example${kept}` });
});

test("a page's export and a case get no token, not even through a title", async () => {
  const place = { title: 'siem.example/?access_token=abc', url: 'https://siem.example/?access_token=abc#id_token=def' };
  const kept = { title: 'siem.example/', url: 'https://siem.example/' };
  expect((await pageContents('siem.example', place, [])).page).toEqual(kept);
  const made = blankCase('Tokens');
  await addToCase(made, [{ type: 'domain', value: 'b.example' }], place);
  expect((await loadCaseValues(made.id))[0].foundIn).toEqual([kept]);
});
