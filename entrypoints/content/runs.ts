// Reads the page as runs: stretches of text that the reader sees as one line, however many elements they cross.
import { shadowRootOf } from '@/utils/browser/platform';

/** `hidden` text is read as a run of its own and does not break the run around it, since the reader sees no gap. */
type Layout = 'inline' | 'block' | 'hidden' | 'skipped';

const tags = (names: string) => new Set(names.split(' '));

const BLOCKS = tags(
  'body br hr p li dt dd ul ol dl table caption thead tbody tfoot tr td th h1 h2 h3 h4 h5 h6 pre blockquote section article header footer main nav aside button form sup img svg text title',
);
const UNREAD = tags('head script style noscript template textarea input select option iframe frame object canvas');
const SHADOW_HOSTS = tags('div span p section article aside blockquote body footer header main nav h1 h2 h3 h4 h5 h6');

/** In pixels. The reader sees a margin this wide as a space. */
const SMALLEST_GAP = 3;

/** Our own card, which is not part of the page. */
export const ownElements = new WeakSet<Node>();

const { TEXT_NODE: TEXT, ELEMENT_NODE: ELEMENT } = Node;

export const isText = (node: Node): node is Text => node.nodeType === TEXT;
export const isElement = (node: Node): node is Element => node.nodeType === ELEMENT;

/** The element that a node is in, across a shadow boundary. */
const containerOf = (node: Node) => node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;

export const isEditable = (node: Node) =>
  Boolean(((isElement(node) ? node : containerOf(node)) as HTMLElement | undefined)?.isContentEditable);

/** Whether a change to `node` is one that we would never have read. */
export const isUnread = (node: Node) =>
  isEditable(node) || UNREAD.has(node.parentElement?.localName ?? '') || Boolean(document.head?.contains(node));

/** A form's fields hide its own properties of the same name. */
const nameOf = (element: Element) => (element instanceof HTMLFormElement ? 'form' : element.localName);

export const shadowRootIn = (element: Element, name = nameOf(element)) =>
  (SHADOW_HOSTS.has(name) || name.includes('-')) && !ownElements.has(element) ? shadowRootOf(element) : null;

/** Whether text could run into an element from one side. */
function isTouched(element: Element, side: 'previousSibling' | 'nextSibling') {
  const sibling = element[side];
  if (!sibling) return !BLOCKS.has(element.parentElement?.localName ?? '');
  if (!isText(sibling)) return !BLOCKS.has((sibling as Element).localName);
  return !/\s/.test(sibling.data.at(side === 'previousSibling' ? -1 : 0) ?? '');
}

/** Computing a style is the dearest step of a scan. With `onlyIfTouched`, it is left out where it cannot change a find. */
function layoutOf(element: Element, name = nameOf(element), onlyIfTouched = false): Layout {
  if (UNREAD.has(name) || (name === 'div' && ownElements.has(element))) return 'skipped';
  if (element.hasAttribute('contenteditable') && isEditable(element)) return 'skipped';
  if (BLOCKS.has(name)) return 'block';
  if (onlyIfTouched && !isTouched(element, 'previousSibling') && !isTouched(element, 'nextSibling'))
    return name === 'div' ? 'block' : 'inline';
  // Consoles make their cells of spans and their words of divs, so for the rest only the style can tell.
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none') return 'hidden';
  if (display !== 'inline') return display === 'contents' ? 'inline' : 'block';
  return Number.parseFloat(style.marginLeft) >= SMALLEST_GAP || Number.parseFloat(style.marginRight) >= SMALLEST_GAP
    ? 'block'
    : 'inline';
}

const endsRun = (node: Node) => isElement(node) && ['block', 'skipped'].includes(layoutOf(node));

/** Whether a run ends at one edge of a node: at a block, however deep within it, or at a line break. */
function breaksAt(node: Node, side: 'firstChild' | 'lastChild'): boolean {
  for (let edge: Node | null = node; edge; edge = edge[side]) {
    if (isText(edge))
      return side === 'firstChild' ? /^\s*\n/.test(edge.data.slice(0, 200)) : /\n[^\S\n]*$/.test(edge.data.slice(-200));
    if (isElement(edge) && layoutOf(edge) !== 'inline') return endsRun(edge);
  }
  return false;
}

/** The nodes on one side of `node` that are in the same run, nearest first. */
function neighbours(node: Node, side: 'previousSibling' | 'nextSibling'): Node[] {
  const [nearEdge, farEdge] =
    side === 'nextSibling' ? (['firstChild', 'lastChild'] as const) : (['lastChild', 'firstChild'] as const);
  const found: Node[] = [];
  for (
    let level: Node | null = node;
    level;
    level = level.parentElement && layoutOf(level.parentElement) === 'inline' ? level.parentElement : null
  ) {
    for (let next = level[side]; next; next = next[side]) {
      if (breaksAt(next, nearEdge)) return found;
      found.push(next);
      if (breaksAt(next, farEdge)) return found;
    }
  }
  return found;
}

/** `node` with the text that runs into it from either side: what has to be read again when it changes. */
export const scopeAround = (node: Node) => [
  ...neighbours(node, 'previousSibling').reverse(),
  node,
  ...neighbours(node, 'nextSibling'),
];

/** The nodes next to a gap whose runs were joined or cut by it. */
export const touchesGap = (node: Node | null): node is Node => Boolean(node?.isConnected && !endsRun(node));

export interface Visitor {
  /** Return false to pass over a node that was read already. */
  enter(node: Node): boolean;
  element?(element: Element, name: string, shadowRoot: ShadowRoot | null): void;
  run(nodes: Text[], texts: string[]): Iterable<void>;
}

/**
 * Walks `scope` and the shadow roots in it. Children are listed on entry, so the page may change between steps. Each
 * property of a node is read once, since reading them is most of what a scan costs.
 */
export function* readRuns(scope: Node[], visitor: Visitor): Generator<void> {
  const apart: Node[] = [];
  /** `null` ends a run. */
  const stack: (Node | null)[] = scope.toReversed();
  const nodes: Text[] = [];
  const texts: string[] = [];
  const endRun = () => visitor.run(nodes.splice(0), texts.splice(0));

  function descend(element: Element) {
    const name = nameOf(element);
    const layout = layoutOf(element, name, true);
    const root = layout === 'skipped' ? null : shadowRootIn(element, name);
    visitor.element?.(element, name, root);
    if (root) apart.push(root);
    if (layout === 'hidden') apart.push(element);
    if (layout === 'block') stack.push(null);
    if (layout === 'block' || layout === 'inline') pushChildren(stack, element);
    if (layout === 'block' || layout === 'skipped') stack.push(null);
  }

  for (let steps = 1; stack.length || nodes.length || apart.length; steps++) {
    if (steps % 64 === 0) yield;
    const node = stack.pop();
    const type = node && visitor.enter(node) && node.nodeType;
    if (type === TEXT) {
      const { data } = node as Text;
      if (nodes.length && (data[0] === '\n' || texts.at(-1)?.endsWith('\n'))) yield* endRun();
      if (!nodes.length && !data.trim()) continue;
      nodes.push(node as Text);
      texts.push(data);
    } else if (type === ELEMENT || (type && node instanceof HTMLFormElement)) descend(node as Element);
    else if (!type) {
      if (nodes.length) yield* endRun();
      const next = stack.length === 0 && apart.pop();
      if (next && (isElement(next) || visitor.enter(next))) pushChildren(stack, next);
    }
  }
}

function pushChildren(stack: (Node | null)[], parent: Node) {
  for (let child = parent.lastChild; child; child = child.previousSibling) stack.push(child);
}
