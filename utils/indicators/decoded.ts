// The candidates in a text, with those that its Base64 holds.
import { type Base64Run, base64Runs } from './base64-runs';
import { type FoundCandidate, findCandidates } from './find';
import { matchesAt, raw, withoutDamagedNames } from './text';

/** Base64 within Base64 is followed through this many layers. */
const DEEPEST = 3;

export const DECODED = 'Decoded from Base64';

const CUT_SHORT = / ?(?:[[<(]?(?:\.{3}|…)|[[<(](?:snip|trunc|redact))/iy;

/** The start of a gzip file, or what a script is about to decode. */
const PACKED = /(?<![\w+/])H4sI[\w+/]{20}|(?<=(?:FromBase64String|atob|b64decode)\(\W{1,3})[\w+/]{20}/gi;
/** Within a decoded script, any long run counts as packed too, and so does text that is kept as character codes. */
const PACKED_WITHIN = new RegExp(
  raw`${PACKED.source}|(?<![\w+/])(?![\da-f]{1000}|[\da-f]{1,999}\b)[a-z\d+]{60}|-bxor|fromCharCode|\[char(?:\[\])?\] ?\(?\d`,
  'gi',
);

export interface Decoding {
  /** One layer. It is empty if not even the first could be read. */
  text: string;
  /** Something in it is compressed, encrypted or too deep. */
  hasUnreadLayer?: boolean;
}

function hasUnreadLayer(text: string, runs: Base64Run[], packed: RegExp) {
  let near = 0;
  for (const { index } of text.matchAll(packed)) {
    while ((runs[near]?.end ?? Number.POSITIVE_INFINITY) <= index) near++;
    if ((runs[near]?.start ?? Number.POSITIVE_INFINITY) > index) return true;
  }
  return false;
}

function keepReliable(run: Base64Run, outer: string, found: FoundCandidate[]) {
  // Hex digits with no words around them are more often a random token than a hash.
  const mayHoldHashes = /\S\s+\S|md5|sha-?\d|hash/i.test(run.text);
  // Where a log has cut the run short, the last value may have lost its end.
  const isCut = matchesAt(CUT_SHORT, outer, run.end);
  return found.filter(
    ({ text, end }) => (mayHoldHashes || !/^[\da-f]+$/i.test(text)) && !(isCut && end === run.text.length),
  );
}

function readLayer(text: string, depth: number): { finds: FoundCandidate[]; decodings: Decoding[]; isUnread: boolean } {
  const plain = findCandidates(withoutDamagedNames(text));
  const runs = base64Runs(text);
  const isUnread =
    (depth === 0 && runs.length > 0) || hasUnreadLayer(text, runs, depth < DEEPEST ? PACKED_WITHIN : PACKED);
  const decodings: Decoding[] = [];
  let near = 0;
  const decoded = (depth === 0 ? [] : runs).flatMap((run): FoundCandidate[] => {
    const { start, end } = run;
    while ((plain[near]?.end ?? Number.POSITIVE_INFINITY) <= start) near++;
    const isWithinValue = (plain[near]?.start ?? start) < start;
    // A URL, whose Base64 starts so, is found when the link around it is unwrapped.
    if (isWithinValue && text.startsWith('aHR0c', start)) return [];
    const inner = readLayer(run.text, depth - 1);
    const found = keepReliable(run, text, inner.finds);
    const isWorthShowing = found.length > 0 || inner.isUnread || inner.decodings.length > 0 || /\w \S+ /.test(run.text);
    if (isWorthShowing) decodings.push({ text: run.text, hasUnreadLayer: inner.isUnread }, ...inner.decodings);
    return found.map((each) => ({ ...each, start, end, hostStart: start, hostEnd: end, isDecoded: true }));
  });
  return { finds: [...plain, ...decoded], decodings, isUnread };
}

/** The plain candidates, and then the decoded ones, each of which has the span of its outermost run. */
export function readEncoded(text: string): { finds: FoundCandidate[]; decodings: Decoding[] } {
  const { finds, decodings, isUnread } = readLayer(text, DEEPEST);
  return { finds, decodings: isUnread ? [...decodings, { text: '', hasUnreadLayer: true }] : decodings };
}

export const findWithDecoded = (text: string) => readEncoded(text).finds;

export const decodedIn = (text: string) => findWithDecoded(text).filter(({ isDecoded }) => isDecoded);
