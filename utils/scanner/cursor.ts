// Takes the user to a mark: the one clicked in the panel, or the next one by keyboard.

import { isVisible, selectInField } from './fields';
import type { Mark, Marks } from './marks';
import { elementsAround, focusedIn, windowOf } from './nodes';
import type { Direction, Position } from './order';
import { marksFrom } from './order';
import { Place } from './place';
import { boxesOf } from './pointer';
import { inScreenOrder } from './screen-order';
import { scrollToFind, virtualPanes } from './scroll';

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

/** Opens the `details` around a node, unless it is hidden in another way too. */
function openAround(node: Node) {
  const around = elementsAround(node);
  const styles = around.map((each) => windowOf(node).getComputedStyle(each));
  if (styles[0]?.visibility !== 'visible' || styles.some(({ display }) => display === 'none')) return;
  for (const each of around) if (each.matches('details:not([open])')) each.toggleAttribute('open');
}

function reveal(node: Node, shows: () => boolean) {
  if (!shows()) openAround(node);
  return shows();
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

/** In milliseconds. Stepping then goes on past the grid, and its search is taken up again in the next round. */
const LONGEST_SEARCH = 4000;

/** One step's direction, and what it may stop at. */
interface Course {
  direction: Direction;
  isWanted(mark: Mark): boolean;
}

export class Cursor {
  #place?: Place;
  /** The mark that is painted as the current one. */
  #lit?: Mark;
  #hasStepped = false;
  /** The grids whose search ran out of time. */
  readonly #unfinished = new WeakSet<Element>();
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
    const course = { direction, isWanted };
    const next = await this.#next(course, frames, frames.find(({ frameId }) => frameId === from) ?? here, !only);
    this.#hasStepped = true;
    if (typeof next === 'object') {
      // A row of the Page view can be any value, so its faint mark gives nothing away. The keyboard's stops are known.
      this.#goTo(next, Boolean(next.paint || (only && next.faint)));
      return true;
    }
    this.forget();
    return next ?? false;
  }

  /** A grid that draws only some of its rows is one node here, and is searched when its turn comes. */
  async #next(course: Course, frames: InnerFrame[], from: Position | undefined, searchesGrids: boolean) {
    const wanted = this.#nodesOf(course);
    const panes = searchesGrids
      ? virtualPanes(
          this.#document,
          [from?.node, wanted[0], wanted.at(-1)].filter((node) => node !== undefined),
        )
      : [];
    const paneOf = (node?: Node) => (node ? panes.find((pane) => pane.contains(node)) : undefined);
    const ownPane = paneOf(from?.node);
    const inOwnPane = ownPane && (await this.#search(ownPane, course, from));
    if (inOwnPane) return inOwnPane;
    const inOrder = course.direction === 1 ? frames : frames.toReversed();
    const nodes = [...wanted.filter((node) => !paneOf(node)), ...panes, ...frames.map(({ node }) => node)];
    for (const node of inScreenOrder(this.#document, nodes, course.direction, ownPane ?? from?.node)) {
      const pane = panes.find((each) => each === node && each !== ownPane);
      const [mark] = pane ? [await this.#search(pane, course)] : this.#marksAt(node, course, from);
      if (mark) return mark;
      // Several frames may lie within one that has no stops.
      const own = inOrder.filter((frame) => frame.node === node);
      const frame = own[own.indexOf(from as InnerFrame) + 1];
      if (frame && reveal(node, () => !('contentWindow' in node) || isVisible(node as Node as Element)))
        return frame.frameId;
    }
  }

  #nodesOf({ isWanted }: Course) {
    return [...this.#marks.all].filter(isWanted).map(({ whole }) => whole.startContainer);
  }

  *#marksAt(node: Node, { direction, isWanted }: Course, from?: Position) {
    for (const mark of marksFrom(this.#marks, node === from?.node ? from : { node }, direction, 1))
      if (isWanted(mark) && reveal(node, () => isShown(mark))) yield mark;
  }

  /** The next stop in a grid, which is scrolled on until it draws one. If it has none it is scrolled back. */
  async #search(pane: Element, course: Course, from?: Position & { mark?: Mark }): Promise<Mark | undefined> {
    const { direction } = course;
    const depthOf = (mark: Mark) => ((boxesOf(mark)[0]?.top ?? 0) + pane.scrollTop) * direction;
    const drawn = (start?: Position, passed = Number.NEGATIVE_INFINITY) => {
      for (const node of inScreenOrder(pane, this.#nodesOf(course), direction, start?.node))
        for (const mark of this.#marksAt(node, course, start)) if (depthOf(mark) > passed) return mark;
    };
    const scroll = async (pixels: number) => {
      const before = pane.scrollTop;
      pane.scrollBy({ top: pixels, behavior: 'instant' });
      if (pane.scrollTop === before) return false;
      // The grid hears of it in one frame, and draws in the next.
      for (let frame = 0; frame < 3; frame++) await new Promise((done) => windowOf(pane).requestAnimationFrame(done));
      await this.#catchUp();
      return true;
    };
    const [userTop, passed] = [pane.scrollTop, from?.mark && depthOf(from.mark) + 1];
    // The very first step starts with what the user is looking at.
    const goesOn = this.#unfinished.delete(pane) || from || !this.#hasStepped;
    if (!goesOn) await scroll(-pane.scrollHeight * direction);
    let found = drawn(from);
    for (const endsAt = Date.now() + LONGEST_SEARCH; !found && (await scroll(pane.clientHeight * direction)); ) {
      found = drawn(undefined, passed);
      if (!found && Date.now() > endsAt) return void this.#unfinished.add(pane);
    }
    if (!found) await scroll(userTop - pane.scrollTop);
    return found;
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
    // With no card to take the focus, Enter would press whatever has it.
    if (!mark.paint && !mark.field) (focusedIn(this.#document) as HTMLElement | null)?.blur?.();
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
