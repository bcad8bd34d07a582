// Nodes in the order in which they are seen. That is the page's own order, except among siblings that a style has placed:
// a grid reuses its rows in any order. Only siblings are compared, so a pane or a column stays together.

import { isElement, windowOf } from './nodes';
import { type Direction, firstChildOf, nextSiblingOf, parentOf } from './order';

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
export function inScreenOrder(root: Node, wanted: Node[], direction: Direction, start?: Node): Iterable<Node> {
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
