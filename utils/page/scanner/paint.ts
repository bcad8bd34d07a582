// One highlight over some of the marks. At each change to a page the browser checks every range again, so ranges are
// added in few batches, and a page with very many has only those near the view.

import type { Find } from './finds';
import { PAGE_LIMITS } from './gaps';
import type { Match } from './match';
import { windowOf } from './nodes';

const BATCH_GROWTH = 16;

export class Paint<Mark extends Find & Match> {
  readonly #wanted = new Set<Mark>();
  /** Static, because thousands of live ranges slow down the page's own edits. */
  readonly #ranges = new Map<Mark, StaticRange>();
  /** The marks whose range may have to come or go. */
  readonly #due = new Set<Mark>();
  #nearView?: Set<Mark>;
  readonly #name: string;
  readonly #highlight: Highlight;
  readonly #registry: HighlightRegistry;
  readonly #findNearView: () => Set<Mark>;

  constructor(document: Document, name: string, priority: number, findNearView: () => Set<Mark>) {
    this.#findNearView = findNearView;
    const { CSS, Highlight } = windowOf(document);
    this.#registry = CSS.highlights;
    this.#name = name;
    this.#highlight = new Highlight();
    this.#highlight.priority = priority;
    // An earlier version of the extension may have left its paint behind.
    this.#registry.delete(name);
  }

  get isEmpty() {
    return this.#wanted.size === 0;
  }

  get followsView() {
    return this.#wanted.size > PAGE_LIMITS.painted;
  }

  has(mark: Mark) {
    return this.#wanted.has(mark);
  }

  /** It takes effect at the next `flush`. */
  set(mark: Mark, isWanted: boolean) {
    if (isWanted === this.#wanted.has(mark)) return;
    if (isWanted) this.#wanted.add(mark);
    else this.#wanted.delete(mark);
    this.#due.add(mark);
  }

  /** For the middle of a long scan. Each batch has the browser paint the block again, so they grow quickly. */
  flushIfWorthIt() {
    if (this.#due.size > this.#ranges.size * BATCH_GROWTH && !this.#nearView) this.flush();
  }

  flush() {
    const before = this.#nearView;
    this.#nearView = this.followsView ? this.#findNearView() : undefined;
    if (before || this.#nearView) {
      for (const mark of [...this.#ranges.keys(), ...(this.#nearView ?? this.#wanted)]) this.#due.add(mark);
    }
    for (const mark of this.#due) this.#update(mark);
    this.#due.clear();
    this.repair();
  }

  /** A page can clear the registry, or our highlight, and nothing tells us. */
  repair() {
    const [highlight, registry, ranges] = [this.#highlight, this.#registry, this.#ranges];
    const [first] = ranges.values();
    if (highlight.size !== ranges.size || (first && !highlight.has(first))) {
      highlight.clear();
      for (const range of ranges.values()) highlight.add(range);
    }
    const isRegistered = registry.get(this.#name) === highlight;
    if (ranges.size > 0 && !isRegistered) registry.set(this.#name, highlight);
    // The entry may by now be a newer script's.
    if (ranges.size === 0 && isRegistered) registry.delete(this.#name);
  }

  #update(mark: Mark) {
    const range = this.#ranges.get(mark);
    const part = this.#wanted.has(mark) && (this.#nearView?.has(mark) ?? true) && (mark.paint ?? 'whole');
    if (range && !part) {
      this.#highlight.delete(range);
      this.#ranges.delete(mark);
    } else if (part && !range) {
      const added = new StaticRange(mark[part]);
      this.#highlight.add(added);
      this.#ranges.set(mark, added);
    }
  }
}
