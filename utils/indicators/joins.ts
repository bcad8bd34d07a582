// Which dashes and which pluses fall inside a value. In prose the same signs stand between two.

import { matchesAt, raw } from './text';

/** A word that may stand before a dash and a name, as in `domain–bad.example`. */
export const LEAD_IN = '(?:c2|domain|host|site|url|server)s?';

/**
 * A typeset dash is a name's own hyphen in a URL's host, or after a lower-case word that is no label such as "domain".
 * The rest of a name has to follow, and no second dash, since a pair of them sets off a remark.
 */
const DASH_IN_NAME = new RegExp(
  raw`(?<=//[\w.[\]–-]{1,99}|(?<![\w.\]–])(?:www\[?\.\]?)?(?!${LEAD_IN}\W)[a-z][a-z\d–-]{0,62}).(?=[a-z\d–-]{1,63}(?:\[?\.\]?[\w-]+)+(?![\w.[–-]{0,99}–))`,
  'y',
);

export const isDashInName = (text: string, at: number) => matchesAt(DASH_IN_NAME, text, at);

/** A script writes `'…' + '…'`, and a macro `"…" & _` before its next line. */
export const JOINED_STRINGS = raw`['"] ?[+&][\s_]{0,40}['"]`;

/** An ampersand joins strings only in a macro, where an assignment or a call comes first. */
export const JOINER = raw`(?: ?\+|(?<=[=(].{0,400}) ?&)`;

const JOINT = new RegExp(`.${JOINER}`, 'y');
/** The next string is a URL, or each of the two is a value by itself. */
const BETWEEN_VALUES =
  /.[^'"]+['"]h..ps?\W{3}|(?<=\.\]?[a-z]{2,9}|(?:\d\[?\.\]?\d*){3}\d|[\da-f]{32}).[^'"]+['"](?:[\w@-]+\[?\.|[\da-f]{32})/iy;

/** `at` is the quote that ends a string, before `+` or `&` and another string. */
export const joinsStrings = (text: string, at: number) =>
  matchesAt(JOINT, text, at) && !matchesAt(BETWEEN_VALUES, text, at);
