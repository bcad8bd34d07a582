import { beforeAll, expect, test } from 'vitest';
import { itemsOf } from '../../utils/export/dossier';
import { huntingFormats } from '../../utils/export/hunting';
import { parseListed } from '../../utils/indicators/listed';
import { matching } from '../../utils/matching/matcher';
import { readQuery, readValues } from '../../utils/matching/query';
import { cardFor } from '../../utils/page/card';
import { matchFinds } from '../../utils/reader/matches';
import { findsIn } from '../../utils/reader/part';
import { saveList } from '../../utils/sources/lists/store';
import { dossier } from './support/dossiers';

const inDocument = (text, links = []) => matching((matcher) => matchFinds(matcher, findsIn({ text, links }, 0)));

const READERS = {
  'pasted text': (text) => matching((matcher) => readValues(matcher, text)),
  'a page or a file': async (text) => (await inDocument(text)).items,
};

async function blocklist(label, rows) {
  const format = huntingFormats({}).find((each) => each.label === label);
  return format.write(dossier(await itemsOf(rows)));
}

beforeAll(() =>
  saveList({ name: 'Test', enabled: true, private: false }, ['bad.example', 'http://203.0.113.5/'].map(parseListed)),
);

test.each(Object.keys(READERS))('in %s, a URL with no path does not put its host on a blocklist', async (name) => {
  const wrapped = 'https://www.google.com/url?q=https://inner.example';
  const rows = await READERS[name](
    `given.example hxxps://docs.tenant[.]example/ http://198.51.100.9 https://[2001:db8::9]/ ${wrapped}`,
  );
  expect(await blocklist('Hosts file', rows)).toBe('0.0.0.0 given.example\n');
  expect((await blocklist('Plain list', rows)).split('\n').slice(0, 5)).toEqual([
    'given.example',
    'https://docs.tenant.example/',
    'http://198.51.100.9/',
    'https://[2001:db8::9]/',
    'https://inner.example/',
  ]);
});

test.each(Object.keys(READERS))('in %s, neither does a URL within another', async (name) => {
  const rows = await READERS[name](`
    https://urldefense.com/v3/__https://one.example/a__;!!x$
    hxxps://www.google[.]com/url?q=hxxps%3A%2F%2Ftwo[.]example%2Fa
    https://www.google.com/url?q=http%3A%2F%2F198.51.100.9%2Fa
    https://www.google.com/url?q=https://given.example/a and given.example
    https://www.google.com/url?q=https://bad.example/a
    https://www.google.com/amp/s/amp.bad.example/a
    https://urldefense.proofpoint.com/v2/url?u=https-3A__www.bad.example_a&d=x
    https://www.google.com/url?q=https%3A%2F%2Fsub.bad.example%2Fa
    https://www.google.com/url?q=http://203.0.113.5/
    hxxps://www.google[.]com/url?q=hxxps://bücher[.]example/a
    https://proxy.example/?to=tcp://unread.example`);
  const hosts = rows.flatMap(({ indicator, host }) => (host ? [] : indicator.value));
  expect(hosts.sort()).toEqual(['given.example', 'unread.example']);
  expect(rows.map(({ indicator }) => indicator.value)).toEqual(
    expect.arrayContaining([
      'https://one.example/a',
      'https://two.example/a',
      'http://198.51.100.9/a',
      'http://203.0.113.5/',
    ]),
  );
});

test.each(Object.keys(READERS))(
  "in %s, a site's URL is not counted beside its host, whichever comes first",
  async (name) => {
    for (const text of [
      'https://bad.example/ and bad.example',
      'bad.example, http://bad.example, https://bad.example/',
    ])
      expect(await READERS[name](text)).toMatchObject([{ indicator: { type: 'domain' }, host: undefined }]);
    expect(await READERS[name]('bad.example and https://bad.example:8443/')).toHaveLength(2);
  },
);

test.each(Object.keys(READERS))('in %s, the same host still counts where it is not wrapped', async (name) => {
  const rows = await READERS[name](`
    https://www.google.com/url?q=https://bad.example/a
    https://search.example/domain/bad.example`);
  expect(rows.map(({ indicator }) => indicator.value)).toContain('bad.example');
});

test('nor does a URL within the text of a link', async () => {
  const text = 'hxxps://www.google[.]com/url?q=hxxps://tenant[.]example/a';
  const { items } = await inDocument(text, [{ target: 'https://track.example/c', start: 0, end: text.length }]);
  expect(items.filter(({ host }) => !host)).toEqual([]);
});

test('a pasted URL is not replaced by a decoy in its query, though a gateway is by its target', async () => {
  const [phish, decoy] = ['https://trap.example/login.php?url=https://bank.example/a', 'https://bank.example/a'];
  const valuesBy = async (read, text) =>
    (await matching((matcher) => read(matcher, text))).map(({ indicator }) => indicator.value);
  expect(await valuesBy(readValues, phish)).toEqual([phish, decoy]);
  expect(await valuesBy(readValues, `https://www.google.com/url?q=${decoy}`)).toEqual([decoy]);
  expect(await valuesBy(async (...given) => (await readQuery(...given)).values, phish)).toEqual([decoy]);
});

test.each([
  ['bank.example', 'https://trap.example/a', '', true],
  ['https://bank.example/help', 'https://trap.example/a', '', true],
  ['bank.example', 'https://trap.example/a', ' and bank.example again', false],
  ['bank.example', 'https://scanner.example/domain/bank.example', '', false],
  ['bank.example', 'https://bank.example.trap.example/a', '', true],
  ['trap[.]example', 'https://scanner.example/result/7', '', false],
  ['trap.example', 'https://urlscan.io/result/7', '', false],
  ['bad.example', 'https://short.example/a', '', false],
])('%s, linked to %s%s, is only a pose: %s', async (text, target, rest, isOnlyPose) => {
  const { items } = await inDocument(text + rest, [{ target, start: 0, end: text.length }]);
  const { grounds } = items.find(({ indicator }) => indicator.value === text.replace('[.]', '.'));
  expect(grounds.reason === 'only the text of a link').toBe(isOnlyPose);
});

test("a site's URL gives its places and its mark to its host's row", async () => {
  const links = [{ target: 'https://bad.example/', start: 0, end: 4 }];
  const { items, matched } = await inDocument('Here is https://bad.example/ or bad.example', links);
  expect(items).toMatchObject([{ indicator: { value: 'bad.example' }, count: 2, isLinkOnly: false }]);
  expect(matched.map(({ value, match }) => `${value} ${match.paint}`)).toEqual(Array(3).fill('bad.example whole'));
});

test.each([
  ['https://bad.example/', 'https://bad.example/', 'Listed as bad[.]example'],
  ['http://203.0.113.5', 'http://203.0.113.5/', 'Listed exactly'],
  ['203.0.113.5', '203.0.113.5', 'Listed as hxxp://203[.]0[.]113[.]5/'],
])('the card of %s has it as written, and says how it is listed', async (text, value, match) => {
  const { facts } = await matching((matcher) => cardFor(matcher, { text, spelling: 'marked' }, { pageUrl: '' }));
  expect([facts.value, Object.fromEntries(facts.rows).Match]).toEqual([value, match]);
});
