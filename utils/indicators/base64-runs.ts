// Finds the Base64 in a text that itself holds text. Each character is decoded a fixed number of times.

import { decodeDigits } from './encodings';
import { JOINED_STRINGS } from './joins';
import { pastPercentCode } from './name-edges';
import { INVISIBLE } from './refang';
import { fromHexCode, groupsAt, matchesAt, raw, textBefore } from './text';

export interface Base64Run {
  start: number;
  end: number;
  /** What it holds. */
  text: string;
}

/** One line's worth of digits, in either alphabet. `end` is past any padding. */
interface Piece {
  digits: string;
  end: number;
  isPadded: boolean;
}

/** In digits. They hold nine bytes, which is room for a short address. */
const SHORTEST = 12;
/** With `{12,}`, a run of some megabytes overflows the engine's stack. Padding may be wrapped too. */
const FIRST_PIECE = /(?<![\w+/-])([\w+/-]{12}[\w+/-]*)((?:\s{0,9}=){0,2})/g;
/** A selection or a one-line box has a space where the line broke, a reply has `>`, and JSON has `\n`. A tab ends a cell. */
const LINE_BREAK = raw`(?!\t[\S\n])(?:[\s>]|\\[rn]){1,40}`;
const NEXT_PIECE = new RegExp(raw`(?:${LINE_BREAK}|${JOINED_STRINGS})([\w+/-]+)((?:\s{0,9}=){0,2})`, 'y');
/** A line this long is taken to be wrapped, whatever the length of the next. */
const WIDE = 40;
const NARROWEST = 20;
/** PEM and MIME wrap their lines at these widths. */
const USUAL_WIDTHS = [64, 76];
/** In a path or a form's field, the Base64 starts after one of the first few separators. */
const MOST_STARTS = 16;

const NOT_TEXT = /[^\P{C}\p{Cf}\t\n\r]|\ufffd/u;
const UTF16_START = /^(?:\xff\xfe|[\t-~]\0)(?:[\t-~]\0){2}/;
/** The zero bytes of UTF-16 show as `A`. */
const UTF16_DIGITS = /^(?:.{0,7}A){8}/;
const UTF8_START = /^(?:[\t\n\r -~]|[\xc2-\xf4][\x80-\xbf]{1,3})+[\xc2-\xf4]?$/;
/** The header or the claims of a JSON Web Token, whose issuer and user are nobody's indicators. */
const TOKEN_PART = /eyJ[\w-]*={0,2}\.[\w-]{12}|(?<=[\w=-]{12}\.)eyJ/y;

/** A URL or a JSON text may escape a run's `+`, `/` and `=`, and a console may put invisible breaks in it. */
const ESCAPE = new RegExp(raw`(?:%(?:25)?(?=2[bf]|3d)|\\{1,2}u00)([2-7][\da-f])|\\{1,3}(/)|${INVISIBLE}`, 'gi');

/** The text with such escapes undone. `toOriginalOffset` leads back to the original, and is asked in the text's order. */
function undoEscapes(original: string) {
  /** From `at` in the result, the original is `lead` characters ahead. */
  const shifts: { at: number; lead: number }[] = [];
  let lead = 0;
  const text = original.replace(ESCAPE, (written, code: string | undefined, slash = '', from: number) => {
    const plain: string = code ? fromHexCode(code) : slash;
    lead += written.length - plain.length;
    shifts.push({ at: from + written.length - lead, lead });
    return plain;
  });
  let passed = 0;
  function toOriginalOffset(offset: number) {
    while ((shifts[passed]?.at ?? Number.POSITIVE_INFINITY) <= offset) passed++;
    return offset + (shifts[passed - 1]?.lead ?? 0);
  }
  return { text, toOriginalOffset };
}

function detectEncoding(digits: string) {
  const head = decodeDigits(digits.slice(0, SHORTEST));
  if (UTF16_START.test(head)) return 'utf-16le';
  return UTF8_START.test(head) ? 'utf-8' : undefined;
}

function pieceAfter(text: string, { end, isPadded }: Piece): Piece | undefined {
  const [whole = '', digits, padding] = isPadded ? [] : groupsAt(NEXT_PIECE, text, end);
  return digits ? { digits, end: end + whole.length, isPadded: Boolean(padding) } : undefined;
}

/** Whether `next` goes on from `count` digits, whose last line has `width`, and is not a word or a value of its own. */
function continues(next: Piece, width: number, widthBefore: number, count: number) {
  const { digits, isPadded } = next;
  const isMidway = count % 4 > 0;
  const completesGroup = isMidway && (count + digits.length) % 4 === 0;
  const isWord = /^[A-Z]?[a-z]+$/.test(digits) && !completesGroup;
  const isScrap = !isMidway && digits.length < SHORTEST && digits.length % 4 > 0;
  if (!isPadded && (isWord || isScrap)) return false;
  // A first line is short if the run starts in the middle of it.
  const isWideSecondLine = !widthBefore && digits.length >= WIDE;
  if (isWideSecondLine && (isMidway || UTF16_DIGITS.test(digits))) return true;
  return width >= WIDE || (width >= NARROWEST && (width === digits.length || width === widthBefore));
}

/** Decodes line after line. Gives nothing for a line that is not text. */
function lineDecoder(encoding: string) {
  const decoder = new TextDecoder(encoding);
  let waiting = '';
  return (digits: string) => {
    // The digits of an unfinished group are decoded now as far as they go, and again with the next line.
    const all = waiting + digits;
    const bytes = decodeDigits(all).slice(Math.max(0, waiting.length - 1));
    waiting = all.slice(all.length - (all.length % 4));
    const codes = new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at));
    const line = decoder.decode(codes, { stream: true }).replace(/\0{1,2}$/, '');
    // Nearly any two bytes are a Chinese character in UTF-16.
    const isNoise = encoding === 'utf-16le' && line && !/[\t-~]/.test(line);
    return isNoise || NOT_TEXT.test(line) ? undefined : line;
  };
}

/** The text that starts `skipped` digits into `first`, and where it ends. Nothing if it is binary, or turns out to be. */
function readRun(text: string, first: Piece, skipped: number): Omit<Base64Run, 'start'> | undefined {
  const digits = first.digits.slice(skipped);
  const encoding = detectEncoding(digits);
  const decode = encoding && lineDecoder(encoding);
  let held = decode?.(digits);
  if (!decode || held === undefined) return;
  let [last, lineBefore, widthBefore, count] = [first, held, 0, digits.length];
  for (let next = pieceAfter(text, last); next; next = pieceAfter(text, last)) {
    const width = last.digits.length;
    if (!continues(next, width, widthBefore, count)) break;
    const line = decode(next.digits);
    // Each URL of a list is a run of its own. Any other unpadded run cannot be told from a wrapped line, and is joined.
    if (count % 4 === 0 && line?.startsWith('http') && /[\w/]/.test(lineBefore.slice(-1))) break;
    if (line === undefined && next.digits.length === width && count % 4 === 0) return;
    if (line === undefined) break;
    held += line;
    [last, lineBefore, widthBefore, count] = [next, line, width, count + next.digits.length];
  }
  return { text: held, end: last.end };
}

/** Skips all the lines of a wrapped key or program, since one of them alone could pass for text. */
function endOfBinary(text: string, first: Piece) {
  const width = first.digits.length;
  // Matching the whole line as hex digits can overflow the engine's stack.
  if (width < WIDE || !/[^\da-f]/i.test(first.digits)) return first.end;
  let last = first;
  let next = pieceAfter(text, last);
  for (; next?.digits.length === width; next = pieceAfter(text, last)) last = next;
  const isLastLine = next && next.digits.length < width && (last !== first || USUAL_WIDTHS.includes(width));
  return next && isLastLine ? next.end : last.end;
}

/** Where Base64 may start within a word: at once, past an escape such as `%20` or `\n`, or after a separator. */
function startsIn(text: string, from: number, digits: string) {
  const starts = [text[from - 1] === '\\' ? 1 : pastPercentCode(text, from) - from];
  // A long word's later separators are Base64's own digits.
  const head = digits.slice(0, 100);
  for (let at = 0; at < head.length && starts.length < MOST_STARTS; at++) {
    // No text starts with the byte that `-` or `+` gives.
    if ('/_-+'.includes(head.charAt(at)) && !'-+'.includes(head.charAt(at + 1))) starts.push(at + 1);
  }
  return starts.filter((start) => digits.length - start >= SHORTEST);
}

function runAt(text: string, from: number, piece: Piece): Base64Run | undefined {
  if (matchesAt(TOKEN_PART, text, from)) return;
  for (const skipped of startsIn(text, from, piece.digits)) {
    // What follows a separator counts only after a word, and not after more Base64.
    if (/(?:[a-z\d][A-Z][a-z\d]*){3}|AAA/.test(textBefore(piece.digits, skipped, 100))) return;
    const run = readRun(text, piece, skipped);
    if (run) return { ...run, start: from + skipped };
  }
}

/** Gives the runs that hold UTF-8, or the UTF-16LE that PowerShell takes after `-enc`, in the order of the text. */
export function base64Runs(original: string): Base64Run[] {
  const { text, toOriginalOffset } = undoEscapes(original);
  const runs: Base64Run[] = [];
  FIRST_PIECE.lastIndex = 0;
  for (let match = FIRST_PIECE.exec(text); match; match = FIRST_PIECE.exec(text)) {
    const [, digits = '', padding] = match;
    const piece = { digits, end: FIRST_PIECE.lastIndex, isPadded: Boolean(padding) };
    const run = runAt(text, match.index, piece);
    if (run) runs.push({ text: run.text, start: toOriginalOffset(run.start), end: toOriginalOffset(run.end) });
    FIRST_PIECE.lastIndex = run?.end ?? endOfBinary(text, piece);
  }
  return runs;
}
