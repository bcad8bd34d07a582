// Rows of cells as a section.

import { fail } from '../../base/failure';
import { DOCUMENT_LIMITS } from '../limits';
import type { PartLink } from '../part';
import type { Section, Table } from './section';

/** A SHA-256 fits on a line. */
export const WIDEST_COLUMN = 64;

interface Details {
  label?: string;
  rowNumbers?: number[];
  /** The target of a cell's link, by the positions of its row and its column. */
  linkAt?(row: number, column: number): string | undefined;
}

/** A workbook stores a text once however many cells show it, so its size does not bound its text. */
export function checkLength(characters: number) {
  const { megabytes } = DOCUMENT_LIMITS;
  if (characters > megabytes * 1e6) fail('too-large', 'The text in this file', megabytes, 'MB');
}

export function sectionOfTable(rows: string[][], { label, rowNumbers, linkAt }: Details = {}): Section {
  const look: Table = { rowStarts: [], rowNumbers: [], widths: [] };
  const links: PartLink[] = [];
  const lines: string[] = [];
  let start = 0;
  for (const [row, cells] of rows.entries()) {
    const filled = cells.slice(0, cells.findLastIndex(Boolean) + 1);
    if (!filled.length) continue;
    look.rowStarts.push(start);
    look.rowNumbers.push(rowNumbers?.[row] ?? row + 1);
    for (const [column, { length }] of filled.entries()) {
      look.widths[column] = Math.max(look.widths[column] ?? 0, Math.min(length, WIDEST_COLUMN));
      const target = linkAt?.(row, column);
      if (target) links.push({ target, start, end: start + length });
      start += length + 1;
    }
    checkLength(++start);
    lines.push(filled.map((cell) => `${cell.replaceAll('\t', ' ')}\t`).join(''));
  }
  return { label, look, links, text: lines.join('\n') };
}
