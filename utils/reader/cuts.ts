// Where a long text can be cut without cutting a value.

import { lineWraps } from '../indicators/line-wraps';
import type { Part } from './part';

/** A piece ends at the first good place after this many characters, or lines. */
const USUAL = { characters: 4000, lines: 100 };
/** More than Windows allows in a command line, so an encoded command stays whole. Beyond it, drawing would stall. */
export const LONGEST_PIECE = 50_000;
/** A line up to this long is never cut. */
const LONG_LINE = 8000;
/** A wrapped hash needs its label, and the wrapped hash above it. */
const LEAD = 200;

const BASE64_WRAP = /(?<=[\w+/-]{40})(?<![\da-f]{32})[ \t]*\n[ \t]*[\w+/=-]/iy;
/** From the safest. Spaces beside brackets or short words can be a part of a defanged name. */
const GAPS_IN_A_LINE = [/(?<=[">],?)["<{]|(?<=\w{4} )\w{4}/, /(?<=[\s"<>])./, /(?<=[,;|])./];
const BASE64_TAIL = /(?<![\w+/-])[\w+/-]+$/;

interface Cut {
  at: number;
  /** There was no good place. */
  isForced?: boolean;
}

function cutBetweenLines(text: string): Cut | undefined {
  const isWrap = lineWraps(text);
  let [good, lastUnwrapped] = [0, 0];
  for (let at = text.indexOf('\n'), start = 0, lines = 1; at >= 0; at = text.indexOf('\n', start), lines++) {
    if (good && at > good + LEAD) return { at: good };
    if (at - start > LONG_LINE && !good) break;
    const lineEnd = start + text.slice(start, at).trimEnd().length;
    BASE64_WRAP.lastIndex = lineEnd;
    start = at + 1;
    if (isWrap(lineEnd) || BASE64_WRAP.test(text)) good = 0;
    else {
      lastUnwrapped = start;
      if (at >= USUAL.characters || lines >= USUAL.lines) good ||= start;
    }
  }
  const at = good || lastUnwrapped;
  return at ? { at } : undefined;
}

function cutWithinLine(text: string): Cut | undefined {
  const reach = text.slice(USUAL.characters, USUAL.characters + LONG_LINE);
  const near = GAPS_IN_A_LINE.map((gap) => reach.search(gap)).find((at) => at >= 0);
  const at = near ?? text.slice(USUAL.characters).search(/(?<=[\s"<>,;|])./s);
  return at < 0 ? undefined : { at: USUAL.characters + at };
}

/** Before the unbroken run if it starts here, or else where both halves of Base64 still decode, as UTF-16 too. */
function cutAnywhere(text: string): Cut {
  const run = BASE64_TAIL.exec(text)?.index ?? 0;
  return run > 0 ? { at: run } : { at: text.length - (text.length % 8), isForced: true };
}

/** The end of the piece that starts at `from`. */
export function nextCut(text: string, from: number): Cut {
  if (text.length - from <= USUAL.characters) return { at: text.length };
  const reach = text.slice(from, from + LONGEST_PIECE);
  const isLast = from + reach.length === text.length;
  const betweenLines = cutBetweenLines(reach);
  // What is left is one short line, or lines that belong together.
  if (!betweenLines && isLast && (reach.length <= LONG_LINE || reach.includes('\n'))) return { at: text.length };
  const firstLine = reach.indexOf('\n');
  const isRunOfLines = firstLine >= 0 && firstLine <= LONG_LINE;
  const cut =
    betweenLines ??
    (isRunOfLines ? { at: reach.lastIndexOf('\n') + 1, isForced: true } : cutWithinLine(reach)) ??
    (isLast ? { at: reach.length } : cutAnywhere(reach));
  return { ...cut, at: from + cut.at };
}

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
