import { withoutCredentials } from '../base/uri';

/** A URL's first pieces are its scheme, a slash and its host. */
const PATH_AT = 3;

/**
 * A marked URL up to the piece that has the mark: `https://bad.example/a?id=7&to=staff@corp.example` ends at `7`. It is
 * widened if that leaves only its site, while the link was to a page on it.
 */
export function beforeMark(
  url: string,
  isMarked: (text: string) => boolean,
): { url: string; isWidened?: boolean } | undefined {
  if (!isMarked(url)) return;
  const pieces = withoutCredentials(url).split(/(?=[/?#&])/);
  const at = pieces.findIndex(isMarked);
  if (at < 0) return { url: pieces.join('') };
  if (at < PATH_AT) return;
  const isSite = pieces.slice(PATH_AT, at).join('').length <= 1;
  return { url: pieces.slice(0, at).join(''), isWidened: isSite && (at === PATH_AT || at < pieces.length - 1) };
}
