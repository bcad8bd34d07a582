// What may be Base64 on a page. Only the worker decodes it, which keeps the decoder out of every frame.

import { JOINED_STRINGS } from './joins';
import { lazyPattern, raw, skip } from './text';

/** A longer run is read only this far, which is the longest command line that Windows takes. */
export const LONGEST_ENCODED = 32_768;

/** A run's first line, which may have escapes. It does not start after a dot, or at the header of a JSON Web Token. */
const FIRST_LINE = /(?<![\w+%\\.-])(?!eyJ[\w-]*\.\w)[\w+/%\\-]{20}[\w+/%\\-]*/g;

/** Further lines, also quoted or as strings that a script joins, and then its padding and any sign that it was cut. */
const restOfRun = lazyPattern(
  raw`(?:(?:(?<=\S{40})(?: ?\r?\n[\s>]{0,40}| (?=\S{20}|[\w+/]+=))|${JOINED_STRINGS})[\w+/%\\]+)*={0,2}(?: ?[[<(]?(?:\.{3}|…|trunc|snip))?`,
  'y',
);

/** A name in code has no digit as a rule, and a hash has one case. */
const isMixed = (run: string) => /[A-Z]/.test(run) && /[a-z]/.test(run) && /[\d=]/.test(run);

/** A run whose last line has one of the usual widths may go on where we do not see it, so it counts as cut short. */
const ENDS_IN_FULL_LINE = /(?<![\w+/])(?:[\w+/]{64}|[\w+/]{76})$/;

export const asSent = (run: string) =>
  run.length >= LONGEST_ENCODED || ENDS_IN_FULL_LINE.test(run.slice(-80))
    ? `${run.slice(0, LONGEST_ENCODED - 1)}…`
    : run;

export function findEncoded(text: string) {
  const found: { text: string; start: number; end: number }[] = [];
  // Prose has no capital within a word, which is far quicker to see.
  if (!/[a-z\d][A-Z]/.test(text)) return found;
  // Unlike `matchAll`, this does not copy the expression for each of a page's many short texts.
  for (let match = FIRST_LINE.exec(text); match; match = FIRST_LINE.exec(text)) {
    const { 0: line, index: start } = match;
    if (start < (found.at(-1)?.end ?? 0) || !isMixed(line + text.charAt(start + line.length))) continue;
    const end = skip(restOfRun(), text, start + line.length);
    found.push({ text: asSent(text.slice(start, end)), start, end });
  }
  return found;
}
