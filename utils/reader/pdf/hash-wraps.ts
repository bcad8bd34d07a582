// Which lines of a stack are the pieces of one hash.

import { HASH_BY_LENGTH } from '../../indicators/indicator';
import type { Stack } from './stacks';

const FIRST_PIECE = /(?<![a-z\d])([\da-f]{4,127})-?$/i;
const NEXT_PIECE = /^([\da-f]+)(?:(-?$)|(?![a-z\d]|[-.:/]\w|\[))/i;
const LABEL = /(?<![a-z])(?:md5|sha[ -]?(?:1|256|512))(?!\d)/gi;
const DATE = /^(?:19|20)\d\d(?:[01]\d[0-3]\d)?$/;
const LONGEST_HASH = 128;
/** Lines whose ends differ by less than this many font sizes are equally wide. */
const SLACK = 1.2;
/** So many digits under a whole hash are too many to be a number of their own. */
const LONG_PIECE = 16;

/** The last kind of hash that a text names, such as `sha256`. */
export const hashLabelIn = (text: string) => text.match(LABEL)?.at(-1)?.toLowerCase().replace(/[ -]/, '');

interface Hints {
  /** The kind of hash that the nearest label names. */
  label?: string;
  /** Other values are known to wrap where this line ends. */
  isAtEdge: boolean;
}

/**
 * How many lines after line `at` continue a hash that starts at its end.
 *
 * Lines that wrap are about equally wide, and the last is no wider. Pieces that could each be a value of their own,
 * such as two of 32 digits, are joined only on more evidence: a label, or a cell that holds nothing else.
 */
export function linesOfHash({ lines, isCell, interrupted }: Stack, at: number, gatherHints: () => Hints) {
  const line = lines[at];
  const first = line && FIRST_PIECE.exec(line.text)?.[1];
  if (!first) return 0;
  const pieces = [first];
  let found = 0;
  for (let length = first.length; length < LONGEST_HASH; ) {
    const next = lines[at + pieces.length];
    const [, piece, lineEnd] = (next && NEXT_PIECE.exec(next.text)) ?? [];
    if (!next || !piece) break;
    const reach = next.left + ((next.right - next.left) * piece.length) / next.text.length;
    const slack = SLACK * line.size;
    if (lineEnd !== undefined && reach > line.right + slack) break;
    pieces.push(piece);
    length += piece.length;
    const type = HASH_BY_LENGTH[length];
    if (type) {
      const hints = gatherHints();
      const isAll = interrupted.size === 0 && pieces.length === lines.length;
      // In a list, two hashes that follow each other are as long as one SHA-512.
      const mayBeSeveral = length === LONGEST_HASH && (found > 0 || first.length in HASH_BY_LENGTH);
      if (mayBeSeveral && !isAll && hints.label !== type) break;
      if (isOneHash(pieces, hints, isAll && isCell, isAll && hints.isAtEdge)) found = pieces.length - 1;
      if (found && hints.label === type) break;
    }
    if (lineEnd === undefined || reach < line.right - slack) break;
  }
  return found;
}

function isOneHash(pieces: string[], { label, isAtEdge }: Hints, isWholeCell: boolean, fillsColumn: boolean) {
  const [first, last] = [pieces[0], pieces.at(-1)] as [string, string];
  const whole = pieces.join('');
  const hasLettersOfOneCase = /[a-f]/.test(whole) !== /[A-F]/.test(whole);
  if (!/\d/.test(whole) || !hasLettersOfOneCase) return false;
  if (label === HASH_BY_LENGTH[whole.length]) return true;
  const [firstType, lastType] = [HASH_BY_LENGTH[first.length], HASH_BY_LENGTH[last.length]];
  if (firstType) {
    if (label === firstType || DATE.test(last)) return false;
    const isRemainder = last.length >= LONG_PIECE || isWholeCell || (isAtEdge && pieces.length === 2);
    return fillsColumn || (!lastType && isRemainder);
  }
  const isNumberOverHash = lastType && /^\d+$/.test(first);
  if (isNumberOverHash) return false;
  return isWholeCell || fillsColumn || pieces.some((piece) => piece.length !== first.length);
}
