// What a workbook holds besides the values of its cells: comments, hyperlinks, formulas and text boxes.

import { relationshipsIn, rootOf, walkPart, withFragment } from '../../../formats/office-xml';
import { type Cell, restLabel } from '../cells';
import type { Grid } from './workbook-grid';

type Standing = Omit<Cell, 'text'>;

const COMMENT: Standing = { label: restLabel('Comments on cells'), aside: 'comment' };
const HYPERLINK: Standing = { label: restLabel('Hyperlinks'), aside: 'cited' };
const FORMULA: Standing = { label: restLabel('Formulas'), aside: 'mentioned' };
const TEXT_BOX: Standing = { label: restLabel('Text boxes'), aside: 'mentioned' };

const ENDS_A_LINE = ['text', 'p', 'br'];

/** A change of font cuts a text into runs, even in the middle of a value. */
function linesIn(xml: string, standing: Standing): Cell[] {
  const cells: Cell[] = [];
  let line = '';
  walkPart(xml, {
    text(text, inside) {
      if (inside === 't' || inside === 'text') line += text;
    },
    close(name) {
      if (!line || !ENDS_A_LINE.includes(name)) return;
      cells.push({ ...standing, text: line.replace(/_x000D_|\r/g, '\n') });
      line = '';
    },
  });
  return cells;
}

function hyperlinksIn(xml: string, owner?: Grid): Cell[] {
  const fragments = new Map(owner?.hyperlinks.map(({ id, fragment }) => [id, fragment]));
  return relationshipsIn(xml)
    .filter(({ type }) => type === 'hyperlink')
    .map(({ id, target }) => ({ ...HYPERLINK, text: withFragment(target, fragments.get(id)) }));
}

/** `owner` is the sheet that the part is for. */
export function remarksInPart(xml: string, owner?: Grid): Cell[] {
  switch (rootOf(xml)) {
    case 'comments':
    case 'ThreadedComments':
      return linesIn(xml, COMMENT);
    case 'wsDr':
    case 'userShapes':
    case 'chartSpace':
      return linesIn(xml, TEXT_BOX);
    case 'Relationships':
      return hyperlinksIn(xml, owner);
    default:
      return [];
  }
}

/** The texts that a formula quotes. It is not worked out. */
export function remarksInFormula(formula: string): Cell[] {
  const standing = /HYPERLINK\(/i.test(formula) ? HYPERLINK : FORMULA;
  return [...formula.matchAll(/"([^"]*)"/g)].map(([, text = '']) => ({ ...standing, text }));
}
