// What the readers of text, Word and Excel files give.

import { counted } from '../../base/wording';
import type { Part } from '../part';

/** A body of text of any length, such as a log, a sheet, or all footnotes. Its label is its heading. */
export interface Section extends Part {
  /** `lines` are numbered. Code and lines are drawn in a fixed-width font. */
  look: 'prose' | 'code' | 'lines' | Table;
}

/** A tab ends each cell, so that none is joined to the one below it. A cell may hold line breaks, so the rows are told by where they start. */
export interface Table {
  rowStarts: number[];
  rowNumbers: number[];
  /** Of each column, in characters. */
  widths: number[];
}

export interface TextDocument {
  summary: string;
  sections: Section[];
  gaps: string[];
}

/** Each line once. */
export const sectionOfLines = (label: string, lines: string[], look: Section['look'] = 'code'): Section => ({
  label,
  look,
  text: [...new Set(lines)].join('\n'),
});

export const wereNotRead = (count: number, one: string) =>
  `${counted(count, one)} ${count === 1 ? 'was' : 'were'} not read.`;
