// Reading nodes of any document, whichever window made them.

import { entryOf } from '../../base/maps';
import { shadowRootOf } from '../../platform/browser/shadow-root';

export type Point = Pick<MouseEvent, 'clientX' | 'clientY'>;

export const windowOf = (node: Node) =>
  (node.ownerDocument ?? (node as Document)).defaultView as Window & typeof globalThis;

export const tags = (names: string) => new Set(names.split(' '));

const SHADOW_HOSTS = tags('div span p section article aside blockquote body footer header main nav h1 h2 h3 h4 h5 h6');

/** Our own card, which is not part of the page. */
export const ownElements = new WeakSet<Node>();

/** The editor or field that the user is typing in, which is not read until they leave it. */
export const beingTypedIn = new WeakSet<Node>();

export const ELEMENT = 1;
export const TEXT = 3;

export const isText = (node: Node): node is Text => node.nodeType === TEXT;
export const isElement = (node: Node): node is Element => readNodeType(node) === ELEMENT;

/** A field named `localName` or `nodeType` hides that property of its form, so these two check what they read. */
export function readTag(element: Element): string {
  const name = element.localName;
  return typeof name === 'string' ? name : 'form';
}

export function readNodeType(node: Node): number {
  const type = node.nodeType;
  return typeof type === 'number' ? type : ELEMENT;
}

export const shadowRootIn = (element: Element, name = readTag(element)) =>
  (SHADOW_HOSTS.has(name) || name.includes('-')) && !ownElements.has(element) ? shadowRootOf(element) : null;

/** The element that a node is shown in: its slot, its parent, or the host of its shadow root. */
function shownIn(node: Node): Element | undefined {
  const parent = node.parentElement;
  if (!parent) return (node.parentNode as ShadowRoot | null)?.host;
  // `assignedSlot` does not see into a closed root.
  const slots = [...(shadowRootIn(parent)?.querySelectorAll('slot') ?? [])];
  return slots.find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/** The node if it is an element, and the elements that it is shown in, innermost first. */
export function elementsAround(node: Node): Element[] {
  const elements: Element[] = [];
  for (let at = isElement(node) ? node : shownIn(node); at; at = shownIn(at)) elements.push(at);
  return elements;
}

export function focusedIn(root: Document | ShadowRoot): Element | null {
  const element = root.activeElement;
  const inner = element && shadowRootIn(element);
  return (inner && focusedIn(inner)) ?? element;
}

/** One range is reused, since each that is left to the garbage collector slows the page's edits. */
let range: Range | undefined;

/** A node is measured for each of its neighbours, and nothing moves while we run. */
const measured = new Map<Node, DOMRect[]>();

/** Where the contents of a node are on the screen. */
export function boxesIn(node: Node): DOMRect[] {
  if (!measured.size) void Promise.resolve().then(() => measured.clear());
  return entryOf(measured, node, () => {
    range ??= new Range();
    range.selectNodeContents(node);
    return [...range.getClientRects()];
  });
}

export const isInBox = ({ clientX: x, clientY: y }: Point, { left, right, top, bottom }: DOMRect) =>
  x >= left && x <= right && y >= top - 1 && y <= bottom + 1;

export const isVisible = (element: Element) =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** The innermost element that shows at a point, those beneath it, and the caret there. */
export function lookAt(document: Document, { clientX: x, clientY: y }: Point) {
  const shadowRoots: ShadowRoot[] = [];
  let stack: Element[] = [];
  for (let root: Document | ShadowRoot | null = document; root; ) {
    // On a right-click, Ace puts a transparent field under the pointer.
    const inner: Element[] = root.elementsFromPoint(x, y).filter(isVisible);
    root = inner[0] && inner[0] !== stack[0] ? shadowRootIn(inner[0]) : null;
    if (inner[0]) stack = inner;
    if (root) shadowRoots.push(root);
  }
  return { element: stack[0], stack, caret: document.caretPositionFromPoint(x, y, { shadowRoots }) };
}

// Nodes in the order of the page, through shadow roots.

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
