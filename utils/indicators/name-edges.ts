// Where a host name starts and ends in running text.
import { lazyPattern, raw, skip, textBefore } from './text';

/** Scripts written without spaces. Their letters touch a Latin name without belonging to it. */
const unspacedPattern = lazyPattern(
  raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`,
  'u',
);
const letterPattern = lazyPattern(raw`[\p{L}\p{M}\p{Nd}]`, 'u');

/** Top-level domains in those scripts are short, so a longer run after a dot is the next sentence. */
const LONGEST_UNSPACED_SUFFIX = 4;

export const LONGEST_NAME = 253;

type Kind = 'spaced' | 'unspaced' | 'joiner' | 'dot' | 'other';

const ASCII_KINDS = Array.from({ length: 128 }, (_, code): Kind => {
  const char = String.fromCharCode(code);
  if (char === '.') return 'dot';
  if ('-_'.includes(char)) return 'joiner';
  return /\w/.test(char) ? 'spaced' : 'other';
});

export function kindAt(text: string, at: number): Kind {
  if (at < 0 || at >= text.length) return 'other';
  const code = text.charCodeAt(at);
  if (code < 128) return ASCII_KINDS[code] as Kind;
  const char = text.charAt(at);
  if (!letterPattern().test(char)) return 'other';
  return unspacedPattern().test(char) ? 'unspaced' : 'spaced';
}

/** Whether this is a digit, or a letter of a script that has spaces between its words. */
export const isSpaced = (text: string, at: number) => kindAt(text, at) === 'spaced';

/** Walks from the dot at `from`, one `step` at a time, and returns the last position that is still in the name. */
function walk(text: string, from: number, step: 1 | -1, stop: number): number {
  let previous: Kind = 'dot';
  let at = from + step;
  for (; at !== stop; at += step) {
    const kind = kindAt(text, at);
    if (kind === 'other' || (kind === 'dot' && previous === 'dot')) break;
    if ((kind === 'spaced' && previous === 'unspaced') || (kind === 'unspaced' && previous === 'spaced')) break;
    if (kind !== 'joiner' || previous === 'dot') previous = kind;
  }
  return at - step;
}

/** In JSON and logs, `\n` before a name is a line break. In a Windows path it is not. */
function startsWithEscape(text: string, start: number) {
  if (text[start - 1] !== '\\' || !/[nrt]/.test(text.charAt(start))) return false;
  const word = textBefore(text, start, 80).replace(/^.*[\s"']/s, '');
  return !/^\\\\|\b[a-z]:\\|%\\/i.test(word);
}

const PERCENT_CODE = /(?:25)?[0-7][\da-f]/iy;

/** `%2F` or `%252F` before a value is an encoded slash, not the value's first characters. */
export const pastPercentCode = (text: string, start: number) =>
  text[start - 1] === '%' ? skip(PERCENT_CODE, text, start) : start;

/** Whether what follows a name's last dot is the next sentence, with no space before it. */
function isNextSentence(name: string, word: string) {
  const isUnspaced = kindAt(word, 0) === 'unspaced';
  if (isUnspaced && word.length > LONGEST_UNSPACED_SUFFIX) return true;
  const isCapitalised = /^(?!(?:Com|Net|Org)$)[A-Z][a-z]*$/.test(word);
  return (isUnspaced || isCapitalised) && /\.(?:com|net|org|info|example|test|[a-z]{2}|\d{1,3})$/.test(name.slice(-8));
}

function trimEnd(text: string, start: number, runEnd: number) {
  let end = runEnd;
  while (end > start && '.-_'.includes(text.charAt(end - 1))) end--;
  const name = text.slice(start, end);
  const lastDot = name.lastIndexOf('.');
  const mayBeProse = lastDot > 0 && !/[a-z\d]/.test(name.charAt(lastDot + 1));
  return mayBeProse && isNextSentence(name.slice(0, lastDot), name.slice(lastDot + 1)) ? start + lastDot : end;
}

/** The name around the dot at `dot`, starting no earlier than `floor`. `runEnd` is where the search may resume. */
export function nameAround(text: string, dot: number, floor: number) {
  let start = pastPercentCode(text, walk(text, dot, -1, floor - 1));
  const runEnd = walk(text, dot, 1, text.length) + 1;
  if (startsWithEscape(text, start)) start++;
  const end = trimEnd(text, start, runEnd);
  // An underscore starts `_dmarc.example.com`, unless another one closes it as Markdown emphasis.
  const strays = text[end] === '_' ? '.-_' : '.-';
  while (start < end && strays.includes(text.charAt(start))) start++;
  return { start, end, runEnd };
}

/** Only punycode has a hyphen in it, so `example.com-based` is `example.com`. */
const SUFFIX = /xn--.*|[^\d_-][^_-]+/iy;

/** How much of a dotted `name` can be a domain. Zero if none of it can. */
export function domainLength(name: string): number {
  const suffixStart = name.lastIndexOf('.') + 1;
  const length = skip(SUFFIX, name, suffixStart);
  return length > suffixStart && length <= LONGEST_NAME ? length : 0;
}

/** The end of a name that is known to start at `start`, as after a scheme, where one label may mix scripts. */
export function nameEndFrom(text: string, start: number): number {
  let at = start;
  while (kindAt(text, at) !== 'other' && text[at] !== '.') at++;
  return text[at] === '.' ? trimEnd(text, start, walk(text, at, 1, text.length) + 1) : at;
}

/** The start of the mailbox before the `@` at `at`, which is `at` itself if there is none. */
export function mailboxStart(text: string, at: number, floor: number): number {
  let start = at;
  const isMailboxChar = (i: number) => isSpaced(text, i) || '.-_+'.includes(text.charAt(i));
  const isApostrophe = (i: number) => text[i] === "'" && isSpaced(text, i - 1);
  while (start > floor && (isMailboxChar(start - 1) || isApostrophe(start - 1))) start--;
  if (startsWithEscape(text, start)) start++;
  while (start < at && '.-+'.includes(text.charAt(start))) start++;
  return start;
}
