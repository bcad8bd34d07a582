// Nodes in the order of the page, through shadow roots.

import { isElement, shadowRootIn } from './nodes';

export type Direction = 1 | -1;

// A shadow root counts as the first child of its host.
const rootIn = (node: Node | null) => (node && isElement(node) ? shadowRootIn(node) : null);
const hostOf = (node: Node) => (node.parentNode ? undefined : (node as ShadowRoot).host);
export const parentOf = (node: Node): Node | undefined => node.parentNode ?? hostOf(node);
export const firstChildOf = (node: Node): Node | null => rootIn(node) ?? node.firstChild;
export const nextSiblingOf = (node: Node): Node | null => node.nextSibling ?? hostOf(node)?.firstChild ?? null;

export function lastWithin(node: Node): Node {
  const child = node.lastChild ?? rootIn(node);
  return child ? lastWithin(child) : node;
}

function nodeAfter(node: Node): Node | undefined {
  let next = firstChildOf(node);
  for (let at: Node | undefined = node; at && !next; at = parentOf(at)) next = nextSiblingOf(at);
  return next ?? undefined;
}

function nodeBefore(node: Node): Node | undefined {
  const sibling = node.previousSibling ?? rootIn(node.parentNode);
  return sibling ? lastWithin(sibling) : parentOf(node);
}

/** `start` and the nodes that follow or precede it. */
export function* nodesFrom(start: Node, direction: Direction, most = Number.POSITIVE_INFINITY) {
  const step = direction === 1 ? nodeAfter : nodeBefore;
  for (let node: Node | undefined = start, count = 0; node && count < most; node = step(node), count++) yield node;
}
