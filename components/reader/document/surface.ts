// Where a document's text meets the screen. A view draws only some parts, and all paint follows it. So a view needs
// only `draw` and `wanted`: highlights, the card, stepping and find are the reader's business.

import { signal } from '@preact/signals';
import { groupBy } from '@/utils/base/maps';
import { CURRENT_HIGHLIGHT } from '@/utils/page/scanner/cursor';
import { type Mark, Marks } from '@/utils/page/scanner/marks';
import { measureBoxes } from '@/utils/page/scanner/pointer';
import { scrollToFind } from '@/utils/page/scanner/scroll';
import type { Matched } from '@/utils/reader/matches';
import type { Span, Spot } from '@/utils/reader/part';

/** A text node that shows a part's text from `start` on. What lies between two of them need not be shown. */
export interface DrawnText {
  node: Text;
  start: number;
}

/** The position of the first text that ends after `offset`. */
function firstAfter(texts: DrawnText[], offset: number) {
  let low = 0;
  for (let high = texts.length; low < high; ) {
    const middle = (low + high) >> 1;
    const { node, start } = texts[middle] as DrawnText;
    if (start + node.length > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Nothing, if none of the span is shown. */
function rangeOver(texts: DrawnText[], { start, end }: Span) {
  const within: DrawnText[] = [];
  for (let at = firstAfter(texts, start); start < end && (texts[at]?.start ?? end) < end; at++) {
    within.push(texts[at] as DrawnText);
  }
  const [first, last] = [within[0], within.at(-1)];
  if (!first || !last) return;
  const range = {
    startContainer: first.node,
    startOffset: Math.max(0, start - first.start),
    endContainer: last.node,
    endOffset: Math.min(last.node.length, end - last.start),
  };
  return { range, nodes: within.map(({ node }) => node) };
}

/** The closest that one can get to a span, such as a link's, that covers no text. */
function rangeNear(texts: DrawnText[], span: Span) {
  const text = texts[firstAfter(texts, span.start)] ?? texts.at(-1);
  if (!text) return;
  const start = Math.max(text.start, Math.min(span.start, text.start + text.node.length - 1));
  return (rangeOver(texts, span) ?? rangeOver([text], { start, end: start + 1 }))?.range;
}

const FOUND_HIGHLIGHT = 'spoor-found';
/** The current spot is painted over the results of Find, and those over the marks. */
const PRIORITIES = { [FOUND_HIGHLIGHT]: 1, [CURRENT_HIGHLIGHT]: 2 };

export class Surface {
  readonly marks = new Marks(document);
  /**
   * Set, to a new object each time, when the user is taken to text that is not on the screen. The view scrolls to that
   * part, or opens it, and so draws it. The surface then scrolls to the very words.
   */
  readonly wanted = signal<{ part: number }>();
  readonly #drawn = new Map<number, { texts: DrawnText[]; marks: Map<Spot, Mark> }>();
  #matched = new Map<number, Matched[]>();
  #found = new Map<number, Spot[]>();
  #current?: Spot;
  /** Set until the current spot has been scrolled to. */
  #onArrival?: (mark?: Mark) => void;

  /** Says that a part is on the screen, until the returned function is called. `texts` are in the text's order, and in the DOM's. */
  draw(part: number, texts: DrawnText[]): () => void {
    this.#unmark(part);
    const drawn = { texts, marks: new Map() };
    this.#drawn.set(part, drawn);
    this.#mark(part);
    this.#repaint(part);
    // The view may still be laying itself out.
    if (part === this.#current?.part) requestAnimationFrame(() => this.#arrive());
    return () => {
      if (this.#drawn.get(part) !== drawn) return;
      this.#unmark(part);
      this.#drawn.delete(part);
      this.#repaint(part);
    };
  }

  setMatches(matched: Matched[]) {
    this.#matched = groupBy(matched, ({ find }) => find.part);
    for (const part of this.#drawn.keys()) {
      this.#unmark(part);
      this.#mark(part);
    }
    this.marks.flush();
  }

  /** What the user's search has found. */
  setFound(found: Spot[]) {
    this.#found = groupBy(found, ({ part }) => part);
    this.#paint(FOUND_HIGHLIGHT, this.#drawnFound());
  }

  /** Takes the user to a spot, and paints it as the current one. `onArrival` is given its mark, if it is a find. */
  show(spot: Spot, onArrival: (mark?: Mark) => void = () => {}) {
    this.#current = spot;
    this.#onArrival = onArrival;
    this.#paint(CURRENT_HIGHLIGHT, [spot]);
    if (this.#arrive()) return;
    this.wanted.value = { part: spot.part };
    requestAnimationFrame(() => this.#arrive());
  }

  /** The find that a mark stands for. */
  findSpot(mark: Mark): Spot | undefined {
    return [...this.#drawn.values()].flatMap(({ marks }) => [...marks]).find(([, each]) => each === mark)?.[0];
  }

  /** The value whose row a spot belongs to, if it is a find. */
  valueAt(spot: Spot): string | undefined {
    return this.#matched.get(spot.part)?.find(({ find }) => find === spot)?.value;
  }

  /** The position of the first of `spots` that has not been scrolled up past `top`, or else of the very first. */
  firstBelow(spots: Spot[], top: number): number {
    const firstDrawn = Math.min(...this.#drawn.keys());
    const at = spots.findIndex((spot) => {
      const whole = rangeNear(this.#drawn.get(spot.part)?.texts ?? [], spot);
      return whole ? measureBoxes({ whole }).some(({ bottom }) => bottom > top) : spot.part > firstDrawn;
    });
    return Math.max(0, at);
  }

  /** Takes the current spot's paint away. */
  dim() {
    this.#current = undefined;
    this.#paint(CURRENT_HIGHLIGHT, []);
  }

  /** Takes all paint away. */
  clear() {
    this.setMatches([]);
    this.setFound([]);
    this.dim();
  }

  #arrive(): boolean {
    const [spot, onArrival] = [this.#current, this.#onArrival];
    const drawn = spot && this.#drawn.get(spot.part);
    const whole = drawn && rangeNear(drawn.texts, spot);
    if (!onArrival || !whole || measureBoxes({ whole }).length === 0) return false;
    // Text that is folded away can have boxes too.
    if (!whole.startContainer.parentElement?.checkVisibility()) return false;
    this.#onArrival = undefined;
    scrollToFind({ whole });
    onArrival(drawn.marks.get(spot));
    return true;
  }

  #mark(part: number) {
    const drawn = this.#drawn.get(part);
    if (!drawn) return;
    for (const { find, match } of this.#matched.get(part) ?? []) {
      const whole = rangeOver(drawn.texts, find);
      if (!whole) continue;
      const host = rangeOver(drawn.texts, find.host) ?? whole;
      const candidate = { text: find.text, spelling: find.spelling };
      const mark = this.marks.add({ candidate, nodes: whole.nodes, whole: whole.range, host: host.range }, match);
      drawn.marks.set(find, mark);
    }
  }

  #unmark(part: number) {
    const marks = this.#drawn.get(part)?.marks;
    for (const mark of marks?.values() ?? []) this.marks.remove(mark);
    marks?.clear();
  }

  #drawnFound() {
    return [...this.#drawn.keys()].flatMap((part) => this.#found.get(part) ?? []);
  }

  #repaint(part: number) {
    this.marks.flush();
    if (this.#found.has(part)) this.#paint(FOUND_HIGHLIGHT, this.#drawnFound());
    if (part === this.#current?.part) this.#paint(CURRENT_HIGHLIGHT, [this.#current]);
  }

  #paint(name: keyof typeof PRIORITIES, spots: Spot[]) {
    const ranges = spots.flatMap((spot) => rangeOver(this.#drawn.get(spot.part)?.texts ?? [], spot)?.range ?? []);
    const highlight = new Highlight(...ranges.map((range) => new StaticRange(range)));
    if (ranges.length) CSS.highlights.set(name, Object.assign(highlight, { priority: PRIORITIES[name] }));
    else CSS.highlights.delete(name);
  }
}
