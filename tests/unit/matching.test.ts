import { beforeAll, expect, test } from 'vitest';
import { parseListed } from '../../utils/indicators/listed';
import { listingsFor } from '../../utils/matching/matched-listings';
import { matching } from '../../utils/matching/matcher';
import { readQuery } from '../../utils/matching/query';
import { deleteList, saveList } from '../../utils/sources/lists/store';
import { setMuteList } from './support/records';

const SHA1 = 'ab'.repeat(20);

const listOf = (listings) => saveList({ name: 'Test', enabled: true, private: false }, listings);
const query = async (text) => (await matching((matcher) => readQuery(matcher, text))).values;

async function statusOf(listed, found) {
  const { id } = await listOf([parseListed(listed)]);
  const value = (await query(`seen at ${found} today`)).at(-1);
  await (await deleteList(id)).settle();
  return value?.status;
}

beforeAll(() => setMuteList(['allowed.example', '*.ours.example', '198.51.100.0/24', 'http://muted.example/a']));

test.each([
  [
    'bad.example.com',
    'BAD[.]example[.]com bad.example.com. hxxps://bad.example.com/x a@bad.example.com cdn.bad.example.com',
    'known',
  ],
  ['bad.a.example', 'a.example notbad.a.example bad.a.example.example.org', 'unlisted'],
  ['netlify.app', 'someone.netlify.app', 'unlisted'],
  ['someone.netlify.app', 'someone.netlify.app a.someone.netlify.app', 'known'],
  [
    'pastebin.com/raw/abc',
    'https://pastebin.com/raw/abc http://pastebin.com:80/raw/abc#x pastebin.com:443/raw/abc?a=1',
    'known',
  ],
  ['pastebin.com/raw/abc', 'pastebin.com https://pastebin.com/raw/ABC', 'muted'],
  ['http://a.example/p,q.exe', 'http://a.example/p,q.exe,', 'known'],
  ['a.example/p?id=1', 'https://a.example/p?id=1&x=2', 'known'],
  ['a.example/p?id=1', 'a.example/p?id=12 a.example/p a.example:8080/p?id=1', 'related'],
  ['https://bad.example.com/', 'bad.example.com', 'known'],
  ['someone@gmail.com', 'SomeOne@GMAIL.com', 'known'],
  ['someone@gmail.com', 'gmail.com', 'muted'],
  ['gmail.com', 'other@gmail.com', 'unlisted'],
  ['https://host.example.com/payload', 'host.example.com https://host.example.com/other', 'related'],
  ['203.0.113.9:443', '203.0.113.9 http://203.0.113.9/a', 'known'],
  ['bücher.example.com', 'xn--bcher-kva.example.com', 'known'],
  ['xn--bcher-kva.example.com', 'BÜCHER.example.com', 'known'],
  [SHA1.toUpperCase(), SHA1, 'known'],
  ['2001:0db8:0:0:0:0:0:1', '2001:db8::1', 'known'],
  ...['github.com', 'www.google.com', 'drive.google.com', 'api.telegram.org', '8.8.8.8', 'ipinfo.io', '10.0.0.1'].map(
    (name) => [name, name, 'muted'],
  ),
  ['github.com', 'someone.github.com', 'unlisted'],
  ['http://10.0.0.1/a', 'http://10.0.0.1/a', 'muted'],
  ['setup.zip', 'setup.zip', 'known'],
  ['other.zip', 'setup.zip', undefined],
  ['allowed.example', 'allowed.example https://allowed.example/a', 'muted'],
  ['allowed.example', 'a.allowed.example', 'unlisted'],
  ['a.allowed.example', 'a.allowed.example', 'known'],
  ['https://a.ours.example/x', 'https://a.ours.example/x ours.example', 'muted'],
  ['muted.example/a', 'https://muted.example/a?b=1', 'muted'],
  ['198.51.100.7', '198.51.100.7', 'muted'],
])('with %s listed, each of "%s" is %s', async (listed, texts, status) => {
  for (const found of texts.split(' ')) expect(await statusOf(listed, found), found).toBe(status);
});

test('across many blocks and shards, an indicator keeps every publication and its own note', async () => {
  const listings = Array.from({ length: 40_000 }, (_, at) => ({
    ...parseListed(at % 10_000 ? `h${at}.example` : 'often.example'),
    publication: {
      title: `Report ${at % 700}`,
      date: 1e12 + (at % 700),
      description: at === 30_000 ? 'Its own context' : 'Usual',
    },
    actor: { name: `Actor ${at % 70}` },
  }));
  const { id, generation } = await listOf(listings);
  expect(generation).toMatchObject({ rows: 40_000, indicators: 39_997, shards: 3 });
  expect(
    (await query(listings.map(({ indicator }) => indicator.value).join(' '))).every(({ status }) => status === 'known'),
  ).toBe(true);
  const matched = await listingsFor((await query('often.example'))[0].hits);
  expect(matched.map(({ publication, actor, note }) => [publication.title, actor.name, note])).toEqual([
    ['Report 600', 'Actor 40', 'Its own context'],
    ['Report 400', 'Actor 50', undefined],
    ['Report 200', 'Actor 60', undefined],
    ['Report 0', 'Actor 0', undefined],
  ]);
  await (await deleteList(id)).settle();
});

test.each([
  ['"bad[.]example",', 'bad.example'],
  ['(setup.zip)', 'setup.zip'],
  ['bad.example:8443', 'bad.example'],
  ['bad.example,bad.test', 'bad.example', 'bad.test'],
  ['https://bad.example/a,b/192.0.2.1', 'https://bad.example/a,b/192.0.2.1'],
  ['https://bad.example/a,https://bad.test/b', 'https://bad.example/a', 'https://bad.test/b'],
  ['mailto:A@bad.example?subject=Hi', 'a@bad.example'],
  ['https://gateway.example/?u=https%3A%2F%2Fbad.example%2Fa', 'https://bad.example/a'],
  ['https://bad.example/login?next=https://bank.example/', 'https://bad.example/login?next=https://bank.example/'],
  ['https://wiki.corp/page', 'wiki.corp'],
  ['loader.exe'],
])('looking up %j means %j', async (text, ...values) => {
  expect((await query(text)).map(({ indicator }) => indicator.value)).toEqual(values);
});
