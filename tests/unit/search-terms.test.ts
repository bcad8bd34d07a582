import { beforeAll, expect, test } from 'vitest';
import { parseListed } from '../../utils/indicators/listed';
import { saveList } from '../../utils/sources/lists/store';
import { searchAll } from '../../utils/sources/search-all';

const WINTER = {
  title: 'Winter lures',
  url: 'https://research.example/posts/winter/?part=2',
  description: 'MARSHKEY spyware aimed at couriers',
};
const SPRING = { title: 'Spring servers', description: 'Lures, and what came after winter' };
const HERON = { name: 'Paper Heron', description: 'Preys on logistics firms' };

const listing = (value, more) => ({ ...parseListed(value), ...more });
const listOf = (listings) => saveList({ name: 'Test', enabled: true, private: false }, listings);

async function rowsFound(source, text) {
  let last;
  await searchAll([source], { text }, new AbortController().signal, (results) => (last = results));
  return Array.from({ length: last.count }, (_, at) => last.rowAt(at).row).sort((a, b) => a - b);
}

let source;
beforeAll(async () => {
  source = await listOf([
    listing('lure.example', { publication: WINTER, actor: HERON }),
    listing('192.0.2.5:8443', { publication: WINTER, malware: 'ReedLoader' }),
    listing('192.0.2.5:9001', { publication: SPRING, note: 'Second stage' }),
    listing('http://198.51.100.7:8443/gate', { publication: SPRING }),
    listing('[2001:db8::5]:4444'),
  ]);
});

test.each([
  ['marshkey', 0, 1],
  ['logistics', 0],
  ['reedloader couriers', 1],
  ['heron  LURE.example winter', 0],
  ['stage 192[.]0[.]2', 2],
  ['heron reedloader'],
  ['winter lures', 0, 1, 3],
  ['"winter lures"', 0, 1],
  ['8443', 1, 3],
  [':9001', 2],
  ['192[.]0[.]2[.]5:8443', 1],
  ['198.51.100.7:8443', 3],
  ['[2001:db8::5]:4444', 4],
  ['lure.example:8080', 0],
  ['lure [.] example', 0],
  [WINTER.url, 0, 1],
  ['hxxps://research[.]example/posts', 0, 1],
])('%s finds its rows', async (text, ...rows) => {
  expect(await rowsFound(source, text)).toEqual(rows);
});

test('a record with a description of its own is not found by that of another in its report', async () => {
  const described = ['MARSHKEY', 'PEBBLEDOOR', 'MARSHKEY'].map((description, at) =>
    listing(`h${at}.example`, { publication: { title: 'One report', description } }),
  );
  const list = await listOf(described);
  expect([await rowsFound(list, 'marshkey'), await rowsFound(list, 'pebbledoor')]).toEqual([[0, 2], [1]]);
});

const ALIKE = [
  listing('192.0.2.5:443'),
  listing('192.0.2.5:8443'),
  listing('192.0.2.5:8443'),
  listing('a.example', { note: 'Sender' }),
  listing('a.example', { note: 'Landing page' }),
  listing('a.example', { note: 'Sender' }),
  listing('http://b.example:8080/'),
  listing('http://b.example:9090/'),
];

test('rows that differ in port or note are no repeats', async () => {
  expect(await rowsFound(await listOf(ALIKE), '')).toEqual([0, 1, 3, 4, 6, 7]);
});
