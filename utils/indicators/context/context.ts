// What a document shows around one value: its section, its label and its sentence.

import type { Candidate } from '../find';
import { LEAD_IN } from '../joins';
import { matchesAt, raw } from '../text';
import type { Section } from './headings';
import type { Label } from './labels';
import { cellsBeside, type Line, runsOn } from './lines';
import { type Sentence, sentenceAround } from './sentences';

/** A candidate, and where it stands in a text. A link's target stands where the link's text does. */
export interface Placed extends Candidate {
  start: number;
  end: number;
  linkText?: string;
  isWrapDoubtful?: boolean;
  /** It is a link's text above a page's title. */
  isInBanner?: boolean;
}

export const isInText = ({ linkText }: Placed) => linkText === undefined;

/** What the values of one line share. */
export interface Setting {
  /** The document, with the number of its characters that are prose. */
  outline: { prose: number };
  text: string;
  before?: Line;
  line: Line;
  next?: Line;
  section?: Section;
  isEntry: boolean;
  isInList: boolean;
}

/** This leaves out `name [at] host.example`, which is how authors keep their own address from spammers. */
const DEFANGED = /[[({<]\s?(?:[.:@]|dot|:\/\/)\s?[\])}>]|\w\[\.\w|\S[[({]at[\])}]|\bh[x*_]{2}p|［[.．]］/i;

export const hasDefanging = (text: string) => DEFANGED.test(text);

const AFTER_DASH = new RegExp(raw`(?<=[a-z]–)(?<!\b${LEAD_IN}–)[a-z][\w-]{0,62}\[?\.`, 'iy');

/** Whether the name at `start` may be only the end of one, as in `Secure–Login.example`. */
const mayGoOnFromDash = (text: string, start: number) => text[start - 1] === '–' && matchesAt(AFTER_DASH, text, start);

/** A serial number of another length is no value, and does not end its list. */
const BETWEEN_ITEMS = /^['"]?(?:,| and| or)(?:['", ]|and|or|\b[\da-f]{16,}\b)*$/;

/** In characters. */
const REACH = { before: 24, after: 120 };

/** A log has hundreds of thousands of these and asks little of each, so most is worked out on request. */
export class Context {
  readonly isDefanged: boolean;
  /** A line break or a dash may be within it, and nothing shows whether it is. Or we have cut it short ourselves. */
  doubt?: 'wrapped' | 'dashed' | 'cutShort';
  #sentence?: Sentence;

  constructor(
    readonly setting: Setting,
    readonly place: Placed,
    readonly label: Label | undefined,
    /** It is within, or runs over, the find before it. */
    readonly overlaps: boolean,
  ) {
    this.isDefanged = hasDefanging(this.written);
    if (place.isWrapDoubtful) this.doubt = 'wrapped';
    else if (isInText(place) && mayGoOnFromDash(setting.text, place.start)) this.doubt = 'dashed';
  }

  get section() {
    return this.setting.section;
  }

  /** It is an entry of a list, a table or a log, and not a word of a sentence. */
  get isEntry() {
    return this.setting.isEntry;
  }

  /** It is an entry, and the line before or after it starts with a value too. */
  get isInList() {
    return this.setting.isInList;
  }

  get line() {
    return this.setting.line.text;
  }

  /** The value as the text has it. */
  get written() {
    return this.setting.text.slice(this.place.start, this.place.end);
  }

  /** A few characters of its line. */
  get before() {
    const { start } = this.place;
    return this.setting.text.slice(Math.max(this.setting.line.start, start - REACH.before), start);
  }

  get after() {
    return this.setting.text.slice(this.place.end, this.place.end + REACH.after);
  }

  sentence(): Sentence {
    if (this.#sentence) return this.#sentence;
    const { text, before, line, next } = this.setting;
    const from = before && runsOn(before) ? before.start : line.start;
    const last = next && runsOn(line) ? next : line;
    const passage = text.slice(from, last.start + last.text.length);
    this.#sentence = sentenceAround(passage, Math.max(0, this.place.start - from), Math.max(0, this.place.end - from));
    return this.#sentence;
  }

  /** Whether it goes on with the list that an earlier value is in. */
  follows({ setting, place }: Context) {
    const isNear = setting === this.setting && this.place.start - place.end < REACH.after;
    return isNear && BETWEEN_ITEMS.test(setting.text.slice(place.end, this.place.start));
  }

  /** The other cells of its row. */
  otherCells() {
    return cellsBeside(this.setting.line, this.place.start);
  }

  /** The same place, for a value that we have cut short. */
  cutShort() {
    return Object.assign(new Context(this.setting, this.place, this.label, this.overlaps), { doubt: 'cutShort' });
  }
}
