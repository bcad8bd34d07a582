import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countSkipped } from '../../utils/formats/unread';
import { draftOf, valuesOf } from './support/lists';

const hex = (length) => fc.stringMatching(new RegExp(`^[a-f][0-9a-f]{${length - 1}}$`));
const octet = fc.integer({ min: 1, max: 254 });
const name = fc.stringMatching(/^[a-z]{3,8}$/).map((label) => `${label}.example`);

const value = fc.oneof(
  name,
  name.map((host) => `https://${host}/a`),
  name.map((host) => `box@${host}`),
  octet.map((last) => `192.0.2.${last}`),
  octet.map((last) => `2001:db8::${last}`),
  octet.map((group) => `2001:db8:${group}::/48`),
  hex(32),
  hex(64),
);

const word = fc.constantFrom(
  'Loader',
  'seen twice',
  '2026-03-04',
  'n/a',
  '',
  'domain',
  'file_path',
  'Allowed',
  '#4411',
  'Reference',
);
const header = fc.constantFrom('Indicator', 'Type', 'Data', 'Source', 'URL', 'imphash', 'Notiz', 'file name');
const BAD_ROWS = ['n/a', '"never closed', ',,;;', 'C:\\Temp\\a', 'References:', 'Type,Value', '1.23457E+31', '|'];
const TITLES = ['Our list, March', '# Made today', 'sep=,', 'Sources', 'Indicators; all of them'];

const LAYOUTS = {
  commas: (cells) => cells.join(','),
  quoted: (cells) => cells.map((cell) => `"${cell}"`).join(', '),
  tabs: (cells) => cells.join('\t'),
  markdown: (cells) => `| ${cells.join(' | ')} |`,
  notes: (cells) => `- ${cells.join(' with ')}`,
};

const table = fc.record({
  rows: fc.array(fc.tuple(word, value, fc.oneof(word, value)), { minLength: 1, maxLength: 12 }),
  names: fc.option(fc.tuple(header, header, header)),
  extraColumn: fc.option(fc.oneof(word, fc.constant('https://blog.example/post'))),
});

const isValue = (cell) => /[.:]|^\w{32,}$/.test(cell);

function rowsOf({ rows, extraColumn }) {
  return rows.map((cells) => (extraColumn === null ? cells : [...cells, extraColumn]));
}

test('no value is lost to a shuffle, a title, a bad row or another column', () =>
  fc.assert(
    fc.asyncProperty(
      table,
      fc.constantFrom(...Object.keys(LAYOUTS)),
      fc.subarray(TITLES),
      fc.subarray(BAD_ROWS, { maxLength: 3 }),
      fc.gen(),
      async (made, layout, titles, badRows, gen) => {
        const rows = rowsOf(made);
        const body = [...rows.map(LAYOUTS[layout]), ...badRows];
        const shuffled = gen(fc.shuffledSubarray, body, { minLength: body.length });
        const text = [...titles, ...(made.names ? [LAYOUTS[layout](made.names)] : []), ...shuffled].join('\n');
        const { groups } = await draftOf(text);
        expect(valuesOf(groups), text).toEqual(expect.arrayContaining(rows.flat().filter(isValue)));
        expect(groups.filter(({ ticked, reason }) => !ticked && !reason)).toEqual([]);
      },
    ),
    { numRuns: 1000 },
  ));

test('nor is one lost in JSON, whatever its fields are called', () =>
  fc.assert(
    fc.asyncProperty(table, fc.boolean(), async (made, isKeyed) => {
      const rows = rowsOf(made);
      const records = rows.map((cells) =>
        Object.fromEntries(cells.map((cell, at) => [`${made.names?.[at] ?? 'f'} ${at}`, cell])),
      );
      const { groups } = await draftOf({ data: isKeyed ? { ...records } : records });
      expect(valuesOf(groups)).toEqual(expect.arrayContaining(rows.flat().filter(isValue)));
    }),
  ));

test('a list keeps its ticks under a title and among bad rows, each of which is counted', () =>
  fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(value, { minLength: 3, maxLength: 12 }),
      fc.array(fc.constantFrom('n/a,x', 'C:\\Temp\\a,x', '1.23457E+31,x', '"open,x'), { maxLength: 4 }),
      fc.gen(),
      async (values, badRows, gen) => {
        const body = [...values.map((each) => `${each},Loader`), ...badRows];
        const text = ['Our list', 'Indicator,Note', ...gen(fc.shuffledSubarray, body, { minLength: body.length })].join(
          '\n',
        );
        const { groups, skipped } = await draftOf(text);
        expect(valuesOf(groups.filter(({ ticked }) => ticked)).sort(), text).toEqual(values.toSorted());
        expect(countSkipped(skipped), text).toBe(badRows.length + 2);
      },
    ),
  ));
