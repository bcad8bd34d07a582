// The comments and the text boxes of a workbook, which lie in parts of their own.

import { findRootName, walkPart } from './office-xml';

export const COMMENTS = 'Comments on cells';
const TEXT_BOXES = 'Text boxes';

const TITLES_BY_ROOT = new Map([
  ['comments', COMMENTS],
  ['ThreadedComments', COMMENTS],
  ['wsDr', TEXT_BOXES],
  ['userShapes', TEXT_BOXES],
  ['chartSpace', TEXT_BOXES],
]);

const ENDS_A_LINE = ['text', 'p', 'br'];

/** One for each line. A change of font cuts a text into runs, even in the middle of a value. */
export function remarksInPart(xml: string) {
  const remarks: { title: string; text: string }[] = [];
  const title = TITLES_BY_ROOT.get(findRootName(xml));
  if (!title) return remarks;
  let line = '';
  walkPart(xml, {
    text(text, inside) {
      if (inside === 't' || inside === 'text') line += text;
    },
    close(name) {
      if (!line || !ENDS_A_LINE.includes(name)) return;
      remarks.push({ title, text: line.replace(/_x000D_|\r/g, '\n') });
      line = '';
    },
  });
  return remarks;
}
