import { nextCut } from '../cuts';
import type { Part } from '../part';

/** A long text as parts that are each searched quickly. A link goes with the part where it starts. */
export function cutIntoParts({ text, links = [] }: Part): Part[] {
  const parts: Part[] = [];
  for (let from = 0, to = 0; from < text.length || parts.length === 0; from = to) {
    to = nextCut(text, from).at;
    const own = links.filter(({ start }) => start >= from && (start < to || to === text.length));
    parts.push({
      text: text.slice(from, to),
      links: own.map(({ target, start, end }) => ({ target, start: start - from, end: Math.min(end, to) - from })),
    });
  }
  return parts;
}
