// The parts of a workbook as they are stored: a sheet's filled cells, and the comments and text boxes, which lie apart.

import { findRootName, walkPart } from './office-xml';

export interface FilledCell {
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
  /** Another part holds each link's address under `id`. Only what follows its `#` is here, with the link's cell. */
  hyperlinks: { id: string; fragment?: string; row: number; column: number }[];
}

export const hasGrid = (xml: string) => /<(?:[^\s<>]*:)?sheetData\b/.test(xml);

const parseColumn = (address: string) =>
  [...address.replace(/\d+$/, '')].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;

function parseFirstCell(range: string) {
  const [, letters = '', digits] = /^([A-Z]+)(\d+)/.exec(range) ?? [];
  return { row: Number(digits), column: parseColumn(letters) };
}

const LINK_TEXT = /[(,]\s*"([^"]*)"\s*\)$/;

/** A script stores no result for a formula, or 0. What a link would show can still be told. */
function withLinkText(cell: FilledCell): FilledCell {
  const { formula = '', value } = cell;
  const text = ['', '0'].includes(value) && /^HYPERLINK\(/i.test(formula) && LINK_TEXT.exec(formula)?.[1];
  return text ? { ...cell, type: 'str', value: text } : cell;
}

export function readGrid(xml: string): Grid {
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
      if (name === 'hyperlink' && id) grid.hyperlinks.push({ id, fragment, ...parseFirstCell(ref) });
      if (name === 'row') rowNumber = Number(address) || rowNumber + 1;
      if (name === 'rPh') isPhonetic = true;
      if (name !== 'c') return;
      column = address ? parseColumn(address) : column + 1;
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

export const COMMENTS = 'Comments on cells';
const TEXT_BOXES = 'Text boxes';

const TITLES_BY_ROOT = new Map([
  ['comments', COMMENTS],
  ['ThreadedComments', COMMENTS],
  ['wsDr', TEXT_BOXES],
  ['userShapes', TEXT_BOXES],
  ['chartSpace', TEXT_BOXES],
]);

const ENDS_A_LINE = ['text', 'p', 'br'];

/** One for each line. A change of font cuts a text into runs, even in the middle of a value. */
export function remarksInPart(xml: string) {
  const remarks: { title: string; text: string }[] = [];
  const title = TITLES_BY_ROOT.get(findRootName(xml));
  if (!title) return remarks;
  let line = '';
  walkPart(xml, {
    text(text, inside) {
      if (inside === 't' || inside === 'text') line += text;
    },
    close(name) {
      if (!line || !ENDS_A_LINE.includes(name)) return;
      remarks.push({ title, text: line.replace(/_x000D_|\r/g, '\n') });
      line = '';
    },
  });
  return remarks;
}
