// What may be Base64 on a page. Only the worker decodes it, which keeps the decoder out of every frame.

/** A longer run is read up to here. Windows takes no longer command line. */
export const LONGEST_ENCODED = 32_768;

/** With its escapes, its further lines, and any sign that it was cut short. */
const RUN =
  /(?<![\w+/%\\-])[\w+/%\\-]{20}[\w+/%\\-]*(?:(?<=\S{40})\s{1,40}[\w+/%\\-]+)*={0,2}(?: ?[[<(]?(?:\.{3}|…|trunc|snip))?/g;

/** A name in code has no digit as a rule, and a hash has one case. */
const isMixed = (run: string) => /[A-Z]/.test(run) && /[a-z]/.test(run) && /[\d=]/.test(run);

export function findEncoded(text: string) {
  const found: { text: string; start: number; end: number }[] = [];
  // Prose has no capital within a word, which is far quicker to see.
  for (const { 0: run, index: start } of /[a-z\d][A-Z]/.test(text) ? text.matchAll(RUN) : []) {
    const kept = run.length > LONGEST_ENCODED ? `${run.slice(0, LONGEST_ENCODED - 1)}…` : run;
    if (isMixed(run)) found.push({ text: kept, start, end: start + run.length });
  }
  return found;
}
