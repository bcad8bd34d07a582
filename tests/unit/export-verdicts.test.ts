import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { itemsOf } from '../../utils/export/dossier';
import { unlistedMeans } from '../../utils/export/prose';
import { dossier, formatOf, indicatorOf, item, written } from './support/dossiers';
import { draftOf } from './support/lists';

const JUDGED = '2026-01-20T09:30:00Z';
const at = Date.parse(JUDGED);
const STATUSES = { malicious: 'known', suspicious: 'unlisted', benign: 'muted' };
const judged = (value, kind, on = value) =>
  item(value, STATUSES[kind], { listings: [], verdict: { kind, value: on, at } });
const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;

const three = dossier(
  Object.keys(STATUSES).map((kind) => judged(`${kind}-host.example`, kind)),
  { notes: new Map([['malicious-host.example', 'Block it']]) },
);

test('a verdict goes from an assessment into an item', async () => {
  const verdict = { kind: 'malicious', value: 'a.example', at };
  const [made] = await itemsOf([{ indicator: indicatorOf('a.example'), status: 'known', hits: [], verdict }]);
  expect(made.verdict).toEqual(verdict);
});

test('95 malicious values that nothing lists are 95 indicators, dated by their verdicts', () => {
  const contents = dossier(Array.from({ length: 95 }, (_, n) => judged(`h${n}.example`, 'malicious')));
  const indicators = JSON.parse(written('STIX 2.1', contents)).objects.filter(({ type }) => type === 'indicator');
  expect(indicators).toHaveLength(95);
  for (const { indicator_types, valid_from } of indicators)
    expect([indicator_types, Date.parse(valid_from)]).toEqual([['malicious-activity'], at]);
  expect(JSON.parse(written('MISP event', contents)).Event.Attribute.filter(({ to_ids }) => to_ids)).toHaveLength(95);
});

test('suspicious and benign are said, and are not for detection', () => {
  const { objects } = JSON.parse(written('STIX 2.1', three));
  expect(objects.filter(({ type }) => type === 'indicator').map(({ name }) => name)).toEqual([
    'malicious-host.example',
  ]);
  expect(objects.filter(({ abstract }) => abstract === "Analyst's verdict").map(({ content }) => content)).toEqual(
    ['Malicious', 'Suspicious', 'Benign'].map((label) => `${label}, by the analyst at ${JUDGED}`),
  );
  const attributes = JSON.parse(written('MISP event', three)).Event.Attribute.slice(0, 3);
  expect(attributes.map(({ to_ids, Tag }) => [to_ids, Tag[0].name])).toEqual([
    [true, 'spoor:verdict="malicious"'],
    [false, 'spoor:verdict="suspicious"'],
    [false, 'spoor:verdict="benign"'],
  ]);
});

test('the table formats have the verdict, its date and its note', () => {
  expect(rowsOf(written('CSV', three))[0]).toMatchObject({
    verdict: 'malicious',
    verdict_at: JUDGED,
    verdict_on: 'malicious-host.example',
    verdict_note: 'Block it',
  });
  expect(JSON.parse(written('JSON', three)).indicators[0].verdict).toEqual({
    kind: 'malicious',
    by: 'analyst',
    at: JUDGED,
    on: 'malicious-host.example',
    note: 'Block it',
  });
  expect(written('Markdown', three)).toContain(`| known | Malicious, by the analyst at ${JUDGED} | Block it |`);
  expect(formatOf('SIEM list').leavesOut(three)).toContain('3 verdicts');
});

test.each(['Markdown', 'CSV', 'JSON', 'STIX 2.1', 'MISP event'])(
  "%s has the note of a verdict on a URL's host",
  (label) => {
    const contents = dossier([judged('https://a.example/x', 'malicious', 'a.example')], {
      notes: new Map([['a.example', 'Ticket 4711']]),
    });
    expect(written(label, contents)).toContain('Ticket 4711');
  },
);

test('the CSV says when an unlisted value was checked against nothing', () => {
  const [row] = rowsOf(written('CSV', dossier([item('a.example', 'unlisted')], { coverage: unlistedMeans([]) })));
  expect(row).toMatchObject({ status: 'unlisted', coverage: expect.stringContaining('Not checked') });
});

test.each(['CSV', 'JSON', 'STIX 2.1', 'MISP event'])(
  'a list made of our %s has only the malicious value, and why',
  async (label) => {
    const listings = (await draftOf(written(label, three))).groups.flatMap((group) =>
      group.ticked ? group.listings : [],
    );
    expect(listings.map(({ indicator }) => indicator.value)).toEqual(['malicious-host.example']);
    expect(listings[0].note).toContain('Malicious, by the analyst');
  },
);
