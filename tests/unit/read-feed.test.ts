import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFeed } from '../../utils/sources/feed/read-feed';

async function read(file, size = 5000) {
  const bytes = Buffer.from(file);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += size) yield new Uint8Array(bytes.subarray(at, at + size));
  }
  const [listings, skipped] = [[], {}];
  for await (const batch of readFeed(chunks(), skipped)) for (const listing of batch) listings.push(listing);
  return { listings, skipped, values: listings.map(({ indicator }) => indicator.value) };
}

const recordsOf = (count) =>
  Array.from({ length: count }, (_, at) => ({
    value: `h${at}.example`,
    description: 'Ünï "x" [y] {z}',
    threat_actor: { synonyms: ['a'] },
  }));
const lines = (values, end = '\n') => values.map((value) => JSON.stringify(value)).join(end);
const wrapped = (records) => ({ ioc_hunter_metadata: records });

const LAYOUTS = {
  'a record per line': lines,
  'lines with a byte-order mark, CRLF and blanks': (records) => `\ufeff\r\n${lines(records, '\r\n\r\n')}\r\n`,
  'one array': JSON.stringify,
  'an indented array': (records) => JSON.stringify(records, null, 2),
  'an array with a record per line': (records) => `[${lines(records, ',\n')}]`,
  'one wrapper': (records) => JSON.stringify({ count: 1, ...wrapped(records), next: null }),
  'an indented wrapper': (records) => JSON.stringify(wrapped(records), null, 2),
  'a wrapper in an array': (records) => JSON.stringify([wrapped(records)]),
  'a wrapper per line, the second one long': (records) =>
    lines([wrapped(records.slice(0, 1)), wrapped(records.slice(1, -1)), wrapped(records.slice(-1))]),
  'indented records': (records) => records.map((record) => JSON.stringify(record, null, 1)).join('\n'),
};

test.each(Object.entries(LAYOUTS))('reads %s, small and large, gzipped and plain', async (_name, write) => {
  for (const records of [recordsOf(3), recordsOf(30_000)]) {
    for (const file of [write(records), gzipSync(write(records))]) {
      const { values, skipped, listings } = await read(file);
      expect([values.join(), skipped]).toEqual([records.map(({ value }) => value).join(), {}]);
      expect(listings.at(-1).publication.description).toBe(records[0].description);
    }
  }
});

test('a record with a value of its own is a record, whatever else it holds', async () => {
  const record = { ...wrapped([{ value: 'inner.example' }]), value: 'outer.example' };
  for (const file of [lines([record]), JSON.stringify(record, null, 1), JSON.stringify([record], null, 1)]) {
    expect((await read(file)).values).toEqual(['outer.example']);
  }
});

test('bad records are skipped and counted by reason', async () => {
  const { values, skipped } = await read(
    `{"value": oops}\n7\n{}\n{"value":"a.example","threat_actor":7,"published_at":[]}\n{"value":"n/a"}\n`,
  );
  expect(values).toEqual(['a.example']);
  expect(skipped).toEqual({
    'not valid JSON': { count: 1 },
    'not a record': { count: 1 },
    'no value': { count: 1 },
    'not an indicator': { count: 1, example: 'n/a' },
  });
});

test.each([
  1740061800,
  1740061800.0001,
  1740061800000,
  '1740061800',
  '2025-02-20T14:30:00',
  '2025-02-20 14:30:00',
  '2025-02-20T16:30:00.000+0200',
])('published_at %j is read as UTC', async (published_at) => {
  expect((await read(lines([{ value: 'a.example', published_at }]))).listings[0].publication.date).toBe(
    Date.UTC(2025, 1, 20, 14, 30),
  );
});

test("an actor's odd fields are read", async () => {
  const threat_actor = {
    id: '7',
    name: 'A',
    synonyms: [['B', null], 'C'],
    ransomware_group: 0,
    meta: { victims: ['X'], category: null },
  };
  expect((await read(lines([{ value: 'a.example', threat_actor }]))).listings[0].actor).toMatchObject({
    id: '7',
    synonyms: ['B', 'C'],
    ransomware: false,
    victims: ['X'],
  });
});

test.each([
  ['', 'no bytes'],
  ['\n<html>', 'HTML page'],
  ['{"value":"a.example"}\n{"value":"b.exa', 'cut off'],
  [gzipSync('[{"value":"a.example"},'), 'cut off'],
  ['[\n{"value":"a.example"} nonsense]', 'not valid JSON'],
  ['{"error":"quota"}', 'reported an error: "quota"'],
  ['{"count":7}', 'None of the 1 records'],
  [`{"value":"a.example","x":${'['.repeat(40)}${']'.repeat(40)}}`, 'nesting is too large'],
  [gzipSync('['.repeat(5e6)), 'nesting is too large'],
  [gzipSync(`{"value":"${'a'.repeat(5e7)}"}`), 'A record is too large'],
  [gzipSync('{}\n'.repeat(5_000_001)), '5,000,000 records'],
])('refuses bad file %#', (file, message) => expect(read(file)).rejects.toThrow(message));

const text = `${lines(recordsOf(40))}\n`;
const members = [text.slice(0, 700), '', text.slice(700)].map((part) => gzipSync(part));
const file = Buffer.concat(members);

test('several members are read in chunks of any size', () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 300 }), async (size) => {
      expect((await read(file, size)).values).toHaveLength(40);
    }),
  ));

test('a file cut anywhere within a member is refused', async () => {
  const boundaries = [members[0].length, members[0].length + members[1].length];
  for (let length = 1; length < file.length; length++) {
    if (!boundaries.includes(length))
      await expect(read(file.subarray(0, length)), `at ${length}`).rejects.toThrow('damaged');
  }
});

test('a flipped bit is refused, unless it changes nothing', async () => {
  const whole = await read(file);
  for (let bit = 0; bit < file.length * 8; bit += 3) {
    const flipped = Buffer.from(file);
    flipped[bit >> 3] ^= 1 << (bit % 8);
    const outcome = await read(flipped).catch((error) => error.failure && 'refused');
    if (outcome !== 'refused') expect(outcome, `bit ${bit}`).toEqual(whole);
  }
});
