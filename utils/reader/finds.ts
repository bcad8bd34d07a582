import { type Decoding, readEncoded } from '../indicators/decoded';
import { LONGEST_CANDIDATE } from '../indicators/find';
import type { Find } from '../page/items';
import { linkCandidate } from '../page/scanner/finds';
import type { Part, Span } from './part';

/** One place in a document. */
export interface PartFind extends Omit<Find, keyof Span>, Span {
  isWrapDoubtful?: boolean;
  /** The position of its part. */
  part: number;
  host: Span;
}

/** In the order of the text. What was decoded on the way is added to `decodings`. */
export function findsIn(
  { text, values, links = [], doubtfulBreaks = [] }: Part,
  part: number,
  decodings: Decoding[] = [],
): PartFind[] {
  const given = values?.map(({ start, end }) => {
    const value = text.slice(start, Math.min(end, start + LONGEST_CANDIDATE));
    return { text: value, spelling: 'marked' as const, start, end, hostStart: start, hostEnd: end };
  });
  const read = given ? { finds: given, decodings: [] } : readEncoded(text);
  for (const each of read.decodings) decodings.push(each);
  const inText = read.finds.map(({ hostStart, hostEnd, ...find }) => ({
    ...find,
    host: { start: hostStart, end: hostEnd },
    ...(doubtfulBreaks.some((at) => find.start <= at && at <= find.end) && { isWrapDoubtful: true }),
  }));
  const inLinks = links.flatMap(({ target, ...span }) => {
    const candidate = linkCandidate(target);
    return candidate ? { ...candidate, ...span, host: span, linkText: text.slice(span.start, span.end) } : [];
  });
  return [...inText, ...inLinks].map((find) => ({ ...find, part, count: 1 })).sort((a, b) => a.start - b.start);
}
