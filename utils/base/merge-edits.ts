/** One stretch of `base` that was replaced. */
function findEdit(base: string, edited: string) {
  const shorter = Math.min(base.length, edited.length);
  let start = 0;
  while (start < shorter && base[start] === edited[start]) start++;
  let kept = 0;
  while (kept < shorter - start && base.at(-1 - kept) === edited.at(-1 - kept)) kept++;
  return { start, end: base.length - kept, text: edited.slice(start, edited.length - kept) };
}

/**
 * Two edits of one text, as one. What either side typed is kept: from "a", "a b" and "c a" give "c a b". Where they
 * overlap, theirs comes first.
 */
export function mergeEdits(base: string, mine: string, theirs: string): string {
  if (theirs === base || theirs === mine) return mine;
  const [own, other] = [findEdit(base, mine), findEdit(base, theirs)];
  const [first, second] = own.start < other.start ? [own, other] : [other, own];
  const between = base.slice(first.end, second.start);
  return base.slice(0, first.start) + first.text + between + second.text + base.slice(Math.max(first.end, second.end));
}

/** The same for lines whose order does not matter. It keeps the order of `mine`. */
export function mergeLines(base: string[], mine: string[], theirs: string[]): string[] {
  const [inBase, inTheirs] = [new Set(base), new Set(theirs)];
  const stillWanted = mine.filter((line) => inTheirs.has(line) || !inBase.has(line));
  return [...new Set([...stillWanted, ...theirs.filter((line) => !inBase.has(line))])];
}
