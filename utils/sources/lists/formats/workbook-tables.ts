// The cells of all of a workbook's sheets, as text.

import { strToU8, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { fail } from '../../../base/failure';
import type { Member } from '../../../formats/zip';
import { type Grid, gridOf, hasGrid, Packer } from './workbook-grid';

export const isWorkbook = (members: Member[]) => members.some(({ name }) => name === 'xl/workbook.xml');

const textOf = (cell: unknown) => (cell instanceof Date ? (cell.toJSON() ?? '') : String(cell ?? ''));

/** `grids` and `others` are the workbook's XML parts by name. The library is given only what has been checked. */
export async function tablesOfWorkbook(members: Member[]) {
  const grids = new Map<string, Grid>();
  const others = new Map<string, string>();
  for (const { name, read } of members.filter(({ name }) => /\.(?:xml|rels)$/.test(name))) {
    const xml = await (await read()).text();
    if (hasGrid(xml)) grids.set(name, gridOf(xml));
    else others.set(name, xml);
  }
  const parts: Record<string, Uint8Array> = {};
  const packer = new Packer([...grids.values()]);
  for (const [name, grid] of grids) parts[name] = strToU8(packer.xmlOf(grid));
  for (const [name, xml] of others) parts[name] = strToU8(xml);
  const packed = new Blob([zipSync(parts, { level: 0 }) as Uint8Array<ArrayBuffer>]);
  const sheets = await readWorkbook(packed).catch(() => fail('damaged', 'its workbook cannot be read'));
  // A sheet that is only a chart has no data.
  const tables = sheets.map(({ sheet, data = [] }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) }));
  return { tables, columns: packer.columns, grids, others };
}
