import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonical } from '../../utils/indicators/canonical';
import { checkSettings } from '../../utils/platform/settings/store';
import { readEnrichment } from '../../utils/providers/service/enrichment-reply';
import { readListText } from '../../utils/sources/lists/read-list';
import { asked, dossier, indicatorOf, item, written } from './support/dossiers';

const [SHA256, SHA1, FILE] = ['cd'.repeat(32), 'ef'.repeat(20), 'ab'.repeat(32)];
const ODD_URL = 'http://bad.example/a|b/100%?q={x}[1]#c#d';
const enrichment = { ...readEnrichment('{"phishing":[]}'), certificates: [{ sha256: SHA256, sha1: SHA1, names: [] }] };
const stixOf = (contents) => JSON.parse(written('STIX 2.1', contents)).objects;
const eventOf = (contents) => JSON.parse(written('MISP event', contents)).Event;
const ofType = (objects, wanted) => objects.filter(({ type }) => type === wanted);

test("a certificate's hash is a certificate's, once", () => {
  const contents = dossier([item(SHA256, 'known'), item(SHA1, 'known'), item(FILE, 'known')], { enrichment });
  const objects = stixOf(contents);
  expect(ofType(objects, 'indicator').map(({ pattern }) => pattern)).toEqual([
    `[x509-certificate:hashes.'SHA-256' = '${SHA256}']`,
    `[x509-certificate:hashes.'SHA-1' = '${SHA1}']`,
    `[file:hashes.'SHA-256' = '${FILE}']`,
  ]);
  expect([ofType(objects, 'x509-certificate').length, ofType(objects, 'file').length]).toEqual([2, 1]);
  expect(eventOf(contents).Attribute.flatMap(({ type, to_ids }) => (type === 'comment' ? [] : [type, to_ids]))).toEqual(
    ['x509-fingerprint-sha256', true, 'x509-fingerprint-sha1', true, 'sha256', true],
  );
  expect(JSON.parse(written('JSON', contents)).indicators.map(({ hashOf }) => hashOf)).toEqual([
    'certificate',
    'certificate',
    undefined,
  ]);
});

test.each(['STIX 2.1', 'MISP event', 'CSV', 'JSON'])(
  'importing our own %s ticks only the known values, as they were spelled',
  async (label) => {
    const items = [
      item(ODD_URL, 'known'),
      item(SHA256, 'known'),
      item('fine.example', 'unlisted', asked(undefined, 'No api.example')),
      item('near.example', 'related'),
      item('quiet.example', 'muted'),
    ];
    const more = {
      enrichment,
      subject: indicatorOf('fine.example'),
      page: { title: 'title.example', url: 'https://news.example/a', isWhole: true },
      notes: new Map([['fine.example', 'noted.example\n# other.example']]),
      overlaps: [{ kind: 'address', value: '192.0.2.9', strength: 'moderate', hosts: [indicatorOf('old.example')] }],
    };
    const ticked = async (some) =>
      (await readListText(written(label, dossier(some, more)))).groups.flatMap((group) =>
        group.ticked ? group.listings : [],
      );
    const listings = await ticked(items);
    expect(listings.map(({ indicator }) => indicator.value)).toEqual([ODD_URL, SHA256]);
    expect(await ticked(items.slice(2))).toEqual([]);
    const again = dossier([item(SHA256, 'known', { listing: listings[1] })]);
    expect(ofType(stixOf(again), 'x509-certificate')).toHaveLength(1);
  },
);

const CHARACTER = String.raw`(?:[\w\-.~!$&'()*+,;=:@/?]|%[\dA-Fa-f]{2})`;
const URI = new RegExp(String.raw`^\w+://${CHARACTER}*(?:\[[\da-f:]+\])?${CHARACTER}*(?:#${CHARACTER}*)?$`);

test('every URL in STIX follows RFC 3986', () => {
  const starts = fc.constantFrom('http://bad.example/', 'https://u%:p|@[2001:db8::1]:8443/', 'tcp://bad.example/?');
  fc.assert(
    fc.property(starts, fc.string(), (start, rest) => {
      const url = `${start}${rest} é|`;
      const { indicator } = canonical(url);
      const listings = [{ indicator, source: { name: 'Feed' }, publication: { url } }];
      const objects = stixOf(dossier([{ indicator, status: 'known', listings }]));
      const [{ value }] = ofType(objects, 'url');
      const [{ pattern, external_references = [] }] = ofType(objects, 'indicator');
      for (const each of [value, ...external_references.map((reference) => reference.url)]) expect(each).toMatch(URI);
      expect(pattern).toBe(`[url:value = '${value.replaceAll("'", "\\'")}']`);
    }),
  );
});

test('two spellings of one URI are one observable', () => {
  const objects = stixOf(dossier([item('http://a.example/a|b', 'known'), item('http://a.example/a%7Cb', 'known')]));
  expect(ofType(objects, 'url').map(({ value }) => value)).toEqual(['http://a.example/a%7Cb']);
});

test('overlaps are relationships in STIX, and attributes in MISP', () => {
  const hosts = [indicatorOf('b.example')];
  const overlaps = [
    { kind: 'certificate', value: SHA256, strength: 'strong', hosts },
    { kind: 'jarm', value: '2ad', strength: 'weak', caveat: 'common', hosts },
  ];
  const contents = dossier([item('a.example', 'unlisted')], { overlaps, subject: indicatorOf('a.example') });
  const objects = stixOf(contents);
  const names = new Map(objects.map(({ id, value, type }) => [id, value ?? type]));
  expect(
    ofType(objects, 'relationship').map((each) => [
      names.get(each.source_ref),
      names.get(each.target_ref),
      each.description,
    ]),
  ).toEqual([
    ['a.example', 'x509-certificate', `Overlap: Certificate ${SHA256} (strong)`],
    ['b.example', 'x509-certificate', `Overlap: Certificate ${SHA256} (strong)`],
    ['b.example', 'a.example', 'Overlap: JARM 2ad (weak: common)'],
  ]);
  expect(ofType(eventOf(contents).Attribute, 'jarm-fingerprint')).toMatchObject([
    { value: '2ad', to_ids: false, comment: 'Overlap: JARM 2ad (weak: common), shared by a.example, b.example' },
  ]);
});

test('a MISP event has the identifiers that the core format requires', () => {
  const event = eventOf(dossier([item('a.example', 'known')]));
  expect(event).toMatchObject({ id: '0', org_id: '0' });
  expect(event).not.toHaveProperty('orgc_id');
  expect(event.Attribute[0]).toMatchObject({ id: '0', event_id: '0' });
});

test('TLP:AMBER+STRICT can be chosen, and is the marking of the TLP 2.0 extension', () => {
  const contents = dossier([item('a.example', 'known')], checkSettings({ tlp: 'amber+strict' }));
  const [marking, ...objects] = stixOf(contents);
  expect(marking).toEqual({
    type: 'marking-definition',
    spec_version: '2.1',
    id: 'marking-definition--939a9414-2ddd-4d32-a0cd-375ea402b003',
    created: '2022-10-01T00:00:00.000Z',
    name: 'TLP:AMBER+STRICT',
    extensions: {
      'extension-definition--60a3c5c5-0d10-413e-aab3-9e08dde9e88d': {
        extension_type: 'property-extension',
        tlp_2_0: 'amber+strict',
      },
    },
  });
  expect(new Set(objects.flatMap((each) => each.object_marking_refs))).toEqual(new Set([marking.id]));
  expect(eventOf(contents).Tag[0]).toEqual({ name: 'tlp:amber+strict' });
});
