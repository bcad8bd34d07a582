import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { itemsOf } from '../../utils/export/dossier';
import { unlistedMeans } from '../../utils/export/prose';
import { statsToCsv, statsToJson } from '../../utils/export/stats';
import { readEnrichment } from '../../utils/providers/service/enrichment-reply';
import { asked, dossier, formatOf, indicatorOf, item, written } from './support/dossiers';

const FETCHED = '2026-01-31T08:00:00Z';
const fetchedAt = Date.parse(FETCHED);
const CERTIFICATE = 'cd'.repeat(32);
const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
const unescaped = (markdown) => markdown.replace(/\\(.)/g, '$1').replaceAll('[.]', '.');

/** All that each format says of one value, as text. */
const SAID_OF = {
  Markdown: (file, value) =>
    unescaped(file)
      .split('\n')
      .find((line) => line.startsWith(`| \`${value}\``)),
  CSV: (file, value) => Object.values(rowsOf(file).find((row) => row.value === value)).join(' '),
  JSON: (file, value) => JSON.stringify(JSON.parse(file).indicators.find((each) => each.value === value)),
  'STIX 2.1'(file, value) {
    const { objects } = JSON.parse(file);
    const { id } = objects.find((each) => each.value === value);
    return objects
      .filter(({ type, name, object_refs }) => name === value || (type === 'note' && object_refs.includes(id)))
      .map(({ content, description }) => content ?? description)
      .join(' ');
  },
  'MISP event': (file, value) => JSON.parse(file).Event.Attribute.find((each) => each.value === value).comment,
};

describe.each(Object.keys(SAID_OF))('%s', (label) => {
  const said = (contents, value) => SAID_OF[label](written(label, contents), value);

  test('agrees with the model on each status, fetch time and failure', () => {
    const lookups = [
      [asked({ at: fetchedAt, hasData: true }), /result|Fetched/],
      [asked({ at: fetchedAt, hasData: false }), /no.data/],
      [asked(), /not.asked/],
      [asked(undefined, 'Refused (401).'), /failed/],
      [asked({ at: fetchedAt, hasData: true }, 'Server error (500).'), /failed/],
    ];
    const cases = ['known', 'related', 'muted', 'unlisted'].flatMap((status) =>
      lookups.map(([lookup, wording]) => ({ status, lookup, wording })),
    );
    const contents = dossier(cases.map(({ status, lookup }, at) => item(`h${at}.example`, status, lookup)));
    for (const [at, { status, lookup, wording }] of cases.entries()) {
      const text = said(contents, `h${at}.example`);
      const [{ answer, failure }] = lookup.answers;
      expect(text).toMatch(wording);
      expect([...new Set(text.match(/known|related|muted|unlisted/g))]).toEqual([status]);
      expect(text.includes(FETCHED)).toBe(Boolean(answer));
      expect(text.match(/(?:Refused|Server error) \(\d+\)\./)?.[0]).toBe(failure?.message);
    }
  });

  test('has the note of every value', () => {
    const notes = new Map([
      ['a.example', 'Ticket 4711'],
      ['b.example', 'Our own'],
    ]);
    const contents = dossier([item('a.example', 'known'), item('b.example', 'unlisted')], { notes });
    for (const [value, note] of notes) expect(said(contents, value)).toContain(note);
  });

  test("has a listing's port and description", () => {
    const listing = { port: 8443, note: 'Second stage', publication: { title: 'A', description: 'On parcel lures' } };
    const contents = dossier([item('192.0.2.5', 'known', { listing })]);
    expect(said(contents, '192.0.2.5')).toMatch(/8443.*Second stage/);
    expect(written(label, contents)).toContain('On parcel lures');
  });

  test("has a page's title and address, and the context of an unlisted value", () => {
    const page = { title: 'Weekly digest', url: 'https://news.example/digest', isWhole: false };
    const contents = dossier([item('a.example', 'unlisted', { context: 'Misleading link' })], { page });
    expect(said(contents, 'a.example')).toContain('Misleading link');
    expect(unescaped(written(label, contents))).toMatch(/Weekly digest.*news\.example\/digest.*(?:in part|false)/s);
  });

  test('names every host of an overlap', () => {
    const hosts = Array.from({ length: 25 }, (_, at) => indicatorOf(`h${at}.example`));
    const overlaps = [{ kind: 'certificate', value: CERTIFICATE, strength: 'strong', hosts }];
    const contents = dossier([item('own.example', 'unlisted')], { overlaps, subject: indicatorOf('own.example') });
    const file = unescaped(written(label, contents));
    for (const text of [CERTIFICATE, ...hosts.map(({ value }) => value)]) expect(file).toContain(text);
  });
});

test('an item keeps the state of its lookup', async () => {
  const lookup = asked(undefined, 'Refused.');
  const items = await itemsOf([{ indicator: indicatorOf('a.example'), status: 'unlisted', hits: [], ...lookup }]);
  expect(items[0].answers).toEqual(lookup.answers);
});

test('a ticket says that the call failed before it says anything else', () => {
  const lookup = asked(undefined, 'Refused.');
  const [head] = written('Markdown', dossier([item('a.example', 'unlisted', lookup)])).split('\n## ');
  expect(head).toContain('The call failed: Refused.');
});

test("notes and a page's title stay text", () => {
  const hostile = '=HYPERLINK("http://evil.example") | <b>\n# [x](//evil.example)';
  const contents = dossier([item('a.example', 'known', { listing: { note: hostile } })], {
    notes: new Map([['a.example', hostile]]),
    page: { title: hostile, url: 'https://news.example/`|', isWhole: true },
  });
  const [row] = rowsOf(written('CSV', contents));
  expect([row.note, row.description, row.page_title]).toEqual(Array(3).fill(`'${hostile}`));
  expect(written('Markdown', contents)).not.toMatch(/https?:|\w\.example|[^\\]<|\]\(|\n# /);
});

test('the released CSV columns come first, and a bulk row names what its host shares', () => {
  const items = ['a.example', 'b.example', 'c.example'].map((value) => item(value, 'unlisted'));
  const hosts = items.slice(0, 2).map(({ indicator }) => indicator);
  const overlaps = [{ kind: 'certificate', value: CERTIFICATE, strength: 'strong', hosts }];
  const csv = written('CSV', dossier(items, { overlaps }));
  expect(csv).toMatch(
    /^value,type,status,malware,actor,report,reference,published,context,first_seen,last_seen,sample_data,/,
  );
  const shared = `Certificate ${CERTIFICATE} (strong)`;
  expect(rowsOf(csv).map((row) => row.overlaps)).toEqual([shared, shared, '']);
});

test('each format says what it leaves out of the contents at hand', () => {
  const phishing = Array.from({ length: 13 }, (_, at) => ({ URL: `https://a.example/${at}` }));
  const items = [
    item('a.example', 'unlisted', asked({ at: fetchedAt, hasData: true }, 'Refused.')),
    item('https://next.example/', 'unlisted', { isIndirect: true }),
  ];
  const full = dossier(items, {
    enrichment: readEnrichment(JSON.stringify({ phishing })),
    raw: { phishing },
    findings: [{ text: '13 phishing pages.' }],
    notes: new Map([['a.example', 'Ours']]),
  });
  const leftOut = (label, contents) => formatOf(label).leavesOut(contents).join(', ');
  expect(leftOut('SIEM list', full)).toMatch(/1 failed call.*1 neighbour's URL.*1 note.*1 finding/);
  expect(leftOut('Markdown', full)).toBe('3 older rows, the raw reply');
  expect(leftOut('CSV', full)).toBe("1 finding, the result's details, the marking");
  for (const label of ['STIX 2.1', 'MISP event']) expect(leftOut(label, full)).toBe("the result's details");
  expect(leftOut('JSON', full)).toBe('');
  const bare = dossier([item('a.example', 'unlisted')]);
  expect([leftOut('Markdown', bare), leftOut('SIEM list', bare)]).toEqual(['', 'statuses, the marking']);
});

test('the statistics say their range, filter, fetch time and failure', () => {
  const shown = {
    range: { start: '2026-01-01', end: '2026-01-31' },
    at: fetchedAt,
    sample: false,
    stats: { hosts: ['http://a.example:8080'], ports: [], tags: [], techniques: [], repositories: [] },
    known: new Set(['http://a.example:8080']),
    filter: { text: '=a', port: '8080' },
    failure: 'Refused.',
  };
  expect(statsToCsv(shown).split('\r\n').slice(0, 2)).toEqual([
    'list,name,description,count,sample_data,status,range_days,range_start,range_end,filter,port_filter,fetched_at,failure',
    `hosts,http://a.example:8080,,,false,known,,2026-01-01,2026-01-31,"'=a",8080,${FETCHED},Refused.`,
  ]);
  const { range, filter, failure, stats } = shown;
  expect(JSON.parse(statsToJson(shown))).toMatchObject({ version: 1, range, filter, failure, knownHosts: stats.hosts });
});

test.each([
  [[], 'Not checked, as there is no feed and no list.'],
  [[{ kind: 'list' }], 'Not on any of the lists in use. There is no feed.'],
  [
    [{ kind: 'feed', days: 7, publicationDomain: '', storedAt: fetchedAt }],
    `Not in the last 7 days of the feed, synced ${FETCHED}.`,
  ],
])('with the sources %j, a file says what unlisted means', (sources, meaning) =>
  expect(unlistedMeans(sources)).toBe(`Unlisted means: ${meaning}`),
);
