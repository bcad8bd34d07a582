import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { toCsv } from '../../utils/export/csv';
import { toSiemList } from '../../utils/export/formats';
import { toJson } from '../../utils/export/json';
import { toMarkdown } from '../../utils/export/markdown';
import { toMisp } from '../../utils/export/misp';
import { toStix } from '../../utils/export/stix';
import { parseListed } from '../../utils/indicators/listed';
import { readEnrichment } from '../../utils/providers/service/enrichment-reply';
import { readListText } from '../../utils/sources/lists/read-list';

const SHA256 = 'ab'.repeat(32);
const ODD_URL = String.raw`http://bad.example/it's?a=\b`;
const publication = {
  title: 'A report',
  publisher: 'research.example',
  url: 'https://research.example/1',
  date: Date.UTC(2026, 0, 10),
};

function item(value, status, context) {
  const { indicator } = parseListed(value);
  const listings =
    status === 'unlisted'
      ? []
      : [{ indicator, reason: 'exact', source: { name: 'Feed' }, malware: 'ReedLoader', publication }];
  return { indicator, status, context, listings };
}

const dossier = (items, more) => ({
  title: 'bad.example',
  at: Date.UTC(2026, 1, 1),
  tlp: 'amber',
  coverage: 'Not in the feed.',
  items,
  ...more,
});
const MIXED = dossier([
  item(ODD_URL, 'known'),
  item(SHA256, 'known'),
  item('198.51.100.3', 'unlisted'),
  item('github.com', 'muted'),
]);

test('STIX has deterministic observables, escaped patterns, and a marking on everything', () => {
  const [marking, ...objects] = JSON.parse(toStix(MIXED)).objects;
  expect(marking).toMatchObject({
    id: 'marking-definition--f88d31f6-486f-44da-b317-01333bde0b82',
    definition: { tlp: 'amber' },
  });
  // Computed with Python's uuid.uuid5 from the specification's namespace.
  expect(objects.find(({ type }) => type === 'ipv4-addr').id).toBe('ipv4-addr--28bb3599-77cd-5a82-a950-b5bc3caf07c4');
  expect(
    objects.filter(({ type }) => type === 'indicator').map(({ pattern, valid_from }) => [pattern, valid_from]),
  ).toEqual([
    [String.raw`[url:value = 'http://bad.example/it\'s?a=%5Cb']`, '2026-01-10T00:00:00.000Z'],
    [`[file:hashes.'SHA-256' = '${SHA256}']`, '2026-01-10T00:00:00.000Z'],
  ]);
  const ids = objects.map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  for (const { spec_version, object_marking_refs, object_refs = [], source_ref = [], target_ref = [] } of objects) {
    expect([spec_version, object_marking_refs]).toEqual(['2.1', [marking.id]]);
    expect(ids).toEqual(expect.arrayContaining([object_refs, source_ref, target_ref].flat()));
  }
});

test('a MISP event is unpublished, for the organisation only, and flags only what is known', () => {
  const { Event } = JSON.parse(toMisp(MIXED));
  expect(Event).toMatchObject({
    published: false,
    distribution: '0',
    date: '2026-02-01',
    Tag: [{ name: 'tlp:amber' }, {}],
  });
  expect(Event.Attribute.map(({ type, to_ids }) => `${type} ${to_ids}`)).toEqual([
    'url true',
    'sha256 true',
    'ip-dst false',
    'domain false',
    'comment false',
  ]);
});

test.each([toStix, toMisp, toJson])('importing what %o wrote ticks only the known values', async (write) => {
  const ticked = async (contents) =>
    (await readListText(write(contents))).groups
      .flatMap((group) => (group.ticked ? group.listings : []))
      .map(({ indicator }) => indicator.value);
  expect(await ticked(MIXED)).toEqual([ODD_URL, SHA256]);
  expect(await ticked(dossier([item('fine.example', 'unlisted')]))).toEqual([]);
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', ' =1', '=a\nb'])('%j stays text in CSV', (title) => {
  const [row] = Papa.parse(toCsv(dossier([item('a.example', 'known', title)])), { header: true }).data;
  expect(row).toMatchObject({ value: 'a.example', context: `'${title}`, published: '2026-01-10T00:00:00Z' });
});

test('Markdown has no live link, and a title cannot break out of its cell', () => {
  const Title = '![x](http://evil.example/p) | <b>\n# www.evil.example [.](//evil.example)';
  const enrichment = readEnrichment(
    JSON.stringify({
      phishing: [{ URL: 'https://bad.example/a?u=http://next.example', Title, SeenLast: '2026-01-02T03:04:05' }],
    }),
  );
  const markdown = toMarkdown(dossier([item('bad.example', 'known')], { enrichment, sample: true }));
  expect(markdown).not.toMatch(/https?:|\w\.example|[^\\]<|\]\(/);
  expect(markdown).toContain(String.raw`# bad[.]example \(sample data\)`);
  expect(
    markdown
      .trim()
      .split('\n')
      .at(-1)
      .split(/(?<!\\)\|/),
  ).toEqual(['', expect.any(String), expect.stringContaining('\\<b\\> \\#'), ' 2026-01-02T03:04:05Z ', '']);
});

test('the SIEM list is quoted and escaped', () => {
  expect(toSiemList(dossier(MIXED.items.slice(0, 1).concat(MIXED.items[2])))).toBe(
    String.raw`"http://bad.example/it's?a=\\b", "198.51.100.3"`,
  );
});
