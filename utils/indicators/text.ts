// Matching a pattern at or from one position of a text, and names that are oddly spelled or have lost a character.

/** For the source of a pattern, whose backslashes stay as they are written. */
export const { raw } = String;

/** The end of what the sticky `pattern` matches at `at`, which is `at` itself if it does not match. */
export function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

export const matchesAt = (pattern: RegExp, text: string, at: number) => skip(pattern, text, at) > at;

/** Where the global `pattern` next matches, from `from` on. The text's length if it does not. */
export function nextMatch(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}

/**
 * A pattern that is built when it is first needed. A literal is checked when the script loads, in every frame, and that
 * takes long for one with a Unicode property.
 */
export function lazyPattern(source: string, flags: string) {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source, flags));
}

/** The groups of the sticky `pattern` at `at`, after the whole match. Empty if it does not match. */
export function groupsAt(pattern: RegExp, text: string, at: number): string[] {
  pattern.lastIndex = at;
  return pattern.exec(text) ?? [];
}

/** Up to `length` characters that end at `at`, and start no earlier than `floor`. */
export const textBefore = (text: string, at: number, length: number, floor = 0) =>
  text.slice(Math.max(floor, at - length), at);

/** `2f` is a slash. */
export const fromHexCode = (code: string) => String.fromCharCode(Number.parseInt(code, 16));

/** The slow URL parser would only put this in lower case: it is ASCII, has no punycode, and does not end in a number. */
const PLAIN_NAME = /^(?!.*xn--)[\w.-]*(?:[a-z]|\.[a-z]\w+)$/i;

/** Lower-case and punycode, whether or not it is a public name. */
export function spellName(text: string): string | undefined {
  if (PLAIN_NAME.test(text)) return text.toLowerCase();
  return /[\s/?#@:\\]/.test(text) ? undefined : URL.parse(`http://${text}`)?.hostname.replace(/\.$/, '');
}

/** What a decoder puts in place of bytes that are not UTF-8. */
export const LOST_CHARACTER = '\ufffd';

const NAME = /[\w.[\]@\ufffd-]+/g;
const ENDS_AS_A_NAME = /\.\]?[a-z]/i;
/** On both sides, the lost characters were probably quotation marks, or words of another script. */
const QUOTED = /^\ufffd+[^\ufffd]+\ufffd[\ufffd.]*$/;
const BEFORE_MORE = /\ufffd\[?\.?\]?[\w@-]/;

/** The rest of a name that lost a character is another name. It is blanked out, and all offsets stay as they are. */
export function withoutDamagedNames(text: string) {
  if (!text.includes(LOST_CHARACTER)) return text;
  return text.replace(NAME, (name) =>
    BEFORE_MORE.test(name) && ENDS_AS_A_NAME.test(name) && !QUOTED.test(name)
      ? LOST_CHARACTER.repeat(name.length)
      : name,
  );
}
