import { isDashInName, JOINED_STRINGS, joinsStrings } from './joins';
import { lineWraps } from './line-wraps';
import { fromHexCode, groupsAt, lazyPattern, matchesAt, nextMatch, raw, textBefore } from './text';

/** One replacement: `from` to `to` in the original became `at` to `end` in the result. */
interface Edit {
  from: number;
  to: number;
  at: number;
  end: number;
  defangCount: number;
}

/** Text with its disguises taken off, and the way back to the original's offsets. */
export class Refanged {
  readonly #edits: Edit[];

  constructor(
    readonly text: string,
    edits: Edit[],
  ) {
    this.#edits = edits;
  }

  /** The last edit that starts before `offset`. */
  #editBefore(offset: number): Edit | undefined {
    let low = 0;
    for (let high = this.#edits.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((this.#edits[middle] as Edit).at < offset) low = middle + 1;
      else high = middle;
    }
    return low ? this.#edits[low - 1] : undefined;
  }

  /** Where the character at `offset` starts in the original. */
  startOf(offset: number): number {
    const edit = this.#editBefore(offset + 1);
    if (!edit) return offset;
    return offset < edit.end ? edit.from : edit.to + offset - edit.end;
  }

  /** Where the character before `offset` ends in the original. */
  endOf(offset: number): number {
    const edit = this.#editBefore(offset);
    return edit ? edit.to + Math.max(0, offset - edit.end) : offset;
  }

  /** Whether someone deliberately defanged a part of this span. */
  isDefanged(start: number, end: number): boolean {
    return (this.#editBefore(end)?.defangCount ?? 0) > (this.#editBefore(start)?.defangCount ?? 0);
  }
}

const SEPARATOR = raw`[\\[(\]]{0,3}[:/]`;
/** Markdown and regular expressions escape a bracket or a dot, and JSON escapes the escape. */
const ESCAPE = raw`\\{0,2}`;
const PAD = `[ \xa0\u202f]?${ESCAPE}`;
/** A defanged dot takes in a space beside it, or a dot that was left in by mistake. */
const PADDING = /[ \xa0\u202f.]/;
const DEFANGS = [
  raw`${ESCAPE}[[({]${PAD}(?:\.|dot|@|at|::?|:?\/\/?|[-?])${PAD}[\])}]`,
  raw`［[.．]］|\[．\]|<[.:]>|\[\[\.]]`,
  raw`[[(](?:h[tx]{2}ps?|s?f[tx]ps?|wss?|tcp|udp|smb|ldaps?)[\])](?=${SEPARATOR})`,
  raw`h(?:xx|xt|tx|\*\*|__|\[xx\])p(?:s|\[s\])?(?=${SEPARATOR}|%3a)`,
  raw`\[[htps]{0,3}\](?=[tps]{0,4}:\/\/|\[:)|fxps?(?=${SEPARATOR})`,
  raw`\[\.(?=\w)|\[@\[|\.[\])](?=\d|(?:com|net|org|txt|php|exe)\b)`,
  // In `\\.\pipe`, `..\..\` and `C:\Users\a\.aws`, the backslash belongs to a path.
  raw`\\(?<=\w.)\\?\.(?=\w)(?<!:\\\S{0,80})`,
  // A Windows DNS log has each label's length before it: `(3)bad(7)example(0)`.
  raw`\(\d\d?\)(?=(?:[\w-]{1,63}\([1-9]\d?\)){0,20}[\w-]{1,63}\(0\))`,
  // The word `dot` is one only after an `at`, and before a usual suffix. It is not one in `look at the dot com era`.
  raw`dot(?= (?:\S+ dot |(?:com|net|org|edu|gov|io|ru|uk|example|test)\b))(?<=(?:@|\bat\W) ?(?!the |a )(?:[\w.-]{1,63} dot ?){1,5})`,
];
export const INVISIBLE = raw`[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]+`;
const TERMINAL_COLOUR = raw`(?:\x1b|\\(?:u001b|x1b|033|e))\[[\d;]{0,20}[mK]`;
const ESCAPES = raw`\\\/|\\u00[2-7][\da-f]`;
// Full-width commas, brackets and colons are the punctuation of Chinese and Japanese prose, so they stay.
const WIDE = raw`[０-９Ａ-Ｚａ-ｚ．／＠－＿\u2010\u2011。｡]|：(?=[/／])`;
const DASHES = '\u2012\u2013\u2212';
const TYPESET_DASH = raw`[${DASHES}](?=\w)`;
/** A line break that may be inside a hash or a name. */
const LINE_BREAK = raw`\n(?<=(?:\b[\da-fA-F]{1,127}|-) ?\r?\n)[ \t]*(?=\w)`;
const TYPOGRAPHY = `${LINE_BREAK}|${INVISIBLE}|${WIDE}|${TYPESET_DASH}|${JOINED_STRINGS}`;
const disguisePattern = lazyPattern(`(${DEFANGS.join('|')})|${TERMINAL_COLOUR}|${ESCAPES}|${TYPOGRAPHY}`, 'iy');

// That pattern is slow to compile and slow to try at every character. So it is tried only where one of two quick
// searches stops, and every disguise has to start as `AT_SIGN` or `AT_WORD` says.

/** V8 tests a class of more than 16 ranges several times more slowly, so this one is wider than it need be. */
const SIGN = raw`[\n\x1b"'(.<[\\{\xad\u200b-\u2212。\ufeff-｡]`;
/** A bracket before a sign, `dot` or `at`, or around a word that runs on, as in `(tcp)://` and `(3)bad`. */
const BRACKET = raw`[[({](?:\s?(?:[-./:?@[\\\]．]|[dD][oO]|[aA][tT])|\w{1,5}[\])][^\s.,])`;
const AT_SIGN = new RegExp(raw`${SIGN}(?<=(?=[\x1b\\［]|<[.:]|\.[\])]\w|${BRACKET}|${TYPOGRAPHY}).)`, 'gs');
const AT_WORD = /h[x*_[][xt*_][px]|htxp|fxp.|dot /gi;

/** `Windows\.NET` is a folder, and `kit\.example\.NET` is a name. */
const DOT_NET_FOLDER = /(?<=[a-z])(?<!\.[\w-]{1,63})\\+\.NET\b/y;

function undoDefang(disguise: string): string {
  if (disguise === '[.]') return '.';
  const bare = disguise.replace(/[[\](){}<>［］\\\s]/g, '').toLowerCase();
  if (/^(?:dot|．|\d+)$/.test(bare)) return '.';
  if (bare === 'at') return '@';
  return bare.replace(/^h..p/, 'http').replace('fxp', 'ftp');
}

/** An ideographic full stop is a dot in `example。com`, and the end of a sentence in `example.com。Next`. */
function isIdeographicDot(text: string, at: number) {
  const before = textBefore(text, at, 64);
  const after = text.slice(at + 1, at + 5);
  const isWithinWord = /[a-z\d]$/i.test(before) && /^[a-z\d]/.test(after);
  return isWithinWord && (!/\.\]?[\w-]+$/.test(before) || /^(?:com|net|org)\b/.test(after));
}

function undoTypography(disguise: string, text: string, at: number): string {
  if (disguise.includes('[')) return '';
  if (disguise === '\\/') return '/';
  if (disguise[0] === '\\') return fromHexCode(disguise.slice(2));
  if ('。｡'.includes(disguise)) return isIdeographicDot(text, at) ? '.' : disguise;
  if (`\u2010\u2011${DASHES}`.includes(disguise)) return '-';
  return disguise >= '\uff01' ? disguise.normalize('NFKC') : '';
}

/**
 * Undoes defanging, JSON escapes, terminal colours, line wraps, joined strings, and invisible and full-width
 * characters, in one pass.
 */
export function refang(original: string): Refanged {
  const edits: Edit[] = [];
  const isWrap = lineWraps(original);
  let text = '';
  let copied = 0;
  let defangCount = 0;
  for (let next = 0, sign = -1, word = -1; ; ) {
    if (sign < next) sign = nextMatch(AT_SIGN, original, next);
    if (word < next) word = nextMatch(AT_WORD, original, next);
    let from = Math.min(sign, word);
    if (from === original.length) break;
    const [disguise, defang] = groupsAt(disguisePattern(), original, from);
    next = from + (disguise?.length ?? 1);
    if (!disguise) continue;
    let to = next;
    if (disguise[0] === '\n') {
      while (from > copied && /\s/.test(original.charAt(from - 1))) from--;
      if (!isWrap(from)) continue;
    }
    if (disguise[0] === '\\' && matchesAt(DOT_NET_FOLDER, original, from)) continue;
    if (DASHES.includes(disguise) && !isDashInName(original, from)) continue;
    if (/^['"]/.test(disguise) && !joinsStrings(original, from)) continue;
    const plain = defang ? undoDefang(disguise) : undoTypography(disguise, original, from);
    if (defang) defangCount++;
    const takesInPadding = defang && /^\D{3}/.test(disguise) && (plain === '.' || plain === '@');
    if (takesInPadding) {
      if (from > copied && PADDING.test(original.charAt(from - 1))) from--;
      const isBeforeSentence = /^[A-Z][a-z]/.test(original.slice(to + 1, to + 3));
      if (PADDING.test(original.charAt(to)) && !isBeforeSentence) to++;
    }
    const at = (edits.at(-1)?.end ?? 0) + from - copied;
    edits.push({ from, to, at, end: at + plain.length, defangCount });
    text += original.slice(copied, from) + plain;
    copied = to;
    // A dot that was taken in starts no other disguise.
    next = to;
  }
  return new Refanged(text + original.slice(copied), edits);
}

/** What the user typed into a filter, as it is compared. */
export const filterText = (typed: string) => refang(typed).text.trim().toLowerCase();
