import { type Mark, type Marks, marksFrom, type Position } from './marks';
import { firstChildOf, lastWithin, nextSiblingOf, parentOf } from './order';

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
export class Bookmark {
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
