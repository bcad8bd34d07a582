import type { PartLink } from '../part';

/** From the weakest to the strongest. Where two meet, only the stronger is written. No value goes on past a tab. */
const GAPS = ['', ' ', '\t', '\n', '\t\n', '\n\n'] as const;
export type Gap = (typeof GAPS)[number];

const MOST_COLUMNS = 30;

/** Builds a text and the spans of its links. No gap is left at either end of the text or of a link. */
export class TextWriter<Link extends PartLink = PartLink> {
  text = '';
  readonly links: Link[] = [];
  #gap: Gap = '';
  #open?: Link;
  /** The column of the cell that is being read, and that of the last text. */
  column = 0;
  #columnWritten = 0;

  get isAtLineStart() {
    return this.#gap.includes('\n');
  }

  gap(gap: Gap) {
    if (GAPS.indexOf(gap) > GAPS.indexOf(this.#gap)) this.#gap = gap;
  }

  write(text: string) {
    if (!text) return;
    // An empty cell keeps its tab, so that a value stays under its header.
    const tabs = this.column - (this.isAtLineStart ? 0 : this.#columnWritten);
    const lineBreak = this.isAtLineStart ? this.#gap : '';
    const gap = tabs > 0 ? lineBreak + '\t'.repeat(Math.min(tabs, MOST_COLUMNS)) : this.#gap;
    this.text += this.text ? gap : gap.replace(/^\t?\n+/, '').slice(0, Math.max(tabs, 0));
    this.#columnWritten = this.column;
    this.#gap = '';
    const link = this.#open;
    if (link && link.start === link.end) link.start = this.text.length;
    this.text += text;
    if (link) link.end = this.text.length;
  }

  /** A link that covers no text. */
  mark(about: Omit<Link, 'start' | 'end'>): Link {
    const link = { ...about, start: this.text.length, end: this.text.length } as Link;
    this.links.push(link);
    return link;
  }

  /** A link that covers what is written until the returned function is called or, as in a browser, the next begins. */
  link(about: Omit<Link, 'start' | 'end'>): () => void {
    const link = this.mark(about);
    this.#open = link;
    return () => {
      if (this.#open === link) this.#open = undefined;
    };
  }
}
