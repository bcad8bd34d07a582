import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readTables } from '../../utils/formats/workbook';
import { membersOfZip } from '../../utils/formats/zip';
import { workbookOf, zipOf } from './support/lists';

async function rowOf(cells, parts = {}) {
  const sheet = `<worksheet><sheetData><row>${cells}</row></sheetData></worksheet>`;
  const file = new Blob([zipOf({ ...unzipSync(workbookOf({ One: sheet })), ...parts })]);
  return (await readTables(await membersOfZip(file, 10))).tables[0].rows[0];
}

const cell = (type, value) => `<c t="${type}"><v>${value}</v></c>`;

/** The styles of named looks and of conditional formats come first in a file, and are not those of cells. */
const styleOf = (id, code) => ({
  'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode='${code}'/></numFmts>
    <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="${id}"/></cellXfs>
    <dxfs><dxf><numFmt numFmtId="164" formatCode="General"/></dxf></dxfs></styleSheet>`,
});

const NUMBER = '45292.423611111109';
const STYLED = `<c s="1"><v>${NUMBER}</v></c>`;

test('each type of cell is read as text', async () => {
  const cells = [
    cell('n', '1.50E+2'),
    cell('b', 1),
    cell('e', '#N/A'),
    cell('d', '2024-01-01'),
    cell('str', ' a_x000A_b '),
  ];
  expect(await rowOf(cells.join('') + cell('e', '#REF!'))).toEqual([
    '150',
    'true',
    '',
    '2024-01-01T00:00:00.000Z',
    'a\nb',
  ]);
});

test('a shared text is joined from its runs, without its pronunciation', async () => {
  const texts = '<sst><si/><si><r><t> a.</t></r><r><t>test</t></r><rPh><t>ay</t></rPh></si></sst>';
  expect(await rowOf(cell('s', 0) + cell('s', 1), { 'xl/sharedStrings.xml': texts })).toEqual(['', 'a.test']);
});

test.each([
  [14, ''],
  [22, ''],
  [164, 'yyyymmdd'],
  [164, '[$-409]d\\-mmm\\-yy;@'],
  [164, '[h]:mm:ss.00'],
  [164, '[$-411]ggge"年"m"月"d"日"'],
])('a number in the format %s %s is a date', async (id, code) => {
  expect(await rowOf(STYLED, styleOf(id, code))).toEqual(['2024-01-01T10:10:00.000Z']);
});

test.each([
  [2, 'yyyy'],
  [164, 'General'],
  [164, '[Red]General" days"'],
  [164, '0.00E+00'],
  [164, '#,##0 \\m'],
])('a number in the format %s %s stays a number', async (id, code) => {
  expect(await rowOf(STYLED, styleOf(id, code))).toEqual([String(Number(NUMBER))]);
});

test.each(['1', 'true'])('dates count from 1904 if the workbook says %s', async (flag) => {
  const book = `<workbook><workbookPr date1904="${flag}"/><sheets><sheet name="One" r:id="s1"/></sheets></workbook>`;
  expect(await rowOf(STYLED, { ...styleOf(14, ''), 'xl/workbook.xml': book })).toEqual(['2028-01-02T10:10:00.000Z']);
});

test.each([
  ['a shared text that is missing', cell('s', 0), {}],
  ['two cells with one address', '<c r="A1"><v>1</v></c><c r="A1"><v>2</v></c>', {}],
  ['a sheet with no cells in its part', '', { 'xl/worksheets/sheet1.xml': '<other/>' }],
])('%s has the workbook refused', (_name, cells, parts) =>
  expect(rowOf(cells, parts)).rejects.toThrow('its workbook cannot be read'),
);
