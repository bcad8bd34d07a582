// Finds the next mark or frame in the order on the screen, and opens or scrolls what hides it. That order is
// the page's own, except among siblings that a style has placed: a grid reuses its rows in any order. Only siblings are
// compared, so a pane or a column stays together.

import { type Mark, type Marks, marksFrom, type Position } from './marks';
import {
  type Direction,
  elementsAround,
  firstChildOf,
  isElement,
  isVisible,
  nextSiblingOf,
  parentOf,
  windowOf,
} from './nodes';
import { measureBoxes } from './pointer';
import { virtualPanes } from './scroll';

/** A header or a footer that stays in view has no place among the rest. It is one of the first or the last few. */
const AT_THE_ENDS = 5;

function isPlacedByStyle(parent: Element, children: Element[]) {
  const styleOf = (element: Element) => windowOf(parent).getComputedStyle(element);
  const [first] = children as [Element];
  const isPlaced = first.slot || /flex|grid/.test(styleOf(parent).display) || styleOf(first).position === 'absolute';
  const ends = [...children.slice(0, AT_THE_ENDS), ...children.slice(-AT_THE_ENDS)];
  return isPlaced && !ends.some((child) => /sticky|fixed/.test(styleOf(child).position));
}

/** Top down, and from the left among those that are side by side. */
function byPosition(a: DOMRect, b: DOMRect) {
  const isSideBySide = a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return isSideBySide ? a.left - b.left : a.top - b.top;
}

function childrenAmong(parent: Node, holders: Set<Node>): Node[] {
  const children: Node[] = [];
  for (let child = firstChildOf(parent); child; child = nextSiblingOf(child))
    if (holders.has(child)) children.push(child);
  if (children.length < 2 || !isElement(parent) || !children.every(isElement) || !isPlacedByStyle(parent, children))
    return children;
  const placed = children.map((child) => ({ child, box: child.getBoundingClientRect() }));
  return placed.sort((a, b) => byPosition(a.box, b.box)).map(({ child }) => child);
}

function withAncestors(nodes: Node[]) {
  const all = new Set<Node>();
  for (const node of nodes) for (let at: Node | undefined = node; at && !all.has(at); at = parentOf(at)) all.add(at);
  return all;
}

/** The `wanted` nodes within `root`, among others, from `start` on if that is given. */
function inScreenOrder(root: Node, wanted: Node[], direction: Direction, start?: Node): Iterable<Node> {
  const path = withAncestors(start ? [start] : []);
  const holders = withAncestors([...wanted, ...path]);
  function* visit(node: Node): Generator<Node> {
    const isAboveStart = path.has(node) && node !== start;
    if (direction === 1 && !isAboveStart) yield node;
    const children = direction === 1 || node !== start ? childrenAmong(node, holders) : [];
    if (direction === -1) children.reverse();
    const from = isAboveStart ? children.findIndex((child) => path.has(child)) : 0;
    for (const child of children.slice(from)) yield* visit(child);
    if (direction === -1) yield node;
  }
  return visit(root);
}

/** Text in a closed `details` has boxes too. A slot has none, so it is the nearest element with one that tells. */
function isShown(mark: Mark) {
  if (measureBoxes(mark).length === 0) return false;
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

/** A frame in the document that has stops of its own. */
export interface InnerFrame {
  frameId: number;
  node: Node;
}

/** In milliseconds. Stepping then goes on past the grid, and its search is taken up again in the next round. */
const LONGEST_SEARCH = 4000;

/** One step's direction, and what it may stop at. */
interface Course {
  direction: Direction;
  isWanted(mark: Mark): boolean;
  /** No step has been taken in this document before. */
  isFirst: boolean;
}

export class Stops {
  /** The grids whose search ran out of time. */
  readonly #unfinished = new WeakSet<Element>();

  constructor(
    private readonly document: Document,
    private readonly marks: Marks,
    private readonly catchUp: () => Promise<unknown>,
  ) {}

  /** A grid that draws only some of its rows is one node here, and is searched when its turn comes. */
  async next(course: Course, frames: InnerFrame[], from: Position | undefined, searchesGrids: boolean) {
    const wanted = this.#findWantedNodes(course);
    const leads = [from?.node, wanted[0], wanted.at(-1)].filter((node) => node !== undefined);
    const panes = searchesGrids ? virtualPanes(this.document, leads) : [];
    const paneAround = (node?: Node) => (node ? panes.find((pane) => pane.contains(node)) : undefined);
    const ownPane = paneAround(from?.node);
    const inOwnPane = ownPane && (await this.#search(ownPane, course, from));
    if (inOwnPane) return inOwnPane;
    const inOrder = course.direction === 1 ? frames : frames.toReversed();
    const nodes = [...wanted.filter((node) => !paneAround(node)), ...panes, ...frames.map(({ node }) => node)];
    for (const node of inScreenOrder(this.document, nodes, course.direction, ownPane ?? from?.node)) {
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

  #findWantedNodes({ isWanted }: Course) {
    return [...this.marks.all].filter(isWanted).map(({ whole }) => whole.startContainer);
  }

  *#marksAt(node: Node, { direction, isWanted }: Course, from?: Position) {
    for (const mark of marksFrom(this.marks, node === from?.node ? from : { node }, direction, 1))
      if (isWanted(mark) && reveal(node, () => isShown(mark))) yield mark;
  }

  /** The next stop in a grid, which is scrolled on until it draws one. If it has none it is scrolled back. */
  async #search(pane: Element, course: Course, from?: Position & { mark?: Mark }): Promise<Mark | undefined> {
    const { direction } = course;
    const measureDepth = (mark: Mark) => ((measureBoxes(mark)[0]?.top ?? 0) + pane.scrollTop) * direction;
    const drawn = (start?: Position, passed = Number.NEGATIVE_INFINITY) => {
      for (const node of inScreenOrder(pane, this.#findWantedNodes(course), direction, start?.node))
        for (const mark of this.#marksAt(node, course, start)) if (measureDepth(mark) > passed) return mark;
    };
    const scroll = async (pixels: number) => {
      const before = pane.scrollTop;
      pane.scrollBy({ top: pixels, behavior: 'instant' });
      if (pane.scrollTop === before) return false;
      // The grid hears of it in one frame, and draws in the next.
      for (let frame = 0; frame < 3; frame++) await new Promise((done) => windowOf(pane).requestAnimationFrame(done));
      await this.catchUp();
      return true;
    };
    const [userTop, passed] = [pane.scrollTop, from?.mark && measureDepth(from.mark) + 1];
    // The very first step starts with what the user is looking at.
    const goesOn = this.#unfinished.delete(pane) || from || course.isFirst;
    if (!goesOn) await scroll(-pane.scrollHeight * direction);
    let found = drawn(from);
    for (const endsAt = Date.now() + LONGEST_SEARCH; !found && (await scroll(pane.clientHeight * direction)); ) {
      found = drawn(undefined, passed);
      if (!found && Date.now() > endsAt) return void this.#unfinished.add(pane);
    }
    if (!found) await scroll(userTop - pane.scrollTop);
    return found;
  }
}
