// The cells of all of a workbook's sheets, hidden ones too, as text. No formula is worked out, and a sheet's printed
// header and footer are not read.

import { fail } from '../base/failure';
import { DAY } from '../base/time';
import { WORKBOOK_CELLS } from './file';
import { relationshipsIn, walkPart } from './office-xml';
import { type FilledCell, type Grid, hasGrid, readGrid } from './workbook-grid';
import type { Member } from './zip';

const WORKBOOK = 'xl/workbook.xml';

export const isWorkbook = (members: Member[]) => members.some(({ name }) => name === WORKBOOK);

const refuse = () => fail('damaged', 'its workbook cannot be read');

/** Excel writes a character that XML cannot hold as `_x000D_`. */
const unescaped = (text: string) =>
  text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

/** A change of font cuts a text into runs. `rPh` only says how Japanese is pronounced. */
function readSharedTexts(xml: string) {
  const texts: string[] = [];
  let text = '';
  let isPhonetic = false;
  walkPart(xml, {
    open(name) {
      if (name === 'rPh') isPhonetic = true;
    },
    text(run, inside) {
      if (inside === 't' && !isPhonetic) text += run;
    },
    close(name) {
      if (name === 'rPh') isPhonetic = false;
      if (name !== 'si') return;
      texts.push(unescaped(text).trim());
      text = '';
    },
  });
  return texts;
}

/** The built-in formats of dates and times are 14 to 22 and 45 to 47. The others are East Asian and Thai. */
const BUILT_IN_DATE = /^(?:1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8]|7[1-9]|8[01])$/;
/** Quoted and escaped text, padding, fractions of a second, and colours or locales. `[h]` counts hours, and stays. */
const DECORATION = /"[^"]*"|[\\_*].|(?<=s\]?)[.,]0+|\[(?![hms]+\])[^[\]]*\]/gi;

const isDateFormat = (code: string) =>
  code
    .replace(DECORATION, '')
    .split(';')
    .some((section) => /[ymdhs]|^(?:e+|a{3,})$/i.test(section) && !/[0#?%]/.test(section));

/** A date is a number whose style shows it as one. This says which styles do, in their order. */
function readDateStyles(xml: string) {
  const customFormats = new Map<string, boolean>();
  const styles: boolean[] = [];
  walkPart(xml, {
    open(name, { numFmtId: id = '', formatCode = '' }, inside) {
      if (name === 'numFmt' && inside === 'numFmts') customFormats.set(id, isDateFormat(formatCode));
      if (name === 'xf' && inside === 'cellXfs') styles.push(BUILT_IN_DATE.test(id) || Boolean(customFormats.get(id)));
    },
  });
  return styles;
}

/** The times from which dates count their days. Excel takes 1900 for a leap year, so that count starts a day early. */
const EPOCHS = { 1900: Date.UTC(1899, 11, 30), 1904: Date.UTC(1904, 0, 1) };

/** What the cells of every sheet refer to, and each sheet's name and part, in the order of their tabs. */
function readBook(parts: Map<string, string>) {
  const related = relationshipsIn(parts.get('xl/_rels/workbook.xml.rels') ?? refuse());
  const pathTo = (target: string) => (target.startsWith('/') ? target.slice(1) : `xl/${target}`);
  const xmlOfType = (type: string) =>
    parts.get(pathTo(related.find((one) => one.type === type)?.target ?? `${type}.xml`)) ?? '<none/>';
  const worksheets = new Map(
    related.flatMap(({ id, type, target }) => (type === 'worksheet' ? [[id, pathTo(target)]] : [])),
  );
  const sheets: { name: string; part?: string }[] = [];
  let epoch = EPOCHS[1900];
  walkPart(parts.get(WORKBOOK) ?? refuse(), {
    open(element, { name, id = '', date1904 }, inside) {
      if (element === 'sheet' && name) sheets.push({ name: unescaped(name), part: worksheets.get(id) });
      const isFrom1904 = element === 'workbookPr' && inside === 'workbook' && (date1904 === '1' || date1904 === 'true');
      if (isFrom1904) epoch = EPOCHS[1904];
    },
  });
  return {
    sheets,
    epoch,
    texts: readSharedTexts(xmlOfType('sharedStrings')),
    dateStyles: readDateStyles(xmlOfType('styles')),
  };
}

type Book = ReturnType<typeof readBook>;

/** An error such as `#N/A` is blank. A value that does not fit its type, such as a time with no date, stays as written. */
function showCell({ type, value, style }: FilledCell, { texts, dateStyles, epoch }: Book): string {
  const number = Number(value);
  if (type === 's') return texts[number] ?? refuse();
  if (type === 'e') return '';
  if (type === 'b' && (value === '0' || value === '1')) return String(value === '1');
  if (type === 'd' && !Number.isNaN(Date.parse(value))) return new Date(value).toJSON();
  if (type !== 'n' || Number.isNaN(number)) return unescaped(value).trim();
  return style && dateStyles[Number(style)]
    ? (new Date(epoch + Math.round(number * DAY)).toJSON() ?? '')
    : String(number);
}

/** The columns that are filled in some sheet, in order. */
function listFilledColumns(grids: Iterable<Grid>) {
  const filled = new Set<number>();
  for (const { rows } of grids) for (const row of rows) for (const { column } of row) filled.add(column);
  return [...filled].sort((a, b) => a - b);
}

/** The last columns may hold only spaces or errors, and then do not count. */
function withoutBlankEnds(rows: string[][]) {
  const width = rows.reduce((widest, row) => Math.max(widest, row.findLastIndex(Boolean) + 1), 0);
  for (const row of rows) row.length = width;
  return rows;
}

/**
 * A table has no blank rows or columns, since one cell in a far corner would otherwise take all memory: with only A1
 * and XFD1048576 filled, it has two rows of two cells. `columns` and each grid's `rowNumbers` say which those are.
 * `grids` and `others` are the workbook's XML parts by name.
 */
export async function readTables(members: Member[]) {
  const grids = new Map<string, Grid>();
  const others = new Map<string, string>();
  for (const { name, read } of members.filter(({ name }) => /\.(?:xml|rels)$/.test(name))) {
    const xml = await (await read()).text();
    if (hasGrid(xml)) grids.set(name, readGrid(xml));
    else others.set(name, xml);
  }
  const book = readBook(others);
  const columns = listFilledColumns(grids.values());
  const positions = new Map(columns.map((column, position) => [column, position]));
  const findPosition = (cell?: FilledCell) => (cell && positions.get(cell.column)) ?? 0;

  function showRow(cells: FilledCell[], width: number) {
    const texts = new Array<string>(width).fill('');
    let previous = -1;
    for (const cell of cells) {
      const position = findPosition(cell);
      // Of two cells with one address, the later would hide the earlier.
      if (position <= previous || position >= width) refuse();
      texts[position] = showCell(cell, book);
      previous = position;
    }
    return texts;
  }

  let cellCount = 0;
  const tables = book.sheets.map(({ name, part }) => {
    // A sheet that is only a chart has no part with cells.
    const { rows } = part ? (grids.get(part) ?? refuse()) : { rows: [] };
    const width = rows.reduce((widest, cells) => Math.max(widest, findPosition(cells.at(-1)) + 1), 0);
    cellCount += rows.length * width;
    if (cellCount > WORKBOOK_CELLS) fail('too-large', 'The workbook', WORKBOOK_CELLS, 'cells');
    return { name, part, rows: withoutBlankEnds(rows.map((cells) => showRow(cells, width))) };
  });
  return { tables, columns, grids, others };
}
