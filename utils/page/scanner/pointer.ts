// What is under the pointer, through shadow roots.

import { type Candidate, LONGEST_CANDIDATE } from '../../indicators/find';
import { type Field, isField } from './fields';
import { type Find, findsInRun } from './finds';
import type { Mark, Marks } from './marks';
import { boxesIn, elementsAround, isInBox, isText, lookAt, type Point, readTag, windowOf } from './nodes';
import { readRuns, textIn } from './runs';
import { scopeAround } from './scope';

/** Text that lets the pointer through is looked for among this many nodes. */
const MOST_NODES = 5000;

/** In pixels. In a field the caret goes to the nearest text even from far away. */
const CARET_REACH = 12;

/** The boxes of a find on the screen. There are none if the page has changed under it. */
export function measureBoxes({ whole, field }: Pick<Find, 'whole' | 'field'>): DOMRect[] {
  if (field) return [...field.getClientRects()];
  const range = new Range();
  try {
    range.setStart(whole.startContainer, whole.startOffset);
    range.setEnd(whole.endContainer, whole.endOffset);
    return [...range.getClientRects()];
  } catch {
    return [];
  }
}

const boxAt = (find: Pick<Find, 'whole'>, point: Point) => measureBoxes(find).find((box) => isInBox(point, box));

/** A text node that may be under the pointer, with the offset in it if that is known. */
interface Spot {
  node: Node;
  offset?: number;
}

const isAround = ({ whole }: Find, { node, offset }: Spot) =>
  offset === undefined ||
  !(
    (node === whole.startContainer && offset < whole.startOffset) ||
    (node === whole.endContainer && offset > whole.endOffset)
  );

/** A background that is fainter than this only tints what is under it, as that of a row under the pointer does. */
const TINT = 0.3;

function hidesWhatIsUnder(element: Element, point: Point) {
  // Outside its own box it is hit through `::after`, which its background does not cover.
  if (!isInBox(point, element.getBoundingClientRect())) return false;
  const { backgroundColor, backgroundImage } = windowOf(element).getComputedStyle(element);
  const [, opacity = 1] = /(?:^rgba.*,|\/) ([\d.]+)\)$/.exec(backgroundColor) ?? [];
  return Number(opacity) >= TINT || backgroundImage !== 'none' || element.matches('img, video, canvas, iframe');
}

/**
 * The caret's text, and then any that the caret cannot reach. Ace and some grids draw theirs with `pointer-events: none`,
 * and a link may be stretched over its row.
 */
function* spotsAt({ element, stack, caret }: ReturnType<typeof lookAt>, point: Point): Generator<Spot> {
  if (caret && isText(caret.offsetNode)) yield { node: caret.offsetNode, offset: caret.offset };
  if (!element) return;
  const isUnder = (node: Node) => isText(node) && boxesIn(node).some((box) => isInBox(point, box));
  const view = windowOf(element);
  const walker = view.document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let count = 0; count < MOST_NODES && walker.nextNode(); count++) {
    const node = walker.currentNode;
    const { pointerEvents, visibility } = view.getComputedStyle(node.parentElement as Element);
    if (pointerEvents === 'none' && visibility === 'visible' && isUnder(node)) yield { node };
  }
  for (const [at, beneath] of stack.slice(1).entries()) {
    if (hidesWhatIsUnder(stack[at] as Element, point)) return;
    // An element around the one above it has its own text elsewhere, unless that one is a link which is stretched.
    const mayHaveText = !beneath.contains(element) || element.closest('a');
    if (mayHaveText) for (const node of beneath.childNodes) if (isUnder(node)) yield { node };
  }
}

/** The caret goes to the nearest text even from far away, so the boxes have the last word. */
export function paintedMarkAt(marks: Marks, document: Document, point: Point) {
  const seen = lookAt(document, point);
  let faint: { mark: Mark; box: DOMRect } | undefined;
  for (const spot of spotsAt(seen, point)) {
    for (const mark of marks.at(spot.node)) {
      const box = (mark.paint || marks.faint.has(mark)) && isAround(mark, spot) && boxAt(mark, point);
      if (box && mark.paint) return { mark, box };
      if (box) faint ??= { mark, box };
    }
  }
  // A link's known target comes before whatever its text says.
  const link = seen.element?.closest('a');
  const mark = link && [...marks.at(link)].find(({ paint }) => paint);
  return link && mark ? { mark, box: link.getBoundingClientRect() } : faint;
}

function candidateInField(field: Field, caret: CaretPosition, { clientX: x, clientY: y }: Point) {
  const box = caret.getClientRect();
  const isFar =
    box && (Math.abs(box.left - x) > CARET_REACH || y < box.top - CARET_REACH || y > box.bottom + CARET_REACH);
  for (const { found } of isFar ? [] : findsInRun([field], [field.value])) {
    const find = found.find((each) => isAround(each, { node: field, offset: caret.offset }));
    if (find) return find.candidate;
  }
}

function candidateInText(spot: Spot, point: Point) {
  let candidate: Candidate | undefined;
  const isUnder = (find: Find) => find.nodes.includes(spot.node) && isAround(find, spot) && boxAt(find, point);
  const run = (nodes: Node[], texts: string[]) => {
    for (const { found } of nodes.includes(spot.node) ? findsInRun(nodes, texts) : []) {
      candidate ??= found.find(isUnder)?.candidate;
      if (candidate) break;
    }
    return [];
  };
  Array.from(readRuns(scopeAround(spot.node).nodes, { enter: () => true, run }));
  return candidate;
}

function isBesideSelection(document: Document, caret: CaretPosition | null) {
  if (!caret) return false;
  const { offsetNode, offset } = caret;
  if (isField(offsetNode))
    return offset < (offsetNode.selectionStart ?? 0) || offset > (offsetNode.selectionEnd ?? offset);
  const selection = document.getSelection();
  // In a table each selected cell is a range of its own.
  const ranges = Array.from({ length: selection?.rangeCount ?? 0 }, (_, at) => selection?.getRangeAt(at));
  return !ranges.some((range) => range?.isPointInRange(offsetNode, offset));
}

export interface Pointed {
  candidate?: Candidate;
  linkText?: string;
  /** The click was outside the selection. */
  isBesideSelection?: boolean;
}

/** What a right-click is on. It reads the text there afresh, so that it also works where scanning is off. */
export function pointedAt(document: Document, click: Point & Pick<MouseEvent, 'button'>): Pointed {
  const seen = lookAt(document, click);
  // When the keyboard opens the menu, the selection is meant, wherever the menu appears.
  return { ...textAt(seen, click), isBesideSelection: click.button === 2 && isBesideSelection(document, seen.caret) };
}

function textAt(seen: ReturnType<typeof lookAt>, point: Point): Pointed {
  const { element, caret } = seen;
  if (element && isField(element)) return { candidate: caret ? candidateInField(element, caret, point) : undefined };
  const link = element && elementsAround(element).find((each) => readTag(each) === 'a');
  const linkText = link && textIn(link).slice(0, LONGEST_CANDIDATE);
  for (const spot of spotsAt(seen, point)) {
    const candidate = candidateInText(spot, point);
    if (candidate) return { candidate, linkText };
  }
  return { linkText };
}
