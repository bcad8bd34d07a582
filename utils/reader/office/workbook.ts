// An Excel workbook as text: all sheets, hidden ones too, and what lies around their cells.

import { groupBy } from '../../base/maps';
import { counted } from '../../base/wording';
import { findRootName, type Relationship, walkPart, withFragment } from '../../formats/office-xml';
import { readTables } from '../../formats/workbook';
import { type Grid, remarksInPart } from '../../formats/workbook-grid';
import type { Member } from '../../formats/zip';
import { externalSection, gapsOfPackage, propertiesSection, readRelationships } from './package';
import { checkLength, type Section, sectionOfLines, sectionOfTable, type TextDocument } from './text-writer';

/** A formula that quotes a text, or calls on another program as `cmd|…` does. None is worked out. */
const isTelling = (formula: string) => /["|]/.test(formula);

/** Web queries, databases and programs that the workbook would call on, and the formulas that it has named. */
function callsIn(xml: string) {
  const calls: string[] = [];
  if (!['workbook', 'connections', 'externalLink'].includes(findRootName(xml))) return calls;
  walkPart(xml, {
    open(name, { url, connection, sourceFile, ddeService, ddeTopic = '' }) {
      const call = name === 'ddeLink' ? `${ddeService}|${ddeTopic}` : (connection ?? sourceFile);
      calls.push((name === 'webPr' ? url : call) ?? '');
    },
    text(text, inside) {
      if (inside === 'definedName' && isTelling(text)) calls.push(`=${text}`);
    },
  });
  return calls.filter(Boolean);
}

function remarkSections(parts: Map<string, string>): Section[] {
  const byTitle = groupBy([...parts.values()].flatMap(remarksInPart), ({ title }) => title);
  return [...byTitle].map(([title, cells]) => {
    const lines = cells.map(({ text }) => text);
    return sectionOfLines(title, lines, 'prose');
  });
}

export async function readWorkbook(members: Member[]): Promise<TextDocument> {
  const { tables, columns, grids, others } = await readTables(members);
  const relationships = readRelationships(others);
  const placed = new Set<Relationship>();

  function makeLinkFinder({ hyperlinks, rowNumbers }: Grid, part: string) {
    const byCell = new Map(hyperlinks.map((link) => [`${link.row} ${link.column}`, link]));
    return (row: number, column: number) => {
      const link = byCell.size ? byCell.get(`${rowNumbers[row]} ${columns[column]}`) : undefined;
      const relationship = link && relationships.get(part)?.get(link.id);
      if (relationship) placed.add(relationship);
      return relationship && withFragment(relationship.target, link.fragment);
    };
  }

  const sheets: Section[] = [];
  let length = 0;
  for (const { name, part = '', rows } of tables) {
    const grid = grids.get(part);
    const label = /^sheet/i.test(name) ? name : `Sheet ${name}`;
    const details = { label, rowNumbers: grid?.rowNumbers, linkAt: grid && makeLinkFinder(grid, part) };
    const sheet = sectionOfTable(rows, details);
    length += sheet.text.length;
    checkLength(length);
    sheets.push(sheet);
  }

  const formulas = [...grids.values()].flatMap((grid) => grid.formulas.filter(isTelling).map((text) => `=${text}`));
  const unworked = [...grids.values()].reduce((sum, grid) => sum + grid.unworked.length, 0);
  const gaps = gapsOfPackage(members, relationships);
  if (unworked) gaps.push(`No result is stored for ${counted(unworked, 'formula')}, and Spoor works none out.`);
  return {
    summary: `Excel workbook, ${counted(tables.length, 'sheet')}`,
    sections: [
      ...sheets,
      ...remarkSections(others),
      sectionOfLines('Formulas', formulas),
      sectionOfLines('Connections and names', [...others.values()].flatMap(callsIn)),
      propertiesSection(others),
      externalSection(relationships, placed),
    ],
    gaps,
  };
}
