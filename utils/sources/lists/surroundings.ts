// All that a file has besides its values: its banner, its headings, its prose and the names of its fields. It changes
// little from one edition of a list to the next, and an error has quite another.

import type { Indicator } from '../../indicators/indicator';
import { HEADING, type Row } from './cells';
import type { ReadCell } from './row-context';

/** What one row has besides its values. */
export interface Surrounding {
  kind: 'comment' | 'heading' | 'prose' | 'record';
  /** Words, names of fields, and a few signs in brackets, such as `(3 cells)`. A comment's words start with `#`. */
  signs: string[];
  /** The first value that a record lists. */
  indicator?: Indicator;
  /** The words after that value on its line. */
  note?: string[];
}

export interface Surroundings {
  /** A file shows what it is like in its first rows. */
  first: Surrounding[];
  /** A server that fails halfway says so in the last. */
  last: Surrounding[];
}

const FIRST_ROWS = 200;
const LAST_ROWS = 50;
const LONGEST_TEXT = 1000;

const WORD = /(?<![\p{L}\d./@_-])\p{L}[\p{L}_-]+(?![\p{L}\d/@_-]|\.\w|:\/\/)/gu;

/** A banner has the date of its edition. */
const OF_A_DATE =
  /^(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|[ap]m|[ecmp]{1,2}[sd]t)$/;

export const wordsIn = (text = ''): string[] =>
  (text.slice(0, LONGEST_TEXT).toLowerCase().match(WORD) ?? []).filter((word) => !OF_A_DATE.test(word));

/** Of a record only the names count. A wrapper's words, truth values and HTTP error codes count too, as they show an error. */
function signsOfObject({ members = [], isWrapper }: Row): string[] {
  const names = members.map(([name]) => name.toLowerCase());
  if (!isWrapper) return names;
  const isTelling = (value: unknown) => typeof value === 'boolean' || /^[45]\d\d$/.test(String(value));
  const said = members.flatMap(([name, value]) => {
    if (typeof value === 'object') return [];
    return isTelling(value) && !/count|total|size/i.test(name) ? `(${name} ${value})` : wordsIn(String(value));
  });
  return ['(wrapper)', ...names, ...said];
}

function readSurrounding(row: Row, cells: ReadCell[]): Surrounding {
  const text = row.skipAs === HEADING && row.example ? row.example : cells.map(({ cell }) => cell.text).join(' ');
  if (row.skipAs === HEADING) {
    const isComment = !row.isHeader && cells[0]?.cell.aside === 'comment';
    return isComment
      ? { kind: 'comment', signs: wordsIn(text).map((word) => `#${word}`) }
      : { kind: 'heading', signs: wordsIn(text) };
  }
  const listing = cells.find(({ listsValues }) => listsValues);
  const value = listing?.values.find(({ isMention }) => !isMention);
  const [kind, indicator] = [value ? 'record' : 'prose', value?.listed.indicator] as const;
  if (row.members) return { kind, indicator, signs: signsOfObject(row) };
  if (cells[0]?.cell.label.kind === 'field') return { kind, indicator, signs: [`(${row.cells.length} cells)`] };
  if (value) return { kind, indicator, signs: wordsIn(value.prefix), note: wordsIn(value.note) };
  const words = wordsIn(text);
  return { kind, signs: words.length ? words : ['(no word)'] };
}

export class SurroundingsReader {
  private readonly first: Surrounding[] = [];
  private latest: [Row, ReadCell[]][] = [];

  add(row: Row, cells: ReadCell[]) {
    // What a standard's file has besides its indicators is as much its content as they are.
    const isBlank = !cells.length && !row.members && row.skipAs !== HEADING;
    if (isBlank || cells[0]?.cell.label.kind === 'rest') return;
    if (this.first.length < FIRST_ROWS) this.first.push(readSurrounding(row, cells));
    if (this.latest.push([row, cells]) > 10 * LAST_ROWS) this.latest = this.latest.slice(-LAST_ROWS);
  }

  finish(): Surroundings {
    return { first: this.first, last: this.latest.slice(-LAST_ROWS).map((read) => readSurrounding(...read)) };
  }
}

/** What is kept of an edition, for the next one to be compared with. */
export interface Likeness {
  signs: string[];
  /** Those that come before its first record. */
  opening: string[];
  types: string[];
}

export function recordLikeness({ first, last }: Surroundings): Likeness {
  const distinct = (rows: Surrounding[]) => [...new Set(rows.flatMap(({ signs }) => signs))];
  const all = [...first, ...last];
  const start = first.findIndex(({ kind }) => kind === 'record');
  return {
    signs: distinct(all),
    opening: distinct(start < 0 ? first : first.slice(0, start)),
    types: [...new Set(all.flatMap(({ indicator }) => indicator?.type ?? []))],
  };
}
