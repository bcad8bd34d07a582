// Which line breaks fall inside a value, as they do in text from a PDF, a terminal or a narrow cell.

import { HASH_BY_LENGTH } from './indicator';
import { groupsAt, matchesAt, textBefore } from './text';

const FIRST_PIECE = /(?<=\b([\da-f]{16,127}))/iy;
/** A tab before or after it is the edge of a cell. */
const NEXT_PIECE = / ?\r?\n(?!\t[\da-f]{32}\b)[ \t]*([\da-f]+)\b(?!(?<=\b\w{32})\t)/iy;
/** The rest of a cell, if its row goes on after that and names the type there. */
const REST_OF_CELL = /\n\t*([\da-f]+)(?=\t+sha-?(1|256)\b)/iy;
/** A label that stands before an earlier hash belongs to that hash, so the text up to it is dropped. */
const UP_TO_HASH = /^.*\w{16}/s;
const SHORTEST_PIECE = 16;
const LONGEST_HASH = 128;
/** How far before a hash its label may start. */
const LABEL_REACH = 40;

/** A lower-case start of a name, not in a path, and not a word that leads in to a list. Then the rest of the name. */
const WITHIN_NAME =
  /(?<=(?:^|[\s("'@=]|\/\/)(?!(?:domain|host|site|url)s?-\s)[a-z\d][\w.[\]-]{0,99}-)\s+(?!www|[\d.[\]]{7})[a-z\d][\w-]*[[(]?\.[\])]?\w/y;

/**
 * Gives a function that says whether the line break at `at` is inside a hash or a name. Ask it in the text's order.
 *
 * Two lines of 32 digits are two MD5s, unless a label says SHA-256. With no label, lines are joined only if the last
 * is shorter than the first, and they do not read as a hash with a date or another hash under it.
 */
export function lineWraps(text: string): (at: number) => boolean {
  let hashEnd = 0;
  let heading = '';
  return (at) => {
    if (at <= hashEnd) return at < hashEnd;
    const first = groupsAt(FIRST_PIECE, text, at)[1]?.length;
    if (!first) return matchesAt(WITHIN_NAME, text, at);
    const [, rest = '', bits] = groupsAt(REST_OF_CELL, text, at);
    if (HASH_BY_LENGTH[first + rest.length] === `sha${bits}`) return true;
    const start = at - first;
    for (let length = first, end = at; length < LONGEST_HASH; ) {
      const piece = groupsAt(NEXT_PIECE, text, end)[1]?.length;
      if (!piece) break;
      end = NEXT_PIECE.lastIndex;
      length += piece;
      const type = HASH_BY_LENGTH[length];
      if (!type) continue;
      const before = textBefore(text, start, LABEL_REACH, hashEnd).replace(UP_TO_HASH, '');
      // Directly under a wrapped hash, that one's label still holds.
      const label = /\w/.test(before) ? before.toLowerCase().replace(/[ -]/g, '') : heading;
      const firstType = HASH_BY_LENGTH[first];
      if (firstType && label.includes(firstType)) break;
      const mayBeDateOrHash = piece < SHORTEST_PIECE || HASH_BY_LENGTH[piece];
      const isRemainder = piece < first && !(firstType && mayBeDateOrHash);
      if (isRemainder || label.includes(type)) {
        hashEnd = end;
        heading = label;
        return true;
      }
    }
    heading = '';
    return false;
  };
}
