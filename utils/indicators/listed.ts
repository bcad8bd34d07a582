import { type Canonical, canonical } from './canonical';
import { blocksBetween, parseCidr } from './cidr';
import { LONGEST_CANDIDATE } from './find';
import { refang } from './refang';

export interface Listed extends Canonical {
  /** From `host:port`. It is shown, and plays no part in matching. */
  port?: number;
}

const OPENING = /^[\s"'`<“‘«]+|^mailto:/i;
const CLOSING = ' \t\r\n\u00a0"\'`”’»,;';

/** Even if it is no valid range, such a text must not be taken for a URL whose path is a number. */
const LIKE_CIDR = /^(?:[\d.]+\/\d{1,2}|[\da-f]*:[\da-f]*:[\da-f:.]*\/\d{1,3})\.?$/i;
const FIRST_TO_LAST = /^([\da-f:.]+)\s*[-–—]\s*([\da-f:.]*[\da-f:])\.?$/i;

function tidy(text: string) {
  const opened = text.replace(OPENING, '');
  let end = opened.length;
  const closing = opened.includes('<') ? CLOSING : `${CLOSING}>`;
  while (end > 0 && closing.includes(opened.charAt(end - 1))) end--;
  return opened.slice(0, end);
}

/** Reads one value of a feed or a list as exactly one indicator. Being listed, `setup.zip` is a domain. */
export function parseListed(value: string): Listed | undefined {
  if (value.length > LONGEST_CANDIDATE) return;
  // Most values are already clean, and a million of them pass through here.
  if (/^[a-z\d][\w.-]*[a-z\d]$/i.test(value)) return canonical(value);
  const text = tidy(refang(value).text)
    .replace(/^\*?\.|^@|^\/\//, '')
    .replace(/^([^/]+?)\.$/, '$1');
  if (LIKE_CIDR.test(text)) {
    const indicator = parseCidr(text.replace(/\.$/, ''));
    return indicator && { indicator };
  }
  const [, host, port] = /^([^:/@]+|\[.+\]):(\d{1,5})$/.exec(text) ?? [];
  if (!host) return canonical(text);
  const parsed = canonical(host);
  return parsed && Number(port) < 65_536 ? { ...parsed, port: Number(port) } : undefined;
}

/** Like `parseListed`, but it also reads a first and a last address, as the fewest CIDR blocks that cover them. */
export function parseListedAll(value: string): Listed[] {
  const listed = parseListed(value);
  if (listed) return [listed];
  if (value.length > LONGEST_CANDIDATE || !/[-–—]/.test(value)) return [];
  const [, first, last] = FIRST_TO_LAST.exec(tidy(refang(value).text)) ?? [];
  return first && last ? blocksBetween(first, last).map((indicator) => ({ indicator })) : [];
}
