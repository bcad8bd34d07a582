// The library fills a sheet's whole rectangle, so one cell in a far corner would take all memory. It is therefore given
// sheets that have no blank rows or columns: with only A1 and XFD1048576 filled, it sees A1 and B2.

import { fail } from '../../../base/failure';
import { walkPart } from '../../../formats/office-xml';
import { LIST_LIMITS } from '../limits';

interface FilledCell {
  /** From 0. */
  column: number;
  type: string;
  style?: string;
  value: string;
  formula?: string;
}

export interface Grid {
  rows: FilledCell[][];
  /** What Excel calls each of `rows`. */
  rowNumbers: number[];
  formulas: string[];
  /** The formulas that have no stored result, as in a workbook that a script wrote. */
  unworked: string[];
  /** Another part has each one's address under `id`, but for what follows its `#`. `row` and `column` are of its cell. */
  hyperlinks: { id: string; fragment?: string; row: number; column: number }[];
}

export const hasGrid = (xml: string) => /<(?:[^\s<>]*:)?sheetData\b/.test(xml);

const columnAt = (address: string) =>
  [...address.replace(/\d+$/, '')].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;

function firstCellOf(range: string) {
  const [, letters = '', digits] = /^([A-Z]+)(\d+)/.exec(range) ?? [];
  return { row: Number(digits), column: columnAt(letters) };
}

const lettersOf = (column: number): string =>
  column < 0 ? '' : lettersOf(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));

const LINK_TEXT = /[(,]\s*"([^"]*)"\s*\)$/;

/** A script stores no result for a formula, or 0. What a link would show can still be told. */
function withLinkText(cell: FilledCell): FilledCell {
  const { formula = '', value } = cell;
  const text = ['', '0'].includes(value) && /^HYPERLINK\(/i.test(formula) && LINK_TEXT.exec(formula)?.[1];
  return text ? { ...cell, type: 'str', value: text } : cell;
}

export function gridOf(xml: string): Grid {
  const grid: Grid = { rows: [], rowNumbers: [], formulas: [], unworked: [], hyperlinks: [] };
  let rowNumber = 0;
  let row: FilledCell[] = [];
  let cell: FilledCell | undefined;
  let column = -1;
  let isPhonetic = false;

  function keep(read: FilledCell) {
    if (read.formula) grid.formulas.push(read.formula);
    if (read.value) row.push(read);
    else if (read.formula && read.type === 'n') grid.unworked.push(read.formula);
  }

  walkPart(xml, {
    open(name, { r: address, t: type = 'n', s: style, id, location: fragment, ref = '' }) {
      if (name === 'hyperlink' && id) grid.hyperlinks.push({ id, fragment, ...firstCellOf(ref) });
      if (name === 'row') rowNumber = Number(address) || rowNumber + 1;
      if (name === 'rPh') isPhonetic = true;
      if (name !== 'c') return;
      column = address ? columnAt(address) : column + 1;
      cell = { column, type, style, value: '' };
    },
    text(text, inside) {
      if (!cell || isPhonetic) return;
      if (inside === 'f') cell.formula = text;
      if (inside === (cell.type === 'inlineStr' ? 't' : 'v')) cell.value += text;
    },
    close(name) {
      if (name === 'rPh') isPhonetic = false;
      if (name === 'c') {
        if (cell) keep(withLinkText(cell));
        cell = undefined;
      }
      if (name === 'row') {
        if (row.length) {
          grid.rows.push(row);
          grid.rowNumbers.push(rowNumber);
        }
        row = [];
        column = -1;
      }
    },
  });
  return grid;
}

const escaped = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The library refuses a whole workbook for one value that does not fit its type, such as a time with no date. */
function fitsType({ type, value }: FilledCell) {
  if (type === 'n') return !Number.isNaN(Number(value));
  if (type === 'd') return !Number.isNaN(Date.parse(value));
  if (type === 'b') return value === '0' || value === '1';
  return ['s', 'inlineStr', 'e'].includes(type);
}

function cellXml(cell: FilledCell, address: string) {
  const { style, value } = cell;
  const type = fitsType(cell) ? cell.type : 'str';
  const content = type === 'inlineStr' ? `<is><t>${escaped(value)}</t></is>` : `<v>${escaped(value)}</v>`;
  return `<c r="${address}" t="${type}"${style ? ` s="${escaped(style)}"` : ''}>${content}</c>`;
}

/** Packs the sheets of one workbook alike, so that a column's place tells its number in any of them. */
export class Packer {
  /** Those that are filled in some sheet, in order. */
  readonly columns: number[];
  private readonly places: Map<number, number>;
  private cells = 0;

  constructor(grids: Grid[]) {
    const filled = new Set<number>();
    for (const { rows } of grids) for (const row of rows) for (const { column } of row) filled.add(column);
    this.columns = [...filled].sort((a, b) => a - b);
    this.places = new Map(this.columns.map((column, place) => [column, place]));
  }

  xmlOf({ rows }: Grid): string {
    let width = 0;
    const written = rows.map((row, at) => {
      const cells = row.map((cell) => {
        const place = this.places.get(cell.column) ?? 0;
        width = Math.max(width, place + 1);
        return cellXml(cell, lettersOf(place) + (at + 1));
      });
      return `<row r="${at + 1}">${cells.join('')}</row>`;
    });
    this.cells += rows.length * width;
    if (this.cells > LIST_LIMITS.workbookCells) fail('too-large', 'The workbook', LIST_LIMITS.workbookCells, 'cells');
    return `<worksheet><sheetData>${written.join('')}</sheetData></worksheet>`;
  }
}
