// One flow of text in a Word document. Word cuts it into runs wherever a font changes, even within a value.

import { withFragment } from '../../formats/office-xml';
import type { Span } from '../part';
import type { TextWriter } from './text-writer';

const HYPERLINK = /^HYPERLINK\s+(?:"([^"]+)"|([^\s"\\]\S*))/i;
const FRAGMENT = /\\l\s+"([^"]*)"/;
/** These only number things, or point within the document. */
const ROUTINE =
  /^(?:(?:PAGE|NUMPAGES|PAGEREF|NOTEREF|REF|STYLEREF|SEQ|TOC|DATE|TIME|FORMTEXT|FORMCHECKBOX)\b|HYPERLINK\s+\\l|$)/i;

/** A field is a code, such as `HYPERLINK "…"`, and then the result that the page shows. Fields can nest. */
class Fields {
  readonly #open: { code: string; isRead?: boolean; endLink?: () => void }[] = [];

  constructor(
    private readonly writer: TextWriter,
    private readonly codes: string[],
  ) {}

  begin() {
    this.#open.push({ code: '' });
  }

  addCode(text: string) {
    if (!this.#open.length) this.begin();
    const field = this.#open.at(-1);
    if (field) field.code += text;
  }

  /** The code is complete, and the result follows. */
  separate() {
    const field = this.#open.at(-1);
    if (!field || field.isRead) return;
    field.isRead = true;
    // A code doubles its backslashes.
    const code = field.code.trim().replaceAll('\\\\', '\\');
    const [, quoted, target = quoted] = HYPERLINK.exec(code) ?? [];
    if (target) field.endLink = this.writer.link({ target: withFragment(target, FRAGMENT.exec(code)?.[1]) });
    else if (!ROUTINE.test(code)) this.codes.push(code);
  }

  end() {
    this.separate();
    this.#open.pop()?.endLink?.();
  }

  endAll() {
    while (this.#open.length) this.end();
  }
}

/** What is taken out of the flow, so that the rest reads as it does on the page. */
export interface Asides {
  boxes: TextWriter;
  hidden: string[];
  deleted: string[];
  fields: string[];
  descriptions: string[];
}

/** The whole words that `spans` touch. Deleting the 1 of `host1.example` deleted that name. */
function wordsAt(text: string, spans: Span[]) {
  const words: string[] = [];
  let next = 0;
  for (const { 0: word, index } of text.matchAll(/\S+/g)) {
    while ((spans[next]?.end ?? Number.POSITIVE_INFINITY) <= index) next++;
    if ((spans[next]?.start ?? Number.POSITIVE_INFINITY) < index + word.length) words.push(word);
  }
  return words.join(' ');
}

export class Story {
  readonly fields: Fields;
  /** Of the run that is being read. */
  isHidden = false;
  /** How many tracked changes of each kind lie around it. */
  readonly changes = { inserted: 0, deleted: 0 };
  #hidden = '';
  /** The paragraph as it was before the tracked changes. */
  #earlier = '';
  #deletions: Span[] = [];

  constructor(
    readonly writer: TextWriter,
    private readonly asides: Asides,
  ) {
    this.fields = new Fields(writer, asides.fields);
  }

  write(text: string) {
    const { inserted, deleted } = this.changes;
    const start = this.#earlier.length;
    if (deleted || !(inserted || this.isHidden)) this.#earlier += text;
    if (deleted) this.#deletions.push({ start, end: this.#earlier.length });
    else if (this.isHidden) this.#hidden += text;
    else {
      this.#endHidden();
      this.writer.write(text);
    }
  }

  #endHidden() {
    if (this.#hidden.trim()) this.asides.hidden.push(this.#hidden);
    this.#hidden = '';
  }

  endParagraph() {
    this.#endHidden();
    const deleted = this.#deletions.length ? wordsAt(this.#earlier, this.#deletions) : '';
    if (deleted) this.asides.deleted.push(deleted);
    this.#earlier = '';
    this.#deletions = [];
  }
}
