// Takes the user to a mark: the one clicked in the panel, or the next one by keyboard.

import { selectInField } from './fields';
import { type Mark, type Marks, marksFrom, type Position } from './marks';
import { type Direction, firstChildOf, focusedIn, lastWithin, nextSiblingOf, parentOf, windowOf } from './nodes';
import { measureBoxes } from './pointer';
import { scrollToFind } from './scroll';
import { type InnerFrame, Stops } from './stops';

/** In nodes. */
const NEAR = 5000;

/** A child's number among its parent's. */
function countChildrenBefore(child: Node, parent: Node) {
  let number = 0;
  for (let at = firstChildOf(parent); at && at !== child; at = nextSiblingOf(at)) number++;
  return number;
}

function childAt(number: number, parent: Node) {
  let child = firstChildOf(parent);
  for (let left = number; child && left > 0; left--) child = nextSiblingOf(child);
  return child;
}

/**
 * Where a mark is, in terms that outlive it. A console that shows "3s ago" makes its rows anew every second, so the
 * place is "the first mark in the second child of the fifth child of the table".
 */
class Bookmark {
  /** From the mark's node outwards. */
  readonly #steps: { parent: Node; number: number }[] = [];
  readonly #node: Node;
  readonly #numberInNode: number;
  readonly #text: string;

  constructor(
    private readonly marks: Marks,
    mark: Mark,
  ) {
    this.#text = mark.candidate.text;
    this.#node = mark.whole.startContainer;
    this.#numberInNode = marks.startingAt(this.#node).indexOf(mark);
    for (let child = this.#node, parent = parentOf(child); parent; child = parent, parent = parentOf(child)) {
      this.#steps.push({ parent, number: countChildrenBefore(child, parent) });
    }
  }

  /** The mark that is there now, if one is. */
  find(): Position & { mark?: Mark } {
    const node = this.#node.isConnected ? this.#node : this.#successor();
    const there = this.marks.startingAt(node)[this.#numberInNode];
    const position = { node, offset: there?.whole.startOffset };
    const mark = there?.candidate.text === this.#text ? there : (this.#sameTextNear(position) ?? there);
    return mark ? { node: mark.whole.startContainer, offset: mark.whole.startOffset, mark } : position;
  }

  /** In a live log, rows come and go above it. */
  #sameTextNear(position: Position): Mark | undefined {
    for (const direction of [1, -1] as const) {
      for (const mark of marksFrom(this.marks, position, direction, NEAR))
        if (mark.candidate.text === this.#text) return mark;
    }
  }

  #successor(): Node {
    const lost = this.#steps.findIndex(({ parent }) => parent.isConnected);
    let node = this.#steps[lost]?.parent ?? this.#node;
    for (const { number } of this.#steps.slice(0, lost + 1).reverse()) {
      const child = childAt(number, node);
      if (!child) return lastWithin(node);
      node = child;
    }
    return node;
  }
}

export const CURRENT_HIGHLIGHT = 'spoor-current';

/** Whatever shows the details of a mark. */
export interface MarkCard {
  show(mark: Mark, box: DOMRect, isPinned: boolean): unknown;
  hide(): void;
}

/** The places of one indicator: its spellings, in the text or as the targets of links. */
export interface Spellings {
  texts: string[];
  areLinks: boolean;
}

export interface Step {
  direction: Direction;
  /** Without it, the stops are the known marks. */
  only?: Spellings;
  /** The start of the document, or the frame in it with this id. Without it, the last stop. */
  from?: 'start' | number;
}

export class Cursor {
  #bookmark?: Bookmark;
  /** The mark that is painted as the current one. */
  #lit?: Mark;
  #hasStepped = false;
  readonly #stops: Stops;

  constructor(
    private readonly document: Document,
    private readonly marks: Marks,
    private readonly card: MarkCard,
    /** Brings the marks up to date. */
    private readonly catchUp: () => Promise<unknown>,
  ) {
    this.#stops = new Stops(document, marks, catchUp);
  }

  /** Goes to the next stop on the screen. If that is in a frame it gives the frame's id, and past the last one false. */
  async step({ direction, only, from }: Step, frames: InnerFrame[]): Promise<boolean | number> {
    await this.catchUp();
    const isWanted = (mark: Mark) =>
      only
        ? Boolean(mark.link) === only.areLinks && only.texts.includes(mark.candidate.text)
        : mark.known.length > 0 && !mark.isWithheld && !this.marks.isCovered(mark);
    const last = from ? undefined : this.#bookmark?.find();
    const here = last && (!only || (last.mark && isWanted(last.mark))) ? last : undefined;
    const course = { direction, isWanted, isFirst: !this.#hasStepped };
    const next = await this.#stops.next(course, frames, frames.find(({ frameId }) => frameId === from) ?? here, !only);
    this.#hasStepped = true;
    if (typeof next === 'object') {
      // A row of the Page view can be any value, so its faint mark gives nothing away. The keyboard's stops are known.
      this.#goTo(next, Boolean(next.paint || (only && next.faint)));
      return true;
    }
    this.forget();
    return next ?? false;
  }

  /** Keeps the paint on the place when the page has made its text anew. */
  follow() {
    if (!this.#lit || this.marks.all.has(this.#lit)) return;
    const { mark } = this.#bookmark?.find() ?? {};
    this.#light(mark?.candidate.text === this.#lit.candidate.text ? mark : undefined);
  }

  /** Takes the paint away, and keeps the place. */
  dim() {
    this.#light(undefined);
  }

  forget() {
    this.dim();
    this.#bookmark = undefined;
  }

  #goTo(mark: Mark, mayShow: boolean) {
    this.#bookmark = new Bookmark(this.marks, mark);
    scrollToFind(mark);
    // The page can see a selection, as it can paint.
    if (mark.field && mayShow) selectInField(mark.field, mark.whole);
    const [box] = measureBoxes(mark);
    if (mark.paint && box) void this.card.show(mark, box, true);
    else this.card.hide();
    // With no card to take the focus, Enter would press whatever has it.
    if (!mark.paint && !mark.field) (focusedIn(this.document) as HTMLElement | null)?.blur?.();
    this.#light(mayShow ? mark : undefined);
  }

  #light(mark: Mark | undefined) {
    const { CSS, Highlight } = windowOf(this.document);
    if (this.#lit) CSS.highlights.delete(CURRENT_HIGHLIGHT);
    const mayShow = mark && !mark.field && (mark.paint || mark.faint);
    this.#lit = mayShow ? mark : undefined;
    if (!mayShow) return;
    CSS.highlights.set(CURRENT_HIGHLIGHT, Object.assign(new Highlight(new StaticRange(mark.whole)), { priority: 1 }));
  }
}
