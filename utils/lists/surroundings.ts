// All that a file has besides its values: its banner, its headings, its prose and the names of its fields. It changes
// little from one edition of a list to the next, and an error has quite another.

import type { Row } from './cells';
import { HEADING } from './cells';
import type { ReadCell } from './row-context';

export interface Surroundings {
  /** How many rows list a value. */
  records: number;
  comments: string[];
  /** The words of its headings, and of a table's header. */
  headings: string[];
  /** All other words that are not part of a record. */
  prose: string[];
  /** The fields of its records, each with the words that it holds. */
  fields: Record<string, string[]>;
  /** The words after a value on its line. */
  notes: string[];
  /** The prose and the headings after its last value. */
  ending: string[];
}

/** A file shows what it is like in its first rows. */
const ROWS_READ = 200;
const MOST_WORDS = 300;
const LONGEST_TEXT = 2000;

const WORD = /(?<![\p{L}\d./@-])\p{L}[\p{L}_]+(?![\p{L}\d/@_-]|\.\w|:\/\/)/gu;

/** A banner has the date of its edition. */
const OF_A_DATE =
  /^(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|[ap]m|[ecmp]{1,2}[sd]t)$/;

export const wordsIn = (text: string): string[] =>
  (text.slice(0, LONGEST_TEXT).toLowerCase().match(WORD) ?? []).filter((word) => !OF_A_DATE.test(word));

function addTo(words: string[], text = '') {
  for (const word of wordsIn(text)) if (words.length < MOST_WORDS && !words.includes(word)) words.push(word);
}

export class SurroundingsReader {
  readonly found: Surroundings = {
    records: 0,
    comments: [],
    headings: [],
    prose: [],
    fields: {},
    notes: [],
    ending: [],
  };
  private rows = 0;

  add(row: Row, cells: ReadCell[]) {
    const isEarly = ++this.rows <= ROWS_READ;
    if (cells.some(({ cell, listsValues }) => listsValues && cell.aside !== 'comment' && cell.label.kind !== 'rest')) {
      this.found.records++;
      if (this.found.ending.length) this.found.ending = [];
      if (isEarly) for (const cell of cells) this.addBesideValues(cell);
    } else if (isEarly || this.found.ending.length < MOST_WORDS) this.addOther(row, cells, isEarly);
  }

  private addBesideValues({ cell: { label, text }, values: [first] }: ReadCell) {
    const { fields, prose, notes } = this.found;
    if (label.kind === 'text') {
      addTo(prose, first?.prefix);
      addTo(notes, first?.note);
    } else {
      fields[label.title] ??= [];
      addTo(fields[label.title] as string[], text);
    }
  }

  private addOther({ skipAs, example, isHeader }: Row, cells: ReadCell[], isEarly: boolean) {
    const { comments, headings, prose, ending } = this.found;
    // The rest of a standard's file is as much its content as its values are.
    const own = cells.map(({ cell }) => cell).filter(({ label }) => label.kind !== 'rest');
    const text = skipAs === HEADING && example ? example : own.map(({ text }) => text).join(' ');
    const isComment = !isHeader && own.some(({ aside }) => aside === 'comment');
    if (isEarly) addTo(isComment ? comments : skipAs === HEADING ? headings : prose, text);
    if (!isComment) addTo(ending, text);
  }
}
