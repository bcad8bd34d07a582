// A frame's marks with the text around them, for the Page view. A frame loads this on demand.

import { entryOf } from '../../base/maps';
import type { Candidate } from '../../indicators/find';
import { PAGE_LIMITS } from './gaps';
import type { Mark, Marks } from './marks';
import { windowOf } from './nodes';
import { type readRuns, textIn } from './runs';

/** Something a frame found. For a link's target, `linkText` is what the link shows. */
export interface PageFind extends Candidate {
  count: number;
  linkText?: string;
  /** In the inventory's text. Past its limits, and in a link with no text, there is none. */
  start?: number;
  end?: number;
  /** It is a link's text above the page's title. */
  isInBanner?: boolean;
}

export interface Inventory {
  /** A line for each block or kept line, with tabs between the cells of a row. */
  text: string;
  finds: PageFind[];
}

const LONGEST_LINK_TEXT = 300;
const CELL = 'td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';
const MOST_COLUMNS = 100;
/** In characters. A first heading that comes after more than this is no title. */
const LONGEST_BANNER = 1500;

const toPageFind = ({ candidate, link }: Mark): PageFind => ({
  ...candidate,
  linkText: link && textIn(link).trim().slice(0, LONGEST_LINK_TEXT),
  count: 1,
});

function countCellsBefore(cell: Element) {
  let column = 0;
  for (let at = cell.previousElementSibling; at && column < MOST_COLUMNS; at = at.previousElementSibling) column++;
  return column;
}

/** The markup's own line breaks and tabs show as spaces, unless the style keeps them. */
const keepsBreaks = (parent: Element | null) =>
  parent !== null && /^(?:pre|break)/.test(windowOf(parent).getComputedStyle(parent).whiteSpace);

const asShown = (text: string, parent: Element | null) =>
  /\S\s*[\n\t]\s*\S/.test(text) && keepsBreaks(parent) ? text : text.replace(/[\n\t]/g, ' ');

class Writer {
  text = '';
  readonly placed = new Map<Mark, PageFind>();
  #last?: { row: Element | null; column: number };

  constructor(
    private readonly marks: Marks,
    private readonly title: Element | null,
  ) {}

  get isFull() {
    return this.text.length > PAGE_LIMITS.outlined || this.placed.size > PAGE_LIMITS.placed;
  }

  #startLineOrCell(cell?: Element | null) {
    const now = cell ? { row: cell.parentElement, column: countCellsBefore(cell) } : undefined;
    const last = this.#last;
    const isNextCell = now && now.row === last?.row && now.column > last.column;
    // The tab says that a block's last sentence does not run on.
    this.text += isNextCell ? '\t'.repeat(now.column - last.column) : `\t\n${'\t'.repeat(now?.column ?? 0)}`;
    this.#last = now;
  }

  write(nodes: Node[], texts: string[], isAfterNewline = false) {
    const parent = nodes[0]?.parentElement ?? null;
    // A menu's entry, such as "References", heads no section.
    if (parent?.closest('nav') && !nodes.some((node) => this.marks.startingAt(node).length)) return;
    if (isAfterNewline && !keepsBreaks(parent)) this.text += ' ';
    else this.#startLineOrCell(parent?.closest(CELL));
    const base = this.text.length;
    const starts = new Map<Node, number>();
    let end = base;
    for (const [at, node] of nodes.entries()) {
      starts.set(node, end);
      end += texts[at]?.length ?? 0;
    }
    this.text += asShown(texts.join('').slice(0, PAGE_LIMITS.outlined), parent);
    for (const [at, node] of nodes.entries()) {
      const from = starts.get(node) as number;
      const link = node.parentElement?.closest('a');
      const isInBanner = link && from < LONGEST_BANNER ? this.#isAboveTitle(link) : undefined;
      for (const mark of link ? this.marks.startingAt(link) : [])
        this.#place(mark, from, from + (texts[at]?.length ?? 0));
      for (const mark of this.marks.startingAt(node)) {
        const { startOffset, endContainer, endOffset } = mark.whole;
        const to = starts.get(endContainer);
        this.#place(mark, from + startOffset, to === undefined ? end : to + endOffset, isInBanner);
      }
    }
  }

  #isAboveTitle(link: Element) {
    return this.title?.compareDocumentPosition(link) === Node.DOCUMENT_POSITION_PRECEDING;
  }

  #place(mark: Mark, start: number, end: number, isInBanner?: boolean) {
    if (this.placed.has(mark) || this.placed.size > PAGE_LIMITS.placed || end > this.text.length) return;
    this.placed.set(mark, { ...toPageFind(mark), start, end, isInBanner });
  }
}

/** `read` is the scanner's own, which knows what is ours and what is being typed in. Each `yield` is a place to pause. */
export function* takeInventory(document: Document, marks: Marks, read: typeof readRuns): Generator<void, Inventory> {
  const writer = new Writer(marks, document.querySelector('h1'));
  const steps = read([document.documentElement], {
    enter: () => true,
    element(element) {
      const [mark] = marks.startingAt(element);
      if (mark?.field) writer.write([mark.field], [mark.field.value]);
      return undefined;
    },
    run(nodes, texts, isAfterNewline) {
      writer.write(nodes, texts, isAfterNewline);
      return [];
    },
  });
  while (marks.all.size > 0 && !writer.isFull && !steps.next().done) yield;
  const placed = [...writer.placed].flatMap(([mark, find]) => (marks.all.has(mark) ? find : []));
  const others = new Map<string, PageFind>();
  for (const mark of marks.all) {
    if (writer.placed.has(mark)) continue;
    const find = toPageFind(mark);
    entryOf(others, `${find.text} ${find.spelling} ${find.linkText}`, () => ({ ...find, count: 0 })).count++;
  }
  return { text: writer.text, finds: [...placed, ...others.values()] };
}
