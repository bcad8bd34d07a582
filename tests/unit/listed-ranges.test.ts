import fc from 'fast-check';
import ipaddr from 'ipaddr.js';
import { afterEach, expect, test, vi } from 'vitest';
import { findingsOf } from '../../utils/evidence/analysis/findings';
import { listToCsv } from '../../utils/export/csv';
import { itemsOf } from '../../utils/export/dossier';
import { defangValue } from '../../utils/indicators/defang';
import { findCandidates } from '../../utils/indicators/find';
import { parseListed, parseListedAll } from '../../utils/indicators/listed';
import { assessCandidates } from '../../utils/matching/candidates';
import { listingsFor, whyMatched } from '../../utils/matching/matched-listings';
import { matching } from '../../utils/matching/matcher';
import { readQuery } from '../../utils/matching/query';
import { matchOf } from '../../utils/page/paint';
import { withholder } from '../../utils/platform/settings/never-send';
import { readFeed } from '../../utils/sources/feed/read-feed';
import { deleteList, listingsIn, saveList } from '../../utils/sources/lists/store';
import { loadLists } from '../../utils/sources/load';
import { searchAll } from '../../utils/sources/search-all';
import { readerOf } from '../../utils/sources/store';
import { backupText, restoreText } from './support/backups';
import { dossier, written } from './support/dossiers';
import { setMuteList } from './support/records';

const listOf = (...values) => saveList({ name: 'Test', enabled: true, private: false }, values.flatMap(parseListedAll));
const query = async (text) => (await matching((matcher) => readQuery(matcher, text))).values[0];
const valuesOf = (listings) => listings.map(({ indicator }) => indicator.value);

async function deleteLists() {
  for (const { id } of await loadLists()) await (await deleteList(id)).settle();
}

afterEach(async () => {
  await deleteLists();
  await setMuteList([]);
});

test.each([
  ['192.0.2.64/26', '192.0.2.64 192.0.2.127 http://192.0.2.70:81/a ::ffff:192.0.2.70 192.0.2.96/27', 'known'],
  ['192.0.2.64/26', '192.0.2.63 192.0.2.128 192.0.2.0/24 http://a.example/192.0.2.64/26', 'unlisted'],
  ['2001:db8:1::/48', '2001:db8:1:: https://[2001:db8:1:ffff::1]/a 2001:DB8:1::/48', 'known'],
  ['::/8', '::ffff:192.0.2.1 192.0.2.1', 'unlisted'],
  ['10.0.0.0/7', '10.1.2.3 http://10.1.2.3/a 10.0.0.0/8', 'muted'],
  ['10.0.0.0/7', '10.0.0.0/7', 'known'],
  ['fc00::/7', 'fd00::1 fc00::/7', 'muted'],
  ['198.51.100.0/24', '198.51.100.9 198.51.100.130 198.51.100.128/26 198.51.100.128/25', 'muted'],
  ['198.51.100.0/24', '198.51.100.10 198.51.100.0/24', 'known'],
])('with %s listed, %s are %s', async (listed, found, status) => {
  await setMuteList(['198.51.100.9', '198.51.100.129/25', '198.51.100.128/30']);
  await listOf(listed);
  for (const text of found.split(' ')) expect((await query(text)).status, text).toBe(status);
});

test('a URL whose path is a number and the range that is spelled like it stay apart', async () => {
  await listOf('http://192.0.2.0/24', '203.0.113.0/24');
  expect((await query('192.0.2.9')).status).toBe('unlisted');
  expect((await query('192.0.2.0/24')).status).toBe('unlisted');
  expect((await query('http://203.0.113.0/24')).hits.map(({ reason }) => reason)).toEqual(['range']);
});

test('the address comes first, then its ranges from the narrowest, then related URLs', async () => {
  await listOf('http://192.0.2.9/a', '192.0.2.0/24', '192.0.2.9');
  await listOf('192.0.2.8/29');
  const { hits, indicator } = await query('192.0.2.9');
  expect((await listingsFor(hits)).map((listing) => whyMatched(listing, indicator))).toEqual([
    'Listed exactly',
    'In a listed range: 192[.]0[.]2[.]8/29',
    'In a listed range: 192[.]0[.]2[.]0/24',
    'A URL on this host is listed: hxxp://192[.]0[.]2[.]9/a',
  ]);
});

test('a range does not make an address of a version number', async () => {
  await listOf('192.0.2.0/24', '192.0.2.2');
  const candidates = findCandidates('version 192.0.2.1 and version 192.0.2.2');
  expect(valuesOf((await matching((matcher) => assessCandidates(matcher, candidates))).flat())).toEqual(['192.0.2.2']);
});

test('nor does a private list, whose value would otherwise show through the paint of a range', async () => {
  await listOf('192.0.2.0/24');
  await saveList({ name: 'Secret', enabled: true, private: true }, parseListedAll('192.0.2.2'));
  const [readings] = await matching((matcher) => assessCandidates(matcher, findCandidates('version 192.0.2.2')));
  expect(matchOf(readings, true)).toEqual({ known: ['192.0.2.2'], isWithheld: true });
});

test('a source with no ranges is asked no more because another has some', async () => {
  const plain = await listOf('a.example');
  await listOf('192.0.2.0/24', '192.0.2.0/25');
  const asked = vi.spyOn(readerOf(plain), 'placesHeld');
  await query('192.0.2.1');
  expect(plain.generation).not.toHaveProperty('prefixes');
  expect(asked).toHaveBeenCalledOnce();
});

test('an address is in just the ranges that trying each one finds', { timeout: 60_000 }, async () => {
  const group = fc.constantFrom('0', '0', '1', '8000', 'ffff');
  const ipv4 = fc.nat(255).map((last) => `192.0.2.${last}`);
  const ipv6 = fc.array(group, { minLength: 6, maxLength: 6 }).map((groups) => `2001:db8:${groups.join(':')}`);
  const range = fc.oneof(
    fc.tuple(ipv4, fc.integer({ min: 24, max: 31 })),
    fc.tuple(ipv6, fc.integer({ min: 32, max: 127 })),
  );
  const lists = fc.array(fc.array(range.map((parts) => parts.join('/'))), { maxLength: 3 });
  const property = fc.asyncProperty(lists, fc.array(fc.oneof(ipv4, ipv6), { minLength: 20 }), async (all, found) => {
    await deleteLists();
    for (const ranges of all) await listOf(...ranges);
    const assessments = await matching((matcher) => matcher.assess(found.map(parseListed)));
    for (const [at, { status, hits }] of assessments.entries()) {
      const address = ipaddr.parse(found[at]);
      const holding = all.flat().filter((text) => {
        const cidr = ipaddr.parseCIDR(text);
        return cidr[0].kind() === address.kind() && address.match(cidr);
      });
      expect(status).toBe(holding.length ? 'known' : 'unlisted');
      expect(new Set(valuesOf(await listingsFor(hits)))).toEqual(new Set(valuesOf(holding.map(parseListed))));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('the finding and the exports of an address name its range', async () => {
  await listOf('192.0.2.0/24');
  const value = await query('192.0.2.9');
  const items = await itemsOf([value]);
  const [finding] = findingsOf({ subject: value.indicator, listings: items[0].listings, listedParts: [] }, 0);
  expect(finding.text).toBe('Its range 192[.]0[.]2[.]0/24 is listed in your list "Test".');
  for (const label of ['CSV', 'JSON', 'STIX 2.1', 'MISP event'])
    expect(written(label, dossier(items)), label).toContain('192.0.2.0/24');
  expect(written('Markdown', dossier(items))).toContain('192[.]0[.]2[.]0/24');
});

test('a range is exported in CIDR form, is defanged, and is never sent', async () => {
  const list = await listOf('192.0.2.0-192.0.2.255', '2001:db8::/32');
  expect(await listToCsv(list)).toMatch(/\n192\.0\.2\.0\/24,ipv4-range,.*\r\n2001:db8::\/32,ipv6-range,/);
  const items = await itemsOf([await query('192[.]0[.]2[.]0/24'), await query('2001:db8::/32')]);
  expect(written('STIX 2.1', dossier(items))).toContain("[ipv6-addr:value = '2001:db8::/32']");
  expect(JSON.parse(written('MISP event', dossier(items))).Event.Attribute[0]).toMatchObject({
    type: 'ip-dst',
    value: '192.0.2.0/24',
  });
  expect(valuesOf(items).map(defangValue)).toEqual(['192[.]0[.]2[.]0/24', '2001[:]db8::/32']);
  expect(withholder({ neverSend: [] })(items[0].indicator)).toMatch(/never sent/);
});

test.each([
  [{ text: '192[.]0[.]2[.]77' }, '192.0.2.0/24 192.0.2.64/26'],
  [{ text: '192.0.2.65/26' }, '192.0.2.0/24 192.0.2.64/26'],
  [{ text: '192.0.2.0-192.0.2.255' }, '192.0.2.0/24'],
  [{ text: '/26' }, '192.0.2.64/26'],
  [{ text: '2001:DB8:5::1' }, '2001:db8::/32'],
  [{ text: '203.0.113.1' }, ''],
  [{ type: 'ipv6-range' }, '2001:db8::/32'],
])('a search for %o finds %s', async (search, expected) => {
  const list = await listOf('a.example', '192.0.2.0/24', '192.0.2.64/26', '2001:db8::/32');
  let rows;
  await searchAll([list], search, new AbortController().signal, ({ count, rowAt }) => {
    rows = Array.from({ length: count }, (_, at) => rowAt(at).row);
  });
  expect(valuesOf(await readerOf(list).listings(rows)).join(' ')).toBe(expected);
});

test('ranges come back from a backup, and match again', async () => {
  const stored = await listingsIn(await listOf('192.0.2.0/24', '2001:db8::/32', 'http://203.0.113.0/24'));
  const file = await backupText();
  await deleteLists();
  await restoreText(file);
  expect(await listingsIn((await loadLists())[0])).toEqual(stored);
  expect((await query('2001:db8::7')).status).toBe('known');
});

test("a feed's record may be a range", async () => {
  const lines = ['192.0.2.0/24', '203.0.113.7 - 203.0.113.9', '0.0.0.0/0'].map((value) =>
    JSON.stringify({ value, malware_name: 'Reed' }),
  );
  async function* chunks() {
    yield new TextEncoder().encode(lines.join('\n'));
  }
  const [skipped, listings] = [{}, []];
  for await (const batch of readFeed(chunks(), skipped)) listings.push(...batch);
  expect(valuesOf(listings)).toEqual(['192.0.2.0/24', '203.0.113.7', '203.0.113.8/31']);
  expect(listings.map(({ malware }) => malware)).toEqual(['Reed', 'Reed', 'Reed']);
  expect(Object.keys(skipped)).toEqual(['not an indicator']);
});
