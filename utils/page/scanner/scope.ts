// What has to be read again when a node changes: the node, and the text that runs into it from either side.

import { measureFlow } from './flow';
import { isElement, isText } from './nodes';

type Side = 'before' | 'after';

export interface Scope {
  nodes: Node[];
  /** A neighbour of many lines, of which only the last runs into the change. A long log is made of such nodes. */
  head?: { node: Text; from: number };
  /** A neighbour of many lines, of which only the first runs into the change. */
  tail?: { node: Text; to: number };
}

const breaks = (element: Element, side: Side) =>
  measureFlow(element)[side === 'before' ? 'breaksBefore' : 'breaksAfter'];

/** Whether a run ends at one edge of a node: at a block, however deep within it, or at a line break. */
function breaksAt(node: Node, side: Side): boolean {
  for (let edge: Node | null = node; edge; edge = side === 'before' ? edge.firstChild : edge.lastChild) {
    if (isText(edge))
      return side === 'before' ? /^\s*\n/.test(edge.data.slice(0, 200)) : /\n[^\S\n]*$/.test(edge.data.slice(-200));
    if (isElement(edge) && breaks(edge, side)) return true;
    if (isElement(edge) && measureFlow(edge).contents === 'later') return false;
  }
  return false;
}

/** The nodes on one side of `node` that are in the same run, nearest first, and the last if only a line of it is. */
function neighbours(node: Node, side: Side, changed: Set<Node>): { nodes: Node[]; edge?: Text } {
  const sibling = side === 'after' ? 'nextSibling' : 'previousSibling';
  const nodes: Node[] = [];
  for (let level: Node | null = node; level; ) {
    for (let next = level[sibling]; next; next = next[sibling]) {
      if (breaksAt(next, side === 'after' ? 'before' : 'after')) return { nodes };
      nodes.push(next);
      if (isText(next) && !changed.has(next) && next.data.includes('\n')) return { nodes, edge: next };
      if (breaksAt(next, side)) return { nodes };
    }
    const parent: Element | null = level.parentElement;
    level = parent && measureFlow(parent).contents === 'now' && !breaks(parent, side) ? parent : null;
  }
  return { nodes };
}

/** `changed` are the other nodes that have to be read in full. */
export function scopeAround(node: Node, changed = new Set<Node>()): Scope {
  const before = neighbours(node, 'before', changed);
  const after = neighbours(node, 'after', changed);
  return {
    nodes: [...before.nodes.reverse(), node, ...after.nodes],
    head: before.edge && { node: before.edge, from: before.edge.data.lastIndexOf('\n') + 1 },
    tail: after.edge && { node: after.edge, to: after.edge.data.indexOf('\n') },
  };
}

export const isInScope = ({ head, tail }: Scope, range: StaticRangeInit) =>
  !(range.endContainer === head?.node && range.endOffset <= head.from) &&
  !(range.startContainer === tail?.node && range.startOffset >= tail.to);

/** Whether the run of a node next to a removed one was joined or cut by that. */
export function touchesRemoval(node: Node | null): node is Node {
  if (!node?.isConnected) return false;
  return !isElement(node) || !breaks(node, 'before') || !breaks(node, 'after');
}
