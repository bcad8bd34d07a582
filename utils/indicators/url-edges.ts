// Where a URL starts and ends in running text.

import { isSpaced, kindAt, nameEndFrom } from './name-edges';
import { lazyPattern, matchesAt, raw, skip, textBefore } from './text';

export const SCHEMES = 'https?|[st]?ftps?|(?<![a-z])(?:wss?|file)|tcp|udp|smb|ldaps?';

const KNOWN_SCHEME = new RegExp(`(?:${SCHEMES})$`, 'i');
/** Any word may stand in for `http`, as `meow` does, but for the schemes of other protocols. */
export const STAND_IN_SCHEME = /(?<![\w+-])\w{3,8}(?<!ssh|git|svn|content|sql|db|redis|socks|rt[ms]p|\d)$/i;
/** What ends a query: the next URL, or the shell's `&&`, but not Bing's `?!&&p=`. */
const NEXT_URL = new RegExp(`[,;@*](?:${SCHEMES})://|(?<!!)&&`, 'iy');
/** What ends a path. `;jsessionid=` and Proofpoint's `__;` do not, but the `@` of a script's `'a@b'.Split('@')` does. */
const SEPARATOR = /,|(?<!__);(?!\w{1,30}=)|&&|[@*]https?:\/\/|'\.\w+\(/y;
const USER = /[^\s/?#@<>"',;\\]{1,256}@(?!https?:\/)/y;
/** An IPv6 address, or a name with an emoji in its first label. */
const oddHost = lazyPattern(raw`\[[\da-f:.]{2,45}\]|(?:www\.)?[\w-]*\p{So}[\w\p{So}\p{Mn}-]*(?:\.[\w-]+)+`, 'iuy');
const PORT = /:\d{1,5}(?!\w)/y;
const STOP = /[\s"<>`|\\\u2013-\u2027«»‹›\u3000-\u3004\u3008-\u301f\uff01-\uff0f\uff1a-\uff1f]/;
const OPENERS = '([{';
const CLOSERS = ')]}';

/** The start of a known scheme, or of another `kind` of word, that ends at `colon`. */
export function schemeStart(text: string, colon: number, floor: number, kind = KNOWN_SCHEME): number | undefined {
  const scheme = kind.exec(textBefore(text, colon, 9, floor));
  return scheme ? colon - scheme[0].length : undefined;
}

/** The host that follows `://`, past any user name. */
export function hostAfter(text: string, from: number) {
  const start = skip(USER, text, from);
  const oddEnd = skip(oddHost(), text, start);
  return { start, end: oddEnd > start ? oddEnd : nameEndFrom(text, start) };
}

export const portEnd = (text: string, hostEnd: number) => skip(PORT, text, hostEnd);

/**
 * The end of the path, query and fragment that start at `from`. The character before the URL, its `opener`, tells a
 * quote or a cell separator from the same character inside a URL. With `keeps`, a backslash or `,;` does not end it.
 */
export function tailEnd(text: string, from: number, opener: string, keeps?: string): number {
  if (!/[/?#\\]/.test(text.charAt(from))) return from;
  let depth = 0;
  let mayHaveSeparators = keeps === ',;';
  let end = from;
  for (; end < text.length; end++) {
    const char = text.charAt(end);
    const kind = kindAt(text, end);
    if (kind === 'unspaced' && isSpaced(text, end - 1)) break;
    if (kind !== 'other' || char === '/' || char === keeps) continue;
    if (STOP.test(char) || (char === opener && "',;".includes(char))) break;
    if (matchesAt(mayHaveSeparators ? NEXT_URL : SEPARATOR, text, end)) break;
    if (CLOSERS.includes(char) && depth-- === 0) break;
    if (OPENERS.includes(char)) depth++;
    if (char === '?') mayHaveSeparators = true;
  }
  // A footnote: `/a.exe.[1]`.
  end -= /[.,]\[\d{1,3}\]$/.exec(textBefore(text, end, 6, from))?.[0].length ?? 0;
  const punctuation = `.,;:!?'*^([{\\${opener === '_' ? '_' : ''}`;
  while (end > from && punctuation.includes(text.charAt(end - 1))) end--;
  return end;
}
