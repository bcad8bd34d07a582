// Where the text of a page runs on, and where the reader sees a break in it.
import { beingTypedIn, boxesIn, isElement, isText, ownElements, readTag, shadowRootIn, tags, windowOf } from './nodes';

interface Flow {
  /** `later` text is hidden. It is read as a run of its own, and the reader sees no gap where it is. */
  contents: 'now' | 'later' | 'never';
  breaksBefore: boolean;
  breaksAfter: boolean;
}

const INLINE: Flow = { contents: 'now', breaksBefore: false, breaksAfter: false };
const BLOCK: Flow = { contents: 'now', breaksBefore: true, breaksAfter: true };
const HIDDEN: Flow = { ...INLINE, contents: 'later' };
const SKIPPED: Flow = { ...BLOCK, contents: 'never' };

const BLOCKS = tags(
  'body br hr p li dt dd ul ol dl table caption thead tbody tfoot tr td th h1 h2 h3 h4 h5 h6 pre blockquote section article header footer main nav aside button form sub sup img svg text title slot',
);
const UNREAD = tags('head script style noscript template textarea input select option iframe frame object canvas');

/** In pixels. The reader sees this much margin, border and padding as a space. */
const SMALLEST_GAP = 3;

export const isBlock = (element: Element) => BLOCKS.has(element.localName);

/** Whether a change to `node` is one that we would never have read. */
export const isUnread = (node: Node) =>
  UNREAD.has(node.parentElement?.localName ?? '') || Boolean(node.ownerDocument?.head?.contains(node));

/** Whether text could run into an element from one side. */
function isTouched(element: Element, side: 'previousSibling' | 'nextSibling') {
  const sibling = element[side];
  if (!sibling) return !BLOCKS.has(element.parentElement?.localName ?? '');
  if (!isText(sibling)) return !BLOCKS.has((sibling as Element).localName);
  return !/\s/.test(sibling.data.at(side === 'previousSibling' ? -1 : 0) ?? '');
}

/** Whether an inline element has room, or an icon or a separator from a style sheet, at one of its ends. */
function hasGapAt(end: 'start' | 'end', element: Element, style: CSSStyleDeclaration) {
  const sizes = [`margin-inline-${end}`, `padding-inline-${end}`, `border-inline-${end}-width`];
  const room = sizes.reduce((sum, size) => sum + Number.parseFloat(style.getPropertyValue(size)), 0);
  if (room >= SMALLEST_GAP) return true;
  const { content, position } = windowOf(element).getComputedStyle(element, end === 'start' ? '::before' : '::after');
  return !/^(?:none|normal|""|)$/.test(content) && position !== 'absolute';
}

/** The nearest node on one side that can show anything. Some frameworks put comments between all others. */
function nodeBeside(element: Element, side: 'previousSibling' | 'nextSibling'): Node | undefined {
  for (let outer: Element | null = element; outer && !isBlock(outer); outer = outer.parentElement) {
    for (let node = outer[side]; node; node = node[side])
      if (isElement(node) || (isText(node) && node.length)) return node;
  }
}

/** A shadow root lays out what is in its slots, so only the boxes tell whether two nodes touch. */
function areApart(first: Node | undefined, second: Node | undefined, mayWrap: boolean) {
  const [left, right] = [first && boxesIn(first).at(-1), second && boxesIn(second)[0]];
  if (!left || !right) return true;
  const isOnNextLine = Math.abs(right.top - left.top) >= left.height / 2;
  return isOnNextLine ? !mayWrap : Math.abs(right.left - left.right) >= SMALLEST_GAP;
}

const isComponent = (element: Element, name: string) =>
  element.slot || element.assignedSlot || element.shadowRoot || (name.includes('-') && shadowRootIn(element));

/** Such as a "Copy" label that is moved aside, or that shows only on hover. */
const standsApart = (element: Element, { opacity, visibility, left }: CSSStyleDeclaration) =>
  opacity === '0' ||
  Math.abs(Number.parseFloat(left)) >= SMALLEST_GAP ||
  (visibility === 'hidden' && Boolean(element.parentElement?.checkVisibility({ visibilityProperty: true })));

const MOST_NODES_IN_HASH = 7;

/** A narrow table breaks a hash over the lines of its cell. An MD5 is the start of a longer hash only if a label says so. */
function breaksHash(lineBreak: Element) {
  const lines = lineBreak.parentElement;
  const cell = lines?.closest('td');
  if (!lines || !cell || lines.childNodes.length > MOST_NODES_IN_HASH) return false;
  const isAllOfCell = lines === cell || (lines.parentNode === cell && cell.childElementCount === 1);
  const text = isAllOfCell && lines.querySelector(':not(br)') === null ? lines.textContent.trim() : '';
  if (!/^(?:[\da-f]{40}|[\da-f]{64})$/i.test(text)) return false;
  const mayStartWithMd5 = lines.firstChild?.textContent?.trim().length === 32;
  if (!mayStartWithMd5) return true;
  const header = cell.closest('table')?.rows[0]?.cells[cell.cellIndex];
  const labels = [header, cell.previousElementSibling, cell.nextElementSibling].map((each) => each?.textContent).join();
  return !/md5/i.test(labels) && (text.length === 40 ? /sha.?1/i : /sha.?2/i).test(labels);
}

/** Computing a style is the slowest step of a scan. With `onlyIfTouched`, it is left out where it cannot change a find. */
export function measureFlow(element: Element, name = readTag(element), onlyIfTouched = false): Flow {
  if (UNREAD.has(name) || beingTypedIn.has(element) || (name === 'div' && ownElements.has(element))) return SKIPPED;
  if (BLOCKS.has(name)) return name === 'br' && breaksHash(element) ? INLINE : BLOCK;
  const mattersBefore = !onlyIfTouched || isTouched(element, 'previousSibling');
  const mattersAfter = !onlyIfTouched || isTouched(element, 'nextSibling');
  if (!mattersBefore && !mattersAfter) return name === 'div' ? BLOCK : INLINE;
  // Consoles make their cells of spans and their words of divs, so for the rest only the style can tell.
  const style = windowOf(element).getComputedStyle(element);
  const { display } = style;
  if (display === 'none') return HIDDEN;
  if ((display === 'inline' || display === 'contents') && isComponent(element, name)) {
    const mayWrap = !element.slot && (style.wordBreak !== 'normal' || style.overflowWrap !== 'normal');
    return {
      contents: 'now',
      breaksBefore: mattersBefore && areApart(nodeBeside(element, 'previousSibling'), element, mayWrap),
      breaksAfter: mattersAfter && areApart(element, nodeBeside(element, 'nextSibling'), mayWrap),
    };
  }
  if (display === 'contents') return INLINE;
  if (display !== 'inline' || standsApart(element, style)) return BLOCK;
  if (style.fontSize === '0px') return HIDDEN;
  // A search marks a part of a word, often with padding.
  if (name === 'mark' || name === 'em' || /highlight|match/i.test(element.className)) return INLINE;
  return {
    contents: 'now',
    breaksBefore: mattersBefore && hasGapAt('start', element, style),
    breaksAfter: mattersAfter && hasGapAt('end', element, style),
  };
}
