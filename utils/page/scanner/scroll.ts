import type { Find } from './finds';
import { elementsAround, windowOf } from './nodes';
import { measureBoxes } from './pointer';
import { gapOfElement } from './unreadable';

/** How far to scroll so that a span is in the middle. Nothing if it is in sight already. */
const distance = (start: number, end: number, viewStart: number, viewEnd: number) =>
  start >= viewStart && end <= viewEnd
    ? 0
    : (start + Math.min(end, start + viewEnd - viewStart) - viewStart - viewEnd) / 2;

/** An editor such as Ace clips its text and does its own scrolling, which moving the clipping box would upset. */
const isScroller = (element: Element) =>
  (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth) &&
  /auto|scroll/.test(windowOf(element).getComputedStyle(element).overflow);

/** The panes of the grids that say that only some of their rows are drawn. `nodes` lead to those in shadow roots. */
export function virtualPanes(document: Document, nodes: Node[]): Element[] {
  const grids = new Set([...document.querySelectorAll('[aria-rowcount]'), ...nodes.flatMap(elementsAround)]);
  return [...grids].flatMap((grid) => {
    const row = grid.ariaRowCount && gapOfElement(grid) && [...grid.querySelectorAll('tr, [role=row]')].at(-1);
    const pane =
      row && elementsAround(row).find((each) => each.scrollHeight > each.clientHeight + 1 && isScroller(each));
    return pane && grid.contains(pane) ? pane : [];
  });
}

/** An element can be a whole log, so after it is in view the scrollers around it are moved to the text itself. */
export function scrollToFind(find: Pick<Find, 'whole' | 'field'>) {
  const elements = elementsAround(find.whole.startContainer);
  const { document, innerWidth, innerHeight } = windowOf(find.whole.startContainer);
  // This also scrolls the frames that the document is in. The middle is clear of sticky headers.
  elements[0]?.scrollIntoView({ block: 'center', behavior: 'instant' });
  const scrollers = elements.filter(isScroller);
  const page = document.scrollingElement ?? document.documentElement;
  for (const scroller of [...scrollers.filter((each) => each !== page), page]) {
    const [box] = measureBoxes(find);
    if (!box) return;
    const { left, top } = scroller === page ? { left: 0, top: 0 } : scroller.getBoundingClientRect();
    const [width, height] =
      scroller === page ? [innerWidth, innerHeight] : [scroller.clientWidth, scroller.clientHeight];
    scroller.scrollBy({
      left: distance(box.left, box.right, left, left + width),
      top: distance(box.top, box.bottom, top + height / 4, top + (3 * height) / 4),
      behavior: 'instant',
    });
  }
}
