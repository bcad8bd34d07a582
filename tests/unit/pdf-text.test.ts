import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractIndicators } from '@/utils/indicators';
import { layOut } from '../../utils/reader/pdf/layout';
import { pageText } from '../../utils/reader/pdf/page-text';
import { withoutPadding } from '../../utils/reader/pdf/read-page';
import { linesAt, wrapped } from '../e2e/support/pdf';
import { ticksInParts } from './support/ticks';

/** As pdf.js gives a run of 10-point Courier. */
const item = ({ text, x, y, size = 10, isTurned = false }) => ({
  str: text,
  width: text.length * 0.6 * size,
  height: size,
  fontName: 'f1',
  transform: isTurned ? [0, size, -size, 0, y, x] : [size, 0, 0, size, x, 792 - y],
});
const layoutOf = (texts, links?) => layOut(texts.map(item), links);
const valuesIn = ({ text }) => [...new Set(extractIndicators(text).map(({ value }) => value))];
const found = (texts, links?) => valuesIn(pageText(layoutOf(texts, links)));
const boxAt = (target, x, y, width) => ({ target, rect: [x, 789 - y, x + width, 801 - y] });

/** Cell by cell, with some padding between the rows. A cell is its lines. */
function table(rows, width = 200) {
  let y = 60;
  return rows.flatMap((cells) => {
    const texts = cells.flatMap((cell, at) => linesAt(50 + at * width, y, [cell].flat()));
    y += 12 * Math.max(...cells.map((cell) => [cell].flat().length)) + 5;
    return texts;
  });
}

const SHA256 = '9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08';
const [MD5, OTHER_MD5] = wrapped(SHA256, 32);
const OTHER_SHA256 = [...SHA256].reverse().join('');
const URL = 'https://files.example/downloads/stage-two/payload.bin?id=7f3a9c21&lang=en';

describe('in a paragraph or a list', () => {
  test.each([
    [['The lure was at parcel-', 'update[.]example until May.'], ['parcel-update.example']],
    [['parcel-', 'tracking-', 'update.example'], ['parcel-tracking-update.example']],
    [['It came from cdn[.]', 'bad[.]example at once'], ['cdn.bad.example']],
    [['It came from cdn.bad', '[.]example at once'], ['cdn.bad.example']],
    [['It came from 203.0.113[.', ']9 at once'], ['203.0.113.9']],
    [
      ['Write to billing@', 'bad.example'],
      ['billing@bad.example', 'bad.example'],
    ],
    [
      ['See hxxps://', 'bad[.]example/a'],
      ['https://bad.example/a', 'bad.example'],
    ],
    [
      ['It is at https://bad.example/files/', 'stage/a.bin for now'],
      ['https://bad.example/files/stage/a.bin', 'bad.example'],
    ],
    [[`SHA-256: ${SHA256.slice(0, 40)}`, `${SHA256.slice(40)} is the loader`], [SHA256]],
    [[`SHA-256 ${MD5}`, OTHER_MD5], [SHA256]],
    [[`${SHA256.slice(0, 44)}-`, SHA256.slice(44)], [SHA256]],
  ])('%j is joined', (lines, values) => {
    expect(found(linesAt(50, 60, lines))).toEqual(values);
    expect(found(linesAt(50, 60, lines).map((text) => ({ ...text, isTurned: true })))).toEqual(values);
  });

  test.each([
    [
      ['a-rather-long-name.example', 'short.example'],
      ['a-rather-long-name.example', 'short.example'],
    ],
    [['That was the very end.', 'bad.example came next'], ['bad.example']],
    [['It was at bad.example.', 'Then it moved.'], ['bad.example']],
    [['Infrastructure', 'bad.example'], ['bad.example']],
    [['quarterly-invoice.exe', 'bad.example'], ['bad.example']],
    [
      ['It is at https://bad.example/files/', 'and elsewhere'],
      ['https://bad.example/files/', 'bad.example'],
    ],
    [
      ['https://bad.example/gate.php', 'other.example'],
      ['https://bad.example/gate.php', 'bad.example', 'other.example'],
    ],
    [
      ['https://bad.example/gate', '2024-03-01'],
      ['https://bad.example/gate', 'bad.example'],
    ],
    [['203.0.113.1', '80'], ['203.0.113.1']],
    [
      [MD5, OTHER_MD5],
      [MD5, OTHER_MD5],
    ],
    [[MD5, '20240301'], [MD5]],
    [wrapped(SHA256, 16).slice(0, 3), []],
    [['4.5', '4.6', '4.7'], []],
    [
      [SHA256.slice(0, 33), SHA256.slice(33), OTHER_SHA256.slice(0, 33), OTHER_SHA256.slice(33)],
      [SHA256, OTHER_SHA256],
    ],
    [
      ['the-first-of-a-', 'list.example', 'bad-one.example', 'two.example'],
      ['the-first-of-a-list.example', 'bad-one.example', 'two.example'],
    ],
    [
      [...wrapped('rather-longer.example', 15), 'www.example.com', 'two.example'],
      ['rather-longer.example', 'www.example.com', 'two.example'],
    ],
  ])('%j is not', (lines, values) => {
    expect(found(linesAt(50, 60, lines))).toEqual(values);
  });

  test.each([
    ['They went after firms in the U.S.', 'energy sector in May', []],
    ['It lives on other services (e.g.', 'email and the like)', []],
    ['#permitted_ip = 198.51.100.0/24', '#excluded_ip = none', ['198.51.100.0/24']],
  ])('%j ends at the margin', (line, next, values) => {
    const full = 'This is a full line of prose that ends at the margin';
    const lines = [full, full, `${full.slice(0, full.length - line.length - 1)} ${line}`, next];
    expect(found(linesAt(50, 60, lines))).toEqual(values);
  });

  test('a footnote mark is no part of the value that it touches', () => {
    const texts = [
      { text: '203.0.113.1', x: 50, y: 60 },
      { text: '2', x: 116, y: 56, size: 7 },
    ];
    expect(found(texts)).toEqual(['203.0.113.1']);
  });

  test('justified words stay in their order', () => {
    const words = ['it', 'was', 'at', 'parcel-'].map((text, at) => ({ text, x: [50, 82, 120, 152][at], y: 60 }));
    const { text } = pageText(layoutOf([...words, { text: 'update.example', x: 50, y: 72 }]));
    expect(text.trim()).toBe('it was at parcel-update.example');
  });

  test('a justified line of two words runs on', () => {
    const texts = [
      { text: 'The lure was sent to the', x: 50, y: 48 },
      { text: 'UK', x: 50, y: 60 },
      { text: 'parcel-', x: 152, y: 60 },
      { text: 'update.example', x: 50, y: 72 },
    ];
    expect(found(texts)).toEqual(['parcel-update.example']);
  });

  test("the padding in LaTeX's listings is no space, and other spaces stay", () => {
    const onGrid = (text, cells = text.length) => ({ ...item({ text, x: 0, y: 0 }), width: cells * 6 - 1 });
    const words = 'a of the port sleep jitter headers metadata'.split(' ');
    const padded = onGrid('parcel -update [.]example', 23);
    const texts = (items) =>
      withoutPadding(items)
        .slice(words.length)
        .map(({ str }) => str);
    const grid = [...words.map((word) => onGrid(word)), padded, onGrid('curl -o a.example')];
    expect(texts(grid)).toEqual(['parcel-update[.]example', 'curl -o a.example']);
    expect(texts([...words.map((text) => item({ text, x: 0, y: 0 })), padded])).toEqual([padded.str]);
  });
});

describe('in a table', () => {
  test('a cell is whole, at any width', () => {
    const values = [SHA256, URL, 'secure-login.parcel-update.example', MD5];
    for (let width = 9; width <= 60; width++) {
      const cells = values.map((value) => ['IOC', wrapped(value.replace('.ex', '[.]ex'), width), 'A note']);
      expect(found(table(cells, width * 6 + 10)), `${width} wide`).toEqual(values.toSpliced(2, 0, 'files.example'));
    }
  });

  test('so is one that was drawn line by line, in turn with its neighbours', () => {
    const texts = table([[['parcel-', 'update[.]example'], wrapped(SHA256, 26), 'C2']]).sort((a, b) => a.y - b.y);
    expect(found(texts)).toEqual(['parcel-update.example', SHA256]);
  });

  test.each(['Invoice', 'rar', '.html', `${MD5}?s=70`])(
    'the last line of a URL is kept, though it is just %s',
    (last) => {
      const first = 'https://a.example/some/files/of/ours/';
      expect(found(table([['URL', [first, last]]]))).toContain(first + last);
    },
  );

  test('rows with no padding are told from the lines of a cell', () => {
    const texts = [
      ...['Name', 'one-of-them[.]example', 'C2'].map((text, at) => ({ text, x: [50, 100, 300][at], y: 60 })),
      { text: 'URL', x: 50, y: 72 },
      ...linesAt(100, 72, ['https://a.example/ab/', 'stage/a.bin']),
    ];
    expect(found(texts)).toEqual(['one-of-them.example', 'https://a.example/ab/stage/a.bin', 'a.example']);
  });

  test('neither two cells nor two rows make one value', () => {
    expect(found(table([['parcel-', 'update.example']]))).toEqual(['update.example']);
    expect(found(table([wrapped(SHA256, 32)]))).toEqual([MD5, OTHER_MD5]);
    const rows = [[['two', 'lines']], ['left-'], ['right.example'], [SHA256.slice(0, 44)], [SHA256.slice(44)]];
    expect(found(table(rows))).toEqual(['right.example']);
    expect(found(table(wrapped(MD5, 16).map((id) => [id, 'An id'])))).toEqual([]);
  });

  test("a column's heading tells a wrapped SHA-256 from two MD5s", () => {
    const rows = [
      ['SHA-256', 'MD5'],
      [wrapped(OTHER_SHA256, 32), [MD5, OTHER_MD5]],
    ];
    expect(found(table(rows, 220))).toEqual([OTHER_SHA256, MD5, OTHER_MD5]);
  });
});

test('a value that runs over the end of a page is whole on that page, and no part of it is on the next', () => {
  const furniture = (text, y) => ({ text, x: 300, y, size: 8 });
  const first = layoutOf([...linesAt(50, 700, ['It was at parcel-', 'tracking-']), furniture('Page 1', 760)]);
  const second = layoutOf([furniture('Report', 30), ...linesAt(50, 60, ['update[.]example and next.example'])]);
  expect(valuesIn(pageText(first, undefined, second))).toEqual(['parcel-tracking-update.example']);
  expect(valuesIn(pageText(second, first))).toEqual(['next.example']);
});

test.each([
  [['parcel-'], ['update.example'], ['parcel-update.example']],
  [['https://a.example/b-'], ['c'], ['https://a.example/b-c', 'a.example']],
  [['https://a.example/b/'], ['stage/two'], ['https://a.example/b/stage/two', 'a.example']],
  [wrapped(SHA256, 20).slice(0, 2), wrapped(SHA256, 20).slice(2), [SHA256]],
  [wrapped(MD5, 17), wrapped(OTHER_MD5, 15), [MD5, OTHER_MD5]],
  [['first-of.example'], ['mail.second.exam', 'ple'], ['first-of.example', 'mail.second.example']],
])("%j and %j, with a table's headings again between them", (above, below, values) => {
  const [first, second] = [above, below].map((cell) =>
    layoutOf(
      table([
        ['Type', 'Indicator'],
        ['IOC', cell],
      ]),
    ),
  );
  expect([pageText(first, undefined, second), pageText(second, first)].flatMap(valuesIn)).toEqual(values);
});

describe('a link', () => {
  test('covers the words under its boxes, or none', () => {
    const texts = linesAt(50, 60, ['Please open the', 'invoice today']);
    const boxes = [boxAt('https://a.example/', 92, 60, 48), boxAt('https://a.example/', 50, 72, 42)];
    const { text, links } = pageText(layoutOf(texts, [...boxes, boxAt('https://b.example/', 50, 300, 90)]));
    expect(links.map(({ target, start, end }) => [target, text.slice(start, end)])).toEqual([
      ['https://a.example/', 'open the\n\ninvoice'],
      ['https://b.example/', ''],
    ]);
  });

  test.each([
    [['See https://a.example/files/', 'today for more'], 'https://a.example/files/today'],
    [['See https://a.example/down-', 'loads for more'], 'https://a.example/downloads'],
    [['See https://a.example/files/', 'stage/two'], 'https://a.example/files/'],
  ])('settles how %j reads', (lines, target) => {
    expect(found(linesAt(50, 60, lines), [boxAt(target, 74, 60, 140)])).toEqual([target, 'a.example']);
  });
});

test('whatever is on a page, each item stands in the text where it is said to, once and in order', () => {
  const words = fc.constantFrom('parcel-', 'bad[.]', 'example', 'https://a.example/', MD5, SHA256.slice(0, 24), 'a b');
  const place = (step) => fc.nat(5).map((n) => n * step);
  const texts = fc.array(fc.record({ text: words, x: place(42), y: place(12), size: fc.constantFrom(0, 7, 10) }));
  const holds = (given) => {
    const { text, placed } = pageText(layoutOf(given));
    expect(new Set(placed.map(({ item }) => item)).size).toBe(given.length);
    let end = 0;
    for (const { item, start } of placed) {
      expect(start).toBeGreaterThanOrEqual(end);
      end = start + item.str.length;
      expect(text.slice(start, end).replace('\u00ad', '-')).toBe(item.str);
    }
  };
  fc.assert(fc.property(texts, holds), { seed: 15, numRuns: 300 });
});

describe('a break that reads either way', () => {
  const FULL = 'This is a full line of prose that ends right at the margin';
  const atMargin = (end) => `${FULL.slice(0, FULL.length - end.length - 1).replace(/ $/, 'x')} ${end}`;
  const WRAPPED = 'a wrapped value, or a long word that a typesetter has broken';
  const ticksIn = (lines) => ticksInParts([pageText(layoutOf(linesAt(50, 60, lines)))]);
  const DOUBT = 'a line break may have changed it';

  test.each([
    [
      [FULL, FULL, atMargin('http://kit.example/files/'), 'update and then it runs'],
      'http://kit.example/files/',
      DOUBT,
    ],
    [[FULL, FULL, atMargin('http://kit.example/files/'), 'which it then runs'], 'http://kit.example/files/', true],
    [[atMargin('infec-'), `tion ${WRAPPED}`, atMargin('parcel-'), 'post.example today'], 'parcel-post.example', DOUBT],
    [[FULL, atMargin('parcel-'), 'post.example today'], 'parcel-post.example', true],
    [[FULL, FULL, MD5, OTHER_MD5], MD5, true],
  ])('%j', async (lines, value, tick) => expect((await ticksIn(lines))[value]).toBe(tick));

  test('two full lines of digits are in doubt', async () => {
    const narrow = 'It is a line of prose to an edge';
    const ticks = await ticksIn([narrow, narrow, MD5, OTHER_MD5]);
    expect(Object.values(ticks)).toContain(DOUBT);
    expect(Object.values(ticks)).not.toContain(true);
  });

  test('a centred cell goes on over the end of a page', () => {
    const centred = (text, y) => ({ text, x: 300 - text.length * 3, y });
    const first = layoutOf([centred(SHA256.slice(0, 40), 740)]);
    expect(valuesIn(pageText(first, undefined, layoutOf([centred(SHA256.slice(40), 50)])))).toEqual([SHA256]);
  });
});
