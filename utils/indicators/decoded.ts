// The candidates in a text, with those that its Base64 holds.
import { type Base64Run, base64Runs } from './base64-runs';
import { type FoundCandidate, findCandidates } from './find';
import { withoutDamagedNames } from './lost-characters';
import { matchesAt } from './text';

/** Base64 within Base64 is followed through this many layers. */
const DEEPEST = 3;

export const DECODED = 'Decoded from Base64';

const CUT_SHORT = / ?(?:[[<(]?(?:\.{3}|…)|[[<(](?:snip|trunc|redact))/iy;

function candidatesOf(run: Base64Run, outer: string, depth: number) {
  // Many a token is random hex digits in Base64.
  const mayHoldHashes = /\S\s+\S|md5|sha-?\d|hash/i.test(run.text);
  // Where a log has cut the run short, the last value may have lost its end.
  const isCut = matchesAt(CUT_SHORT, outer, run.end);
  return findWithDecoded(run.text, depth).filter(
    ({ text, end }) => (mayHoldHashes || !/^[\da-f]+$/i.test(text)) && !(isCut && end === run.text.length),
  );
}

/** The plain candidates, and then the decoded ones, each of which has the span of its outermost run. */
export function findWithDecoded(text: string, depth = DEEPEST): FoundCandidate[] {
  const plain = findCandidates(withoutDamagedNames(text));
  if (depth === 0) return plain;
  let near = 0;
  const decoded = base64Runs(text).flatMap((run) => {
    const { start, end } = run;
    while ((plain[near]?.end ?? Number.POSITIVE_INFINITY) <= start) near++;
    // A URL within a link is found when that link is unwrapped.
    if ((plain[near]?.start ?? start) < start && text.startsWith('aHR0c', start)) return [];
    const span = { start, end, hostStart: start, hostEnd: end };
    return candidatesOf(run, text, depth - 1).map((found) => ({ ...found, ...span, isDecoded: true }));
  });
  return [...plain, ...decoded];
}

export const decodedIn = (text: string) => findWithDecoded(text).filter(({ isDecoded }) => isDecoded);
