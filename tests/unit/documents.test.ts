import { beforeAll, expect, test } from 'vitest';
import { fail } from '../../utils/base/failure';
import { inSlices } from '../../utils/base/slices';
import { parseListed } from '../../utils/indicators/listed';
import { matching } from '../../utils/matching/matcher';
import { detectKind } from '../../utils/reader/kind';
import { DOCUMENT_LIMITS } from '../../utils/reader/limits';
import { matchFinds } from '../../utils/reader/matches';
import { findsIn, stopAfter, whereIn, whyUnticked } from '../../utils/reader/part';
import { readParts } from '../../utils/reader/reading';
import { search } from '../../utils/reader/search';
import { saveList } from '../../utils/sources/lists/store';

beforeAll(() => saveList({ name: 'Secret', enabled: true, private: true }, [parseListed('bad.example')]));

/** A compound file whose directory, in its second sector, has a stream of this name. */
function compound(stream) {
  const bytes = Buffer.alloc(1536);
  bytes.write('d0cf11e0a1b11ae1', 'hex');
  bytes.writeUInt16LE(9, 30);
  bytes.writeUInt32LE(1, 48);
  bytes.write(stream, 1024 + 128, 'utf16le');
  return bytes;
}

test.each([
  ['invoice.docx', '%PDF-1.7', 'pdf'],
  ['report.pdf', 'junk before the header %PDF-1.7', 'pdf'],
  ['report.pdf', '\n<!DOCTYPE html><p>Sign in', 'text'],
  ['report.pdf', 'PK\x03\x04', 'text'],
  ['proxy.log', 'GET /a.pdf %PDF-1.7', 'text'],
  ['saved.txt', '\ufeffReceived: by mx.example\r\nFrom: a@b.example\r\n\r\nHello', 'mail'],
  ['saved', 'From a@b.example Mon Jan 1\nMessage-ID: <1>\nfrom: a@b.example\n\nHello', 'mail'],
  ['notes.txt', 'From: the night shift\n\nReceived: two alerts', 'text'],
  ['BARE.EML', 'Subject: Hello\n\nHello', 'mail'],
  ['phish.eml', compound('__substg1.0_0037001F'), 'mail'],
  ['phish.msg', compound(''), 'mail'],
  ['letter.docx', compound('WordDocument'), 'compound'],
])('%s (%#) is told by its bytes, and then by its name', async (name, content, kind) => {
  expect(await detectKind(new File([content], name))).toBe(kind);
});

test('Find ignores case, line ends and defanging, and sees the targets of links', async () => {
  const parts = [
    { text: 'See hxxps://Bad[.]example/a+b and bad.example, not badXexample.' },
    { text: 'Click here\nnow', links: [{ start: 6, end: 10, target: 'https://bad.example/' }] },
  ];
  const found = async (words) =>
    (await inSlices(search(parts, words))).map(({ part, start, end }) => parts[part].text.slice(start, end));
  expect(await found('bad.example')).toEqual(['Bad[.]example', 'bad.example', 'here']);
  expect(await found(' BAD[.]example ')).toEqual(['Bad[.]example', 'bad.example', 'here']);
  expect(await found('hxxp')).toEqual(['hxxp']);
  expect(await found('a+b')).toEqual(['a+b']);
  expect(await found('here now')).toEqual(['here\nnow']);
  for (const nothing of ['', ' ', '\u200b', '(', '\\']) expect(await found(nothing)).toEqual([]);
  expect(await inSlices(search([{ text: 'a'.repeat(20_000) }], 'a'))).toHaveLength(DOCUMENT_LIMITS.searchResults);
});

test('places are named briefly, and a value starts unticked only if every place says so', () => {
  const parts = [
    ...[1, 2, 3, 4].map((page) => ({ label: `p. ${page}` })),
    { label: 'To', untickedAs: 'among the recipients' },
    { label: 'Text', labelAt: (offset) => `line ${(offset + 1).toLocaleString('en-US')}` },
  ];
  const at = (...some) => some.map((part) => ({ part, start: 0 }));
  expect(whereIn(parts, at(0, 0, 2, 4, 4))).toBe('p. 1, 3, To');
  expect(whereIn(parts, at(0, 1, 2, 3))).toBe('p. 1, 2, 3, …');
  expect(whereIn(parts, [...at(5), { part: 5, start: 1203 }])).toBe('line 1, line 1,204');
  expect([whyUnticked(parts, at(4, 4)), whyUnticked(parts, at(4, 0))]).toEqual(['among the recipients', undefined]);
});

test('stepping goes round, and goes on from a spot that is no stop', () => {
  const stops = [0, 0, 2].map((part) => ({ part, start: 5 }));
  const after = (from, direction) => stops.indexOf(stopAfter(stops, from, direction));
  expect([undefined, ...stops, { part: 1, start: 0 }].map((from) => after(from, 1))).toEqual([0, 1, 2, 0, 2]);
  expect([undefined, ...stops, { part: 1, start: 0 }].map((from) => after(from, -1))).toEqual([2, 2, 0, 1, 1]);
});

test('a private list is painted, and a link is one stop whether or not it shows its target', async () => {
  const text = 'bad.example other.example here';
  const links = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
    target: 'https://bad.example/',
  }));
  const { known, matched } = await matching((matcher) => matchFinds(matcher, findsIn({ text, links }, 0)));
  expect(known.map(({ start, end }) => text.slice(start, end))).toEqual(['bad.example', 'other.example', 'here']);
  expect(matched.map(({ match }) => (match.paint ? 'known' : match.faint))).toEqual(['known', true, 'known', 'known']);
});

test("a saved page's own links come after what its text says, unless they are known", async () => {
  const links = ['https://menu.example/', 'https://bad.example/'].map((target) => ({ start: 0, end: 4, target }));
  const { items } = await matching((matcher) => matchFinds(matcher, findsIn({ text: 'Home odd.example', links }, 0)));
  expect(items.map(({ indicator }) => indicator.value)).toEqual([
    'https://bad.example/',
    'odd.example',
    'https://menu.example/',
  ]);
});

test('a value that is in the text, and in Base64 too, is not called decoded', async () => {
  const url = 'https://bad.example/stage/one.ps1';
  const isDecoded = async (text) =>
    (await matching((matcher) => matchFinds(matcher, findsIn({ text }, 0)))).items.map((item) =>
      Boolean(item.isDecoded),
    );
  expect([await isDecoded(`${url} ${btoa(url)}`), await isDecoded(btoa(url))]).toEqual([[false], [true]]);
});

test('a part that names its values is not searched', () => {
  const text = 'invoice.zip a.example';
  expect(findsIn({ text, values: [] }, 0)).toEqual([]);
  expect(findsIn({ text, values: [{ start: 12, end: 21 }] }, 0)).toMatchObject([{ text: 'a.example' }]);
});

const listeners = (signal = new AbortController().signal) => ({ signal, onMore() {}, onProgress() {} });

test('past the limit of finds the reading says where it stopped, and still takes the rest for Find', async () => {
  const text = '192.0.2.1 '.repeat(DOCUMENT_LIMITS.finds / 100);
  const parts = (length) => Array.from({ length }, (_, at) => ({ text, label: `p. ${at + 1}` }));
  expect((await readParts(parts(100), listeners())).gap).toBeUndefined();
  const reading = await readParts(parts(103), listeners());
  expect([reading.finds.length, reading.parts.length]).toEqual([DOCUMENT_LIMITS.finds, 103]);
  expect(reading.gap).toMatch(/first 200,000 .* up to p\. 101\./);
}, 60_000);

test('what has been read is shown early only while it is little', async () => {
  const shown = [];
  const parts = Array.from({ length: 8 }, () => ({ text: '192.0.2.1 '.repeat(2000) }));
  await readParts(parts, { ...listeners(), onMore: ({ finds }) => shown.push(finds.length) });
  expect(shown).toEqual([2000, 4000, 8000]);
});

test('a reading keeps what it had before a failure, and stops when the document is closed', async () => {
  function* damaged() {
    yield { text: 'a.example' };
    fail('damaged', 'it ends early');
  }
  expect(await readParts(damaged(), listeners())).toMatchObject({
    finds: [{ text: 'a.example' }],
    failure: { kind: 'damaged' },
  });
  expect(await readParts(damaged(), listeners(AbortSignal.abort()))).toMatchObject({ parts: [] });
});
