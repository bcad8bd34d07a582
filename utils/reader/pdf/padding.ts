// LaTeX sets code on a grid, with a little padding around each token, and pdf.js takes that padding for spaces. So
// `parcel-update.example` arrives as `parcel -update.example`. On a grid, a real space takes a cell of its own.

import type { TextItem } from 'pdfjs-dist/types/src/display/api';
import { groupBy } from '../../base/maps';

const FEWEST_WORDS = 8;
/** In cells. */
const WIDEST_PADDING = 0.5;
/** A longer word's letters may be this much narrower by rounding, and the longest's must be this much wider. */
const [ROUNDING, LEAST_GROWTH] = [0.995, 1.02];
const SPACE_BY_PUNCTUATION = / (?=\W)|(?<=\W) /g;

const fontKey = ({ fontName, height }: TextItem) => `${fontName} ${height.toFixed(1)}`;
const letterWidth = ({ width, str }: TextItem) => width / str.length;

/**
 * Undefined unless the words are on a grid. There a word's width leaves out its padding, so the longer it is, the
 * nearer its letters come to the width of a cell.
 */
function measureCellWidth(words: TextItem[]) {
  if (words.length < FEWEST_WORDS) return;
  const widths = words.toSorted((one, other) => one.str.length - other.str.length).map(letterWidth);
  const [narrowest, widest] = [widths[0], widths.at(-1)] as [number, number];
  const isGrowing = widths.every((width, at) => width > ROUNDING * (widths[at - 1] ?? 0));
  return isGrowing && widest > LEAST_GROWTH * narrowest ? widest : undefined;
}

export function withoutPadding(items: TextItem[]): TextItem[] {
  const words = items.filter(({ str }) => /^[a-z\d]+$/i.test(str));
  const cellWidths = new Map([...groupBy(words, fontKey)].map(([type, alike]) => [type, measureCellWidth(alike)]));
  return items.map((item) => {
    const cellWidth = cellWidths.get(fontKey(item));
    if (!cellWidth) return item;
    const str = item.str.replace(SPACE_BY_PUNCTUATION, '');
    const spareCells = item.width / cellWidth - str.length;
    return Math.abs(spareCells) < WIDEST_PADDING * (item.str.length - str.length) ? { ...item, str } : item;
  });
}
