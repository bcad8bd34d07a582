// What the elements of a Word part mean for its text.

import { type Attributes, type Visitor, withFragment } from '../../formats/office-xml';
import type { TextWriter } from './text-writer';
import { type Asides, Story } from './word-story';

/** Within a run. A note's mark is a space, so that it does not join what stands around it. */
const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
  ['sym', ' '],
  ['footnoteReference', ' '],
  ['endnoteReference', ' '],
]);

const CHANGES = new Map<string, keyof Story['changes']>([
  ['ins', 'inserted'],
  ['moveTo', 'inserted'],
  ['del', 'deleted'],
  ['moveFrom', 'deleted'],
]);

const FIELD_STEPS = ['begin', 'separate', 'end'] as const;

export class WordPart implements Visitor {
  #story: Story;
  /** Those that a text box has interrupted. */
  readonly #outer: Story[] = [];
  readonly #linkEnds: ((() => void) | undefined)[] = [];
  /** A paragraph's end is written only once it is known not to be the end of a cell. */
  #isParagraphDue = false;
  /** A text box is stored twice, the second time for older programs. This counts the open elements of that copy. */
  #skipped = 0;
  #lengthBeforeChoice = 0;

  constructor(
    writer: TextWriter,
    private readonly asides: Asides,
    private readonly findTarget: (id: string) => string | undefined,
  ) {
    this.#story = new Story(writer, asides);
  }

  open(name: string, attributes: Attributes, inside: string) {
    const { writer, fields, changes } = this.#story;
    const boxesLength = this.asides.boxes.text.length;
    if (name === 'AlternateContent') this.#lengthBeforeChoice = boxesLength;
    if (this.#skipped || (name === 'Fallback' && boxesLength > this.#lengthBeforeChoice)) return void this.#skipped++;
    const { id = '', anchor, val, instr = '', fldCharType, descr } = attributes;
    const change = CHANGES.get(name);
    if (change) changes[change]++;
    if (inside === 'r' || name === 'br') this.#story.write(CHARACTERS.get(name) ?? '');
    switch (name) {
      case 'p':
      case 'tbl':
        return this.#startParagraph();
      case 'r':
        this.#story.isHidden = false;
        return;
      case 'vanish':
        this.#story.isHidden = !['0', 'false', 'off'].includes(val ?? '');
        return;
      case 'hyperlink': {
        const target = this.findTarget(id);
        this.#linkEnds.push(target ? writer.link({ target: withFragment(target, anchor) }) : undefined);
        return;
      }
      case 'fldSimple':
        fields.begin();
        fields.addCode(instr);
        return fields.separate();
      case 'fldChar':
        for (const step of FIELD_STEPS) if (step === fldCharType) fields[step]();
        return;
      case 'docPr':
        if (descr) this.asides.descriptions.push(descr);
        return;
      case 'txbxContent':
        this.#outer.push(this.#story);
        this.#story = new Story(this.asides.boxes, this.asides);
    }
  }

  text(text: string, inside: string) {
    if (this.#skipped) return;
    // A chart has its labels and values in `v`.
    if (inside === 't' || inside === 'delText' || inside === 'v') this.#story.write(text);
    if (inside === 'instrText' || inside === 'delInstrText') this.#story.fields.addCode(text);
  }

  close(name: string) {
    if (this.#skipped) return void this.#skipped--;
    const { writer, fields, changes } = this.#story;
    const change = CHANGES.get(name);
    if (change) changes[change]--;
    switch (name) {
      case 'p':
        this.#story.endParagraph();
        this.#isParagraphDue = true;
        return;
      case 'tc':
        this.#isParagraphDue = false;
        writer.column++;
        return writer.gap('\t');
      case 'tr':
        writer.column = 0;
        return writer.gap('\t\n');
      case 'v':
        return writer.gap('\n');
      case 'hyperlink':
        return this.#linkEnds.pop()?.();
      case 'fldSimple':
        return fields.end();
      case 'txbxContent':
        this.end();
        this.#story = this.#outer.pop() ?? this.#story;
    }
  }

  #startParagraph() {
    if (this.#isParagraphDue) this.#story.writer.gap('\n');
    this.#isParagraphDue = false;
  }

  end() {
    this.#story.fields.endAll();
    this.#story.writer.gap('\n');
    this.#isParagraphDue = false;
  }
}
