// From pdf.js's text items, which are runs of glyphs in the order they were drawn, to lines. A PDF has no cells, so
// a wide gap stands for a cell's edge.

import type { TextItem } from 'pdfjs-dist/types/src/display/api';
import { addToCount } from '../../base/maps';

/** Places are in points, measured along and across the writing, so turned text needs no rules of its own. */
interface Box {
  left: number;
  right: number;
  /** It grows from one line to the next. */
  baseline: number;
  size: number;
  degrees: number;
}

export interface Piece extends Box {
  item: TextItem;
  /** Where it starts in its line's text. */
  start: number;
}

/** One line of a paragraph, or of one cell. */
export interface Line extends Box {
  text: string;
  font: string;
  pieces: Piece[];
}

/** The lines that were drawn one after another on one baseline. */
export type Row = Line[];

// In multiples of the font's size. A space is at most 0.6 wide.
const WORD_GAP = 0.1;
const CELL_GAP = 0.75;
const OVERLAP = 0.3;
const RAISED = 0.2;
const OTHER_BASELINE = 0.6;
const UNEQUAL_GAPS = 0.05;
const WIDEST_STRETCHED_SPACE = 3;

/** A point of the page, as text at this angle sees it. */
export function turned(x: number, y: number, degrees: number) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return { along: x * cos + y * sin, across: x * sin - y * cos };
}

function measurePiece(item: TextItem): Piece {
  const [a, b, c, d, x, y] = item.transform;
  const degrees = Math.round((Math.atan2(b, a) * 180) / Math.PI) || 0;
  const { along, across } = turned(x, y, degrees);
  return { item, start: 0, left: along, right: along + item.width, baseline: across, size: Math.hypot(c, d), degrees };
}

const isLevel = (one: Box, other: Box) =>
  one.degrees === other.degrees &&
  Math.abs(one.baseline - other.baseline) <= OTHER_BASELINE * Math.max(one.size, other.size);

function append(line: Line, piece: Piece) {
  const last = line.pieces.at(-1) as Piece;
  // A footnote's number touches the word before it, but is no part of it.
  const isRaised = Math.abs(piece.baseline - last.baseline) > RAISED * line.size;
  if (isRaised || piece.left - last.right > WORD_GAP * line.size) line.text += ' ';
  piece.start = line.text.length;
  line.text += piece.item.str;
  line.right = piece.right;
  line.pieces.push(piece);
  if (piece.size > line.size) Object.assign(line, { size: piece.size, baseline: piece.baseline });
}

function startLine(piece: Piece): Line {
  const { left, right, baseline, size, degrees, item } = piece;
  return { left, right, baseline, size, degrees, text: item.str, font: item.fontName, pieces: [piece] };
}

/** Whether a line next to the row starts where the row does, and reaches past its first gap. */
function runsAcross(line: Line, row: Row) {
  const [first, second] = row as [Line, Line];
  const isNear = Math.abs(line.baseline - first.baseline) < 2 * first.size && line.font === first.font;
  return isNear && Math.abs(line.left - first.left) < 1 && line.right > second.left;
}

/**
 * Justified text before a long value has gaps as wide as a table's. But they are equal, and the line above or below
 * runs across them, or they lie between plain words, or they line up with nothing.
 */
function isStretched(row: Row, neighbours: (Row | undefined)[], linesAt: Map<number, number>) {
  const [first, ...rest] = row as [Line, ...Line[]];
  const gaps = rest.map((line, at) => (line.left - (row[at] as Line).right) / first.size);
  const [gap = 0] = gaps;
  if (gap <= 0 || gaps.some((each) => Math.abs(each - gap) > UNEQUAL_GAPS)) return false;
  if (neighbours.some((other) => other?.length === 1 && runsAcross(other[0] as Line, row))) return true;
  if (gaps.length > 1 && row.filter(({ text }) => /^\p{Ll}+[.,]?$/u.test(text)).length > 1) return true;
  const linesUpWithNothing = rest.every(({ left }) => linesAt.get(Math.round(left)) === 1);
  return linesUpWithNothing && (gaps.length > 1 || gap < WIDEST_STRETCHED_SPACE);
}

export function groupIntoRows(items: TextItem[]): Row[] {
  const rows: Row[] = [];
  const linesAt = new Map<number, number>();
  for (const item of items) {
    if (!item.str.trim()) continue;
    const piece = measurePiece(item);
    const row = rows.at(-1);
    const line = row?.at(-1);
    const isInRow = row && line && isLevel(line, piece);
    const gap = isInRow ? (piece.left - line.right) / line.size : Number.NaN;
    if (line && gap > -OVERLAP && gap < CELL_GAP) {
      append(line, piece);
      continue;
    }
    if (isInRow) row.push(startLine(piece));
    else rows.push([startLine(piece)]);
    addToCount(linesAt, Math.round(piece.left), 1);
  }
  for (const [at, row] of rows.entries()) {
    if (!isStretched(row, [rows[at - 1], rows[at + 1]], linesAt)) continue;
    for (const piece of row.splice(1).flatMap(({ pieces }) => pieces)) append(row[0] as Line, piece);
  }
  return rows;
}

export const characterWidth = (line: Line) => (line.right - line.left) / line.text.length;
