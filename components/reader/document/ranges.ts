// From offsets into a part's text to the nodes that show it.

import type { Span } from '@/utils/reader/part';

/** A text node that shows a part's text from `start` on. What lies between two of them need not be shown. */
export interface DrawnText {
  node: Text;
  start: number;
}

/** The position of the first text that ends after `offset`. */
function firstAfter(texts: DrawnText[], offset: number) {
  let low = 0;
  for (let high = texts.length; low < high; ) {
    const middle = (low + high) >> 1;
    const { node, start } = texts[middle] as DrawnText;
    if (start + node.length > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Nothing, if none of the span is shown. */
export function rangeOver(texts: DrawnText[], { start, end }: Span) {
  const within: DrawnText[] = [];
  for (let at = firstAfter(texts, start); start < end && (texts[at]?.start ?? end) < end; at++) {
    within.push(texts[at] as DrawnText);
  }
  const [first, last] = [within[0], within.at(-1)];
  if (!first || !last) return;
  const range = {
    startContainer: first.node,
    startOffset: Math.max(0, start - first.start),
    endContainer: last.node,
    endOffset: Math.min(last.node.length, end - last.start),
  };
  return { range, nodes: within.map(({ node }) => node) };
}

/** The closest that one can get to a span, such as a link's, that covers no text. */
export function rangeNear(texts: DrawnText[], span: Span) {
  const text = texts[firstAfter(texts, span.start)] ?? texts.at(-1);
  if (!text) return;
  const start = Math.max(text.start, Math.min(span.start, text.start + text.node.length - 1));
  return (rangeOver(texts, span) ?? rangeOver([text], { start, end: start + 1 }))?.range;
}
