// Rectangles side by side, in about the proportions of a screen.

import type { Point } from './forces';

export interface Size {
  width: number;
  height: number;
}

const ASPECT = 1.8;
const GAP = 24;

/** As multiples of the width that the rectangles would need if they left no room unused. */
const ROW_WIDTHS = Array.from({ length: 16 }, (_, at) => 0.8 + at * 0.07);

/** Fills rows from the left, and stacks a rectangle under the one before it where the row is tall enough. */
function inRows(sizes: Size[], rowWidth: number) {
  let row = { top: 0, bottom: 0 };
  let column = { left: 0, right: 0, bottom: Number.POSITIVE_INFINITY };
  let right = 0;
  const corners = sizes.map(({ width, height }): Point => {
    if (column.bottom + height > row.bottom || column.left + width > rowWidth) {
      const isFull = column.right + width > rowWidth;
      if (isFull) row = { top: row.bottom, bottom: row.bottom };
      const start = isFull ? 0 : column.right;
      column = { left: start, right: start, bottom: row.top };
    }
    const corner = { x: column.left, y: column.bottom };
    column.right = Math.max(column.right, column.left + width + GAP);
    column.bottom += height + GAP;
    row.bottom = Math.max(row.bottom, column.bottom);
    right = Math.max(right, column.right);
    return corner;
  });
  return { corners, screenWidth: Math.max(right, row.bottom * ASPECT) };
}

/** The width of a screen with the area of all these. */
export const leastWidthOf = (sizes: Size[]) =>
  Math.sqrt(ASPECT * sizes.reduce((area, { width, height }) => area + width * height, 0));

/** The top left corner of each, in whichever arrangement fits the smallest screen. */
export function pack(sizes: Size[]): Point[] {
  const least = leastWidthOf(sizes);
  const tried = ROW_WIDTHS.map((factor) => inRows(sizes, least * factor));
  return tried.reduce((best, each) => (each.screenWidth < best.screenWidth ? each : best)).corners;
}
