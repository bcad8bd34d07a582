// Takes the user to a mark: the one clicked in the panel, or the next one by keyboard.

import { isVisible, selectInField } from './fields';
import type { Mark, Marks } from './marks';
import { elementsAround, windowOf } from './nodes';
import type { Direction, Position } from './order';
import { marksFrom } from './order';
import { Place } from './place';
import { boxesOf } from './pointer';
import { inScreenOrder } from './screen-order';
import { scrollToFind, virtualPaneOf } from './scroll';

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

/** Text in a closed `details` has boxes too. A slot has none, so it is the nearest element with one that tells. */
function isShown(mark: Mark) {
  if (boxesOf(mark).length === 0) return false;
  const element = elementsAround(mark.whole.startContainer).find((each) => each.getClientRects().length > 0);
  return Boolean(element && isVisible(element));
}

/** Opens the `details` around a mark that is hidden, if that is all it takes. Gives whether it shows. */
function reveal(mark: Mark) {
  if (isShown(mark)) return true;
  const closed = elementsAround(mark.whole.startContainer).filter((each) => each.matches('details:not([open])'));
  for (const details of closed) details.toggleAttribute('open');
  if (isShown(mark)) return true;
  for (const details of closed) details.toggleAttribute('open');
  return false;
}

export interface Step {
  direction: Direction;
  /** Without it, the stops are the known marks. */
  only?: Spellings;
  /** The start of the document, or the frame in it with this id. Without it, the last stop. */
  from?: 'start' | number;
}

/** A frame in the document that has stops of its own. */
interface InnerFrame {
  frameId: number;
  node: Node;
}

/** In milliseconds. The next step goes on from where the search of a grid has ended. */
const LONGEST_SEARCH = 4000;

export class Cursor {
  #place?: Place;
  /** The mark that is painted as the current one. */
  #lit?: Mark;
  /** The grid that was last searched to its end. It may have no stop drawn when its turn comes again. */
  #pane?: Element;
  readonly #document: Document;
  readonly #marks: Marks;
  readonly #card: MarkCard;
  readonly #catchUp: () => Promise<unknown>;

  /** `catchUp` brings the marks up to date. */
  constructor(document: Document, marks: Marks, card: MarkCard, catchUp: () => Promise<unknown>) {
    this.#document = document;
    this.#marks = marks;
    this.#card = card;
    this.#catchUp = catchUp;
  }

  /** Goes to the next stop on the screen. If that is in a frame it gives the frame's id, and past the last one false. */
  async step({ direction, only, from }: Step, frames: InnerFrame[]): Promise<boolean | number> {
    await this.#catchUp();
    const isWanted = (mark: Mark) =>
      only
        ? Boolean(mark.link) === only.areLinks && only.texts.includes(mark.candidate.text)
        : mark.known.length > 0 && !mark.isWithheld && !this.#marks.isCovered(mark);
    const last = from ? undefined : this.#place?.find();
    const here = last && (!only || (last.mark && isWanted(last.mark))) ? last : undefined;
    const left = frames.find(({ frameId }) => frameId === from);
    const stopsIn = (root: Node, start?: Position) => this.#stops(root, direction, isWanted, frames, start, left);
    let [next] = stopsIn(this.#document, left ?? here);

    const pane = !only && (here ? virtualPaneOf(here.node) : !next && this.#pane);
    if (pane && !(next && 'whole' in next && elementsAround(next.whole.startContainer).includes(pane))) {
      const found = await this.#search(pane, direction, here?.mark, () => stopsIn(pane));
      if (found === 'unfinished') return true;
      next = found ?? next;
    }
    if (next && 'whole' in next) {
      // A row of the Page view can be any value, so its faint mark gives nothing away. The keyboard's stops are known.
      this.#goTo(next, Boolean(next.paint || (only && next.faint)));
      return true;
    }
    this.forget();
    return next?.frameId ?? false;
  }

  *#stops(
    root: Node,
    direction: Direction,
    isWanted: (mark: Mark) => boolean,
    frames: InnerFrame[],
    start?: Position,
    left?: InnerFrame,
  ) {
    const nodes = [...this.#marks.all].filter(isWanted).map(({ whole }) => whole.startContainer);
    const inOrder = direction === 1 ? frames : frames.toReversed();
    for (const node of inScreenOrder(root, [...nodes, ...frames.map(({ node }) => node)], direction, start?.node)) {
      const position = { node, offset: node === start?.node ? start.offset : undefined };
      for (const mark of marksFrom(this.#marks, position, direction, 1)) if (isWanted(mark) && reveal(mark)) yield mark;
      // Several frames may lie within one that has no stops.
      const own = inOrder.filter((frame) => frame.node === node);
      yield* own.slice(own.indexOf(left as InnerFrame) + 1);
    }
  }

  /** Scrolls a grid on until it draws a stop beyond `last`. At its end it is scrolled back, ready for the next round. */
  async #search(pane: Element, direction: Direction, last: Mark | undefined, drawn: () => Iterable<Mark | InnerFrame>) {
    const depthOf = (mark: Mark) => ((boxesOf(mark)[0]?.top ?? 0) + pane.scrollTop) * direction;
    const scroll = async (pixels: number) => {
      const before = pane.scrollTop;
      pane.scrollBy({ top: pixels * direction, behavior: 'instant' });
      // The grid hears of it in one frame, and draws in the next.
      for (let frame = 0; frame < 3; frame++) await new Promise((done) => windowOf(pane).requestAnimationFrame(done));
      await this.#catchUp();
      return pane.scrollTop !== before;
    };
    const passed = last ? depthOf(last) + 1 : Number.NEGATIVE_INFINITY;
    for (const endsAt = Date.now() + LONGEST_SEARCH; await scroll(pane.clientHeight); ) {
      for (const stop of drawn()) if ('whole' in stop && depthOf(stop) > passed) return stop;
      if (Date.now() > endsAt) return 'unfinished';
    }
    this.#pane = pane;
    await scroll(-pane.scrollHeight);
  }

  /** Keeps the paint on the place when the page has made its text anew. */
  follow() {
    if (!this.#lit || this.#marks.all.has(this.#lit)) return;
    const { mark } = this.#place?.find() ?? {};
    this.#light(mark?.candidate.text === this.#lit.candidate.text ? mark : undefined);
  }

  /** Takes the paint away, and keeps the place. */
  dim() {
    this.#light(undefined);
  }

  forget() {
    this.dim();
    this.#place = undefined;
  }

  #goTo(mark: Mark, mayShow: boolean) {
    this.#place = new Place(this.#marks, mark);
    scrollToFind(mark);
    // The page can see a selection, as it can paint.
    if (mark.field && mayShow) selectInField(mark.field, mark.whole);
    const [box] = boxesOf(mark);
    if (mark.paint && box) void this.#card.show(mark, box, true);
    else this.#card.hide();
    this.#light(mayShow ? mark : undefined);
  }

  #light(mark: Mark | undefined) {
    const { CSS, Highlight } = windowOf(this.#document);
    if (this.#lit) CSS.highlights.delete(CURRENT_HIGHLIGHT);
    const mayShow = mark && !mark.field && (mark.paint || mark.faint);
    this.#lit = mayShow ? mark : undefined;
    if (!this.#lit) return;
    CSS.highlights.set(
      CURRENT_HIGHLIGHT,
      Object.assign(new Highlight(new StaticRange(this.#lit.whole)), { priority: 1 }),
    );
  }
}
