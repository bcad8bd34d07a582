// Excel workbooks, with all their sheets.

import { ownerOf } from '../../../formats/office-xml';
import { noteSkipped, type Skipped } from '../../../formats/skipped';
import type { Member } from '../../../formats/zip';
import { remarkRows, type Sheet } from '../cells';
import { rowsOfTable } from './table';
import { remarksInFormula, remarksInPart } from './workbook-remarks';
import { tablesOfWorkbook } from './workbook-tables';

const FORMAT = 'Excel workbook';

export async function sheetsOfWorkbook(members: Member[]): Promise<Sheet[]> {
  const { tables, columns, grids, others } = await tablesOfWorkbook(members);
  const remarks = [
    ...[...grids.values()].flatMap(({ formulas }) => formulas.flatMap(remarksInFormula)),
    ...[...others].flatMap(([name, xml]) => remarksInPart(xml, grids.get(ownerOf(name)))),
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
  return [...sheets, { format: FORMAT, rows: remarkRows(remarks), size: remarks.length || 1, skipped }];
}
