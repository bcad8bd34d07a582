// Helpers that match a pattern at one position of a text.

/** The end of what the sticky `pattern` matches at `at`, which is `at` itself if it does not match. */
export function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

export const matchesAt = (pattern: RegExp, text: string, at: number) => skip(pattern, text, at) > at;

/** The groups of the sticky `pattern` at `at`, after the whole match. Empty if it does not match. */
export function groupsAt(pattern: RegExp, text: string, at: number): string[] {
  pattern.lastIndex = at;
  return pattern.exec(text) ?? [];
}

/** Up to `length` characters that end at `at`, and start no earlier than `floor`. */
export const textBefore = (text: string, at: number, length: number, floor = 0) =>
  text.slice(Math.max(floor, at - length), at);
