// Which line continues which. A stack is the lines of one cell or paragraph. It may also be a tight list, since
// nothing but the text tells a list from a value that wraps.

import { groupBy } from '../../base/maps';
import { characterWidth, type Line, type Row } from './lines';

export interface Stack {
  lines: Line[];
  /** The lines after which something else was drawn before the next line, so that a table's row may end there. */
  interrupted: Set<Line>;
  /** Something stands beside it. */
  isCell: boolean;
}

/** From one baseline to the next, in multiples of the font's size. Double spacing is 2.3. */
const WIDEST_PITCH = 2.4;
const WIDEST_INTERLEAVED_PITCH = 1.6;
/** A step that is this much more than those around it is the start of a row or a paragraph. */
const PADDED = 1.12;
const NEIGHBOURS = 6;
const NARROWEST_PITCH = 0.6;
/** Type that is larger or smaller by more than this share is that of another paragraph. */
const OTHER_SIZE = 0.2;

export const columnKey = ({ degrees, size, left }: Line) => `${degrees} ${Math.round(size)} ${Math.round(left)}`;

/** Gives, for each line, the few before and after it that have the same size and start at the same place. */
export function makeNeighbourFinder(lines: Line[]): (line: Line) => Line[] {
  const columns = groupBy(lines, columnKey);
  const places = new Map<Line, [Line[], number]>();
  for (const column of columns.values()) for (const [at, line] of column.entries()) places.set(line, [column, at]);
  return (line) => {
    const [column, at] = places.get(line) ?? [[], 0];
    return column.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
  };
}

/** Infinite unless `lower` is under `upper`, and in type of about its size. */
function measurePitch(upper: Line, lower?: Line): number {
  if (!lower || lower.degrees !== upper.degrees || Math.abs(lower.size / upper.size - 1) > OTHER_SIZE) return Infinity;
  const pitch = (lower.baseline - upper.baseline) / upper.size;
  return pitch > NARROWEST_PITCH && lower.left < upper.right && upper.left < lower.right ? pitch : Infinity;
}

/** In the order of their first lines. */
export function groupIntoStacks(rows: Row[], around: (line: Line) => Line[]): Stack[] {
  const isTight = (upper: Line, lower: Line | undefined, widest: number): lower is Line => {
    const pitch = measurePitch(upper, lower);
    if (!lower || pitch > widest) return false;
    return around(lower).every((line, at, column) => pitch <= PADDED * measurePitch(line, column[at + 1]));
  };
  const stacks: Stack[] = [];
  const stackOf = new Map<Line, Stack>();
  for (const [at, row] of rows.entries()) {
    const above = rows[at - 1] ?? [];
    const aboveAt = new Map(above.map((line) => [Math.round(line.left), line]));
    for (const line of row) {
      const isNext = line === row[0] && above.length > 0 && isTight(above.at(-1) as Line, line, WIDEST_PITCH);
      const upper = isNext ? above.at(-1) : aboveAt.get(Math.round(line.left));
      let stack = upper && stackOf.get(upper);
      const follows = upper && (isNext || isTight(upper, line, WIDEST_INTERLEAVED_PITCH));
      if (!follows || stack?.lines.at(-1) !== upper) {
        stack = { lines: [], interrupted: new Set(), isCell: false };
        stacks.push(stack);
      } else if (!isNext) stack.interrupted.add(upper);
      stack.lines.push(line);
      stackOf.set(line, stack);
    }
  }
  for (const [at, stack] of stacks.entries()) stack.isCell = [at - 1, at + 1].some((i) => isBeside(stack, stacks[i]));
  return stacks;
}

function isBeside({ lines }: Stack, other?: Stack) {
  const [top, bottom] = [lines[0], lines.at(-1)] as [Line, Line];
  const [otherTop, otherBottom] = [other?.lines[0], other?.lines.at(-1)];
  if (!otherTop || !otherBottom) return false;
  const slack = characterWidth(top);
  return otherTop.baseline < bottom.baseline + slack && top.baseline < otherBottom.baseline + slack;
}
