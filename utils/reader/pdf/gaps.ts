// What was not read of a PDF, in sentences.

import { counted, someOf } from '../../base/wording';

export interface Unread {
  /** Page numbers, in order. */
  pages: Record<'empty' | 'no-text' | 'little-text' | 'garbled' | 'damaged', number[]>;
  fileNames: string[];
  hasScripts: boolean;
  hasXfa: boolean;
  isCutShort: boolean;
  /** The first that has not been read. */
  nextPage: number;
}

const MOST_RANGES = 20;

/** "Page 2", "Pages 2–4 and 9". */
function pagesNamed(numbers: number[]) {
  const ranges: [number, number][] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else ranges.push([number, number]);
  }
  const names = ranges.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`));
  return `${numbers.length === 1 ? 'Page' : 'Pages'} ${someOf(names, MOST_RANGES)}`;
}

const NEW_COPY = 'Get a new copy from where it came from.';
const ADVICE = 'Spoor does not read pictures. Run the file through text recognition (OCR), and open the result.';

function scanSentence({ 'no-text': bare, 'little-text': stamped }: Unread['pages'], pageCount: number) {
  const pages = [...bare, ...stamped].sort((one, other) => one - other);
  const amount = stamped.length > 0 ? 'little or no text' : 'no text';
  if (bare.length === pageCount) return `This PDF has no text, so it is probably a scan. ${ADVICE}`;
  return `${pagesNamed(pages)} ${pages.length === 1 ? 'has' : 'have'} ${amount}, and may be a scan. ${ADVICE}`;
}

export function describeGaps(unread: Unread, pageCount: number): string[] {
  const { pages, fileNames, hasScripts, hasXfa, isCutShort, nextPage } = unread;
  const { empty, garbled, damaged } = pages;
  return [
    nextPage <= pageCount && `Reading stopped before page ${nextPage}.`,
    isCutShort && `The file does not end as a PDF does, so some of it may be missing. ${NEW_COPY}`,
    damaged.length > 0 && `${pagesNamed(damaged)} could not be read in full, because the file is damaged. ${NEW_COPY}`,
    empty.length > 0 &&
      `${pagesNamed(empty)} ${empty.length === 1 ? 'has' : 'have'} no text and no picture of any. If letters show there, they are drawn as shapes, and need text recognition (OCR). If some are missing, the file is damaged, so get a new copy.`,
    pages['no-text'].length + pages['little-text'].length > 0 && scanSentence(pages, pageCount),
    garbled.length > 0 &&
      `${pagesNamed(garbled)} could not be read, because the fonts do not say which letters they draw. Text recognition (OCR) can recover the text.`,
    fileNames.length > 0 &&
      `Spoor did not read ${counted(fileNames.length, 'embedded file')}: ${someOf(fileNames, 5) || 'no name'}.`,
    hasScripts && 'This PDF has scripts, which were neither run nor read.',
    hasXfa && 'This PDF has an XFA form, which was neither shown nor read.',
  ].filter((gap) => gap !== false);
}
