// Reads the page as runs: stretches of text that the reader sees as one line, however many elements they cross.
import { shadowRootOf } from '@/utils/browser/platform';

/** `hidden` text is read as a run of its own and does not break the run around it, since the reader sees no gap. */
type Layout = 'inline' | 'block' | 'hidden' | 'skipped';

const tags = (names: string) => new Set(names.split(' '));

const BLOCKS = tags(
  'body br hr p li dt dd ul ol dl table caption thead tbody tfoot tr td th h1 h2 h3 h4 h5 h6 pre blockquote section article header footer main nav aside button text',
);
const INLINES = tags('b i u s em strong mark wbr small sub sup font abbr');
const UNREAD = tags('head script style noscript template textarea input select option iframe frame object canvas');
const SHADOW_HOSTS = tags('div span p section article aside blockquote body footer header main nav h1 h2 h3 h4 h5 h6');

/** Our own card, which is not part of the page. */
export const ownElements = new WeakSet<Node>();

export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;
export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;

/** The element that a node is in, across a shadow boundary. */
const containerOf = (node: Node) => node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;

export const isEditable = (node: Node) =>
  Boolean(((isElement(node) ? node : containerOf(node)) as HTMLElement | undefined)?.isContentEditable);

/** Whether a change to `node` is one that we would never have read. */
export const isUnread = (node: Node) =>
  isEditable(node) || UNREAD.has(node.parentElement?.localName ?? '') || Boolean(document.head?.contains(node));

export const shadowRootIn = (element: Element) =>
  (SHADOW_HOSTS.has(element.localName) || element.localName.includes('-')) && !ownElements.has(element)
    ? shadowRootOf(element)
    : null;

/** Whether text could run into an element from one side. */
function isTouched(element: Element, side: 'previousSibling' | 'nextSibling') {
  const sibling = element[side];
  if (!sibling) return !BLOCKS.has(element.parentElement?.localName ?? '');
  if (!isText(sibling)) return !BLOCKS.has((sibling as Element).localName);
  return !/\s/.test(sibling.data.at(side === 'previousSibling' ? -1 : 0) ?? '');
}

/** Computing a style is the dearest step of a scan. With `onlyIfTouched`, it is left out where it cannot change a find. */
function layoutOf(element: Element, onlyIfTouched = false): Layout {
  const name = element.localName;
  if (UNREAD.has(name) || ownElements.has(element)) return 'skipped';
  if (element.hasAttribute('contenteditable') && isEditable(element)) return 'skipped';
  if (BLOCKS.has(name)) return 'block';
  if (INLINES.has(name) && !element.hasAttributes()) return 'inline';
  if (onlyIfTouched && !isTouched(element, 'previousSibling') && !isTouched(element, 'nextSibling'))
    return name === 'div' ? 'block' : 'inline';
  // Consoles make their cells of spans and their words of divs, so for the rest only the style can tell.
  const { display } = getComputedStyle(element);
  if (display === 'none') return 'hidden';
  return display === 'inline' || display === 'contents' ? 'inline' : 'block';
}

const endsRun = (node: Node) => isElement(node) && ['block', 'skipped'].includes(layoutOf(node));

/** The nodes on one side of `node` that are in the same run, nearest first. */
function neighbours(node: Node, side: 'previousSibling' | 'nextSibling'): Node[] {
  const found: Node[] = [];
  // A line break between two nodes ends a run too, so a line added to a long log costs that line.
  const breaksAfter = (before: Node, after: Node) =>
    edgeText(before, 'lastChild').endsWith('\n') || edgeText(after, 'firstChild').startsWith('\n');
  let near = node;
  for (
    let level: Node | null = node;
    level;
    level = level.parentElement && layoutOf(level.parentElement) === 'inline' ? level.parentElement : null
  ) {
    for (let next = level[side]; next; next = next[side]) {
      if (endsRun(next) || (side === 'nextSibling' ? breaksAfter(near, next) : breaksAfter(next, near))) return found;
      found.push(next);
      near = next;
    }
  }
  return found;
}

function edgeText(node: Node, side: 'firstChild' | 'lastChild'): string {
  let edge = node;
  while (edge[side]) edge = edge[side];
  return isText(edge) ? edge.data : '';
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
  run(nodes: Text[]): Iterable<void>;
}

/** Walks `scope` and the shadow roots in it. Children are listed on entry, so the page may change between steps. */
export function* readRuns(scope: Node[], visitor: Visitor): Generator<void> {
  const apart: Node[] = [];
  const stack: (Node | null)[] = scope.toReversed();
  let run: Text[] = [];
  for (let steps = 1; stack.length || run.length || apart.length; steps++) {
    if (steps % 32 === 0) yield;
    const node = stack.pop();
    if (node && !visitor.enter(node)) stack.push(null);
    else if (node && isText(node)) {
      const isNewLine = run.length > 0 && (run.at(-1)?.data.endsWith('\n') || node.data.startsWith('\n'));
      if (isNewLine) yield* visitor.run(run.splice(0));
      run.push(node);
    } else if (node) {
      const layout = isElement(node) ? layoutOf(node, true) : 'inline';
      const root = isElement(node) && layout !== 'skipped' && shadowRootIn(node);
      if (root) apart.push(root);
      if (layout === 'hidden') apart.push(node);
      if (layout === 'block') stack.push(null);
      if (layout === 'block' || layout === 'inline') pushChildren(stack, node);
      if (layout === 'block' || layout === 'skipped') stack.push(null);
    } else {
      if (run.length) yield* visitor.run(run);
      run = [];
      const next = stack.length === 0 && apart.pop();
      if (next && (isElement(next) || visitor.enter(next))) pushChildren(stack, next);
    }
  }
}

function pushChildren(stack: (Node | null)[], parent: Node) {
  for (let child = parent.lastChild; child; child = child.previousSibling) stack.push(child);
}
