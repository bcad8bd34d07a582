// Excel workbooks, with all their sheets.

import { findOwningPart, findRootName, relationshipsIn, withFragment } from '../../../formats/office-xml';
import { noteSkipped, type Skipped } from '../../../formats/unread';
import { readTables } from '../../../formats/workbook';
import { COMMENTS, type Grid, remarksInPart } from '../../../formats/workbook-grid';
import type { Member } from '../../../formats/zip';
import { type Cell, remarkRow, restLabel, type Sheet } from '../cells';
import { rowsOfTable } from './table';

const FORMAT = 'Excel workbook';

const HYPERLINK = { label: restLabel('Hyperlinks'), aside: 'cited' } as const;
const FORMULA = { label: restLabel('Formulas'), aside: 'mentioned' } as const;

function hyperlinksIn(xml: string, owner?: Grid): Cell[] {
  const fragments = new Map(owner?.hyperlinks.map(({ id, fragment }) => [id, fragment]));
  return relationshipsIn(xml)
    .filter(({ type }) => type === 'hyperlink')
    .map(({ id, target }) => ({ ...HYPERLINK, text: withFragment(target, fragments.get(id)) }));
}

/** `owner` is the sheet that the part is for. */
function cellsInPart(xml: string, owner?: Grid): Cell[] {
  if (findRootName(xml) === 'Relationships') return hyperlinksIn(xml, owner);
  return remarksInPart(xml).map(({ title, text }) => ({
    label: restLabel(title),
    text,
    aside: title === COMMENTS ? 'comment' : 'mentioned',
  }));
}

/** The texts that a formula quotes. It is not worked out. */
function cellsInFormula(formula: string): Cell[] {
  const standing = /HYPERLINK\(/i.test(formula) ? HYPERLINK : FORMULA;
  return [...formula.matchAll(/"([^"]*)"/g)].map(([, text = '']) => ({ ...standing, text }));
}

export async function sheetsOfWorkbook(members: Member[]): Promise<Sheet[]> {
  const { tables, columns, grids, others } = await readTables(members);
  const remarks = [
    ...[...grids.values()].flatMap(({ formulas }) => formulas.flatMap(cellsInFormula)),
    ...[...others].flatMap(([name, xml]) => cellsInPart(xml, grids.get(findOwningPart(name)))),
  ];
  const skipped: Skipped = {};
  for (const { unworked } of grids.values())
    for (const formula of unworked) noteSkipped(skipped, 'a formula with no stored result', `=${formula}`);
  const sheets = tables.map(({ name, rows }) => ({
    format: FORMAT,
    name: tables.length > 1 ? name : undefined,
    rows: rowsOfTable(rows, undefined, columns),
    size: rows.length || 1,
  }));
  return [...sheets, { format: FORMAT, rows: remarks.map(remarkRow), size: remarks.length || 1, skipped }];
}
