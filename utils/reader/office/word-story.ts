// One flow of text in a Word document. Word cuts it into runs wherever a font changes, even within a value.

import type { Span } from '../part';
import type { TextWriter } from './text-writer';
import { Fields } from './word-fields';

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
