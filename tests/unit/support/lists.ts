import { strToU8, zipSync } from 'fflate';
import { readListFile } from '../../../utils/sources/lists/read-list';

export const [MD5, SHA1, SHA256] = ['ab'.repeat(16), 'cd'.repeat(20), 'ef'.repeat(32)];

/** Takes a text, bytes, or anything else as JSON. */
export const draftOf = (file) =>
  readListFile(new Blob([typeof file === 'string' || ArrayBuffer.isView(file) ? file : JSON.stringify(file, null, 1)]));

export const valuesOf = (groups) => groups.flatMap(({ listings }) => listings.map(({ indicator }) => indicator.value));

export const tickedIn = async (file) => valuesOf((await draftOf(file)).groups.filter(({ ticked }) => ticked));

/** Why each value that is not ticked is not. */
export const reasonsIn = async (file) =>
  Object.fromEntries(
    (await draftOf(file)).groups.flatMap((group) =>
      group.ticked ? [] : valuesOf([group]).map((value) => [value, group.reason]),
    ),
  );

export const zipOf = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, file]) => [name, typeof file === 'string' ? strToU8(file) : file]),
    ),
  );

const cellXml = (text, column, row) =>
  `<c r="${String.fromCharCode(65 + column)}${row + 1}" t="inlineStr"><is><t>${text}</t></is></c>`;

const sheetXml = (rows) =>
  `<worksheet><sheetData>${rows.map((cells, row) => `<row r="${row + 1}">${cells.map((text, column) => cellXml(text, column, row)).join('')}</row>`).join('')}</sheetData></worksheet>`;

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** A sheet is its rows, or its XML. */
export function workbookOf(sheets) {
  const all = Object.entries(sheets);
  const each = (write) => all.map(([name], at) => write(name, at + 1)).join('');
  return zipOf({
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}"><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id}" r:id="s${id}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_name, id) => `<Relationship Id="s${id}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(
      all.map(([, rows], at) => [`xl/worksheets/sheet${at + 1}.xml`, Array.isArray(rows) ? sheetXml(rows) : rows]),
    ),
  });
}
