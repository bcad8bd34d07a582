import { type Canonical, canonical } from './canonical';
import { LONGEST_CANDIDATE } from './find';
import { refang } from './refang';

export interface Listed extends Canonical {
  /** From `host:port`. It is shown, and plays no part in matching. */
  port?: number;
}

const OPENING = /^[\s"'`<“‘«]+|^mailto:/i;
const CLOSING = ' \t\r\n\u00a0"\'`”’»,;';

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
    .replace(/^([^/]+?)(?:\.|\/32|\/128)$/, '$1');
  // A range is not one indicator, and must not be taken for a URL whose path is a number.
  if (/^[\d.]+\/\d{1,2}$/.test(text)) return;
  const [, host, port] = /^([^:/@]+|\[.+\]):(\d{1,5})$/.exec(text) ?? [];
  if (!host) return canonical(text);
  const parsed = canonical(host);
  return parsed && Number(port) < 65_536 ? { ...parsed, port: Number(port) } : undefined;
}
