import { isSecure } from '../../base/uri';

export const IANA_BOOTSTRAP = 'https://data.iana.org/rdap/';

/** The address of a folder, with its final slash, if it is HTTPS or on loopback. */
export function secureFolder(text: string): string | undefined {
  const url = URL.parse(text);
  if (!url || url.username || url.password || url.search || /\s/.test(text)) return;
  if (!isSecure(url)) return;
  return `${url.origin}${url.pathname.replace(/\/+$/, '')}/`;
}

/** The address of one of the three files stands for their folder. */
export const tidyBootstrapAddress = (text: string) => secureFolder(text.replace(/\/(?:dns|ipv[46])\.json$/, ''));
