// Word's fields. One is a code, such as `HYPERLINK "…"`, and then the result that the page shows. They can nest.

import { withFragment } from '../../formats/office-xml';
import type { TextWriter } from './text-writer';

const HYPERLINK = /^HYPERLINK\s+(?:"([^"]+)"|([^\s"\\]\S*))/i;
const FRAGMENT = /\\l\s+"([^"]*)"/;
/** These only number things, or point within the document. */
const ROUTINE =
  /^(?:(?:PAGE|NUMPAGES|PAGEREF|NOTEREF|REF|STYLEREF|SEQ|TOC|DATE|TIME|FORMTEXT|FORMCHECKBOX)\b|HYPERLINK\s+\\l|$)/i;

export class Fields {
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
