// What kind of line a line is. Pages, files and pasted text all come as lines, with tabs between their cells.

export interface Line {
  start: number;
  text: string;
  isProse: boolean;
}

/** Only this much of a line is looked at. A longer one is a paragraph or minified data, and has no columns. */
export const LONGEST_ROW = 2000;

/** A full line of prose has at least this many characters and words, and the words make up most of it. */
const PROSE = { characters: 30, words: 6, share: 0.3 };
/** An entry may have a short remark beside it. */
const MOST_WORDS_IN_ENTRY = 4;

const WORD = /(?<![^\s(“"'])\p{L}[\p{L}'’-]*(?![^\s,.;:!?)”"'])|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2}/gu;
/** A log has its sentences too, each after a time or a client's address. */
const LOG_LINE = /^\W{0,5}(?:\d{4}[-/]\d\d[-/]\d\d[T ]\d|.{0,16}\d\d:\d\d:\d\d|\d{10}\b|[\d.]{7,15} - )/;
const VALUE_AND_REMARK = /^\W{0,4}(?:\S+\.\S+|[\da-f]{32,128})\s+[-–(]/i;
const VALUE_ALONE = /^\W{0,4}(?!www\.)(?:(?:h..ps?\W{3,5})?[\w@-]{1,63}\[?\.\]?\w\S*|[\da-f]{32,128})(?:\t|\s*$)/i;

/** A tab before or after all of a line's text only says which column it is in. */
export const hasCells = (text: string) => text.trim().includes('\t');

function isProse(line: string) {
  const text = line.slice(0, LONGEST_ROW).trim();
  if (text.length < PROSE.characters || hasCells(text) || LOG_LINE.test(text)) return false;
  const words = text.match(WORD) ?? [];
  return words.length >= PROSE.words && words.join('').length >= PROSE.share * text.length;
}

/** The first line from `offset` on that is not blank. */
export function lineFrom(text: string, offset: number): Line | undefined {
  for (let start = offset; start < text.length; ) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    const line = text.slice(start, end);
    if (/\S/.test(line)) return { start, text: line, isProse: isProse(line) };
    start = end + 1;
  }
}

/** Whether the next line goes on with this one's sentence, as it does in a PDF. */
export const runsOn = ({ text, isProse }: Line) => isProse && !/[.:!?。\t]["”)]?\s*$/.test(text.slice(-20));

/** Whether the values on this line are entries of a list, a table or a log, and not words of a sentence. */
export function holdsEntries({ text, isProse }: Line, before?: Line) {
  const start = text.slice(0, LONGEST_ROW);
  if (hasCells(start) || LOG_LINE.test(start)) return true;
  if (isProse || (before && runsOn(before))) return VALUE_AND_REMARK.test(start);
  return (start.match(WORD)?.length ?? 0) <= MOST_WORDS_IN_ENTRY;
}

export const startsWithValue = ({ text }: Line) => VALUE_ALONE.test(text.slice(0, LONGEST_ROW));

/** The cells of a row, but for the one at `offset` of the text. */
export function cellsBeside({ start, text }: Line, offset: number): string[] {
  if (text.length > LONGEST_ROW) return [];
  const own = text.slice(0, offset - start).split('\t').length - 1;
  return text.split('\t').flatMap((cell, at) => (at === own ? [] : cell.trim() || []));
}
