// Find, in a document. The browser's own sees only what is drawn, and misses `bad[.]example` for `bad.example`.

import { refang } from '../indicators/refang';
import { DOCUMENT_LIMITS } from './limits';
import type { Part, Span, Spot } from './part';

/** Any case will do, and any white space for a space, since a phrase may run over a line's end. */
const compileWords = (words: string) =>
  new RegExp(words.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/\s+/g, '\\s+'), 'giu');

const findSpans = (pattern: RegExp, text: string): Span[] =>
  Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({ start: index, end: index + found.length }));

/** In order, and none within another. */
function spansIn({ text, links = [] }: Part, asTyped: RegExp, refanged: RegExp): Span[] {
  const plain = refang(text);
  const asWritten = ({ start, end }: Span) => ({ start: plain.startOf(start), end: plain.endOf(end) });
  const spans = [
    ...findSpans(asTyped, text),
    ...findSpans(refanged, plain.text).map(asWritten),
    ...links.filter(({ target }) => target.search(refanged) >= 0),
  ];
  const distinct: Span[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= (distinct.at(-1)?.end ?? 0)) distinct.push({ start, end });
  }
  return distinct;
}

/** Where the words are, as written, refanged or in a link's target. It pauses after each part, and stops at the limit. */
export function* search(parts: Part[], words: string): Generator<void, Spot[]> {
  const [typed, plain] = [words.trim(), refang(words).text.trim()];
  if (!plain) return [];
  const patterns = [compileWords(typed), compileWords(plain)] as const;
  const found: Spot[] = [];
  for (const [part, each] of parts.entries()) {
    for (const span of spansIn(each, ...patterns)) {
      found.push({ ...span, part });
      if (found.length === DOCUMENT_LIMITS.searchResults) return found;
    }
    yield;
  }
  return found;
}
