// Takes the wrapping off links that mail gateways and search engines rewrite. Nothing is fetched.
import { decodeUrl, percentDecode } from './encodings';
import { gatewayTarget, isAtGateway, isGateway } from './gateways';

const DEEPEST = 5;
const MOST_IN_ONE_URL = 5;

/** A plain URL takes all that follows it. An encoded one ends with its segment or its parameter. */
const URL_IN_PATH = /(?<=[/=#_])(?:https?(?::|%3a)\/.*|(?:https?:?%|aHR0c)[^/?&#]*)/gi;

const SIGN_OF_URL = /.(?:http|aHR0c|ftp)|%68/i;

/** Most URLs carry no other, and this test is cheaper than taking them apart. It needs their canonical form. */
export const mayWrap = (href: string) => SIGN_OF_URL.test(href) || isAtGateway(href);

function urlsInQuery(url: URL): string[] {
  // A redirector may take the URL as its whole query, which then parses as a name with no value.
  return [...url.searchParams].map(([name, value]) => {
    if (/^https?:\/\//i.test(name)) return percentDecode(url.search.slice(1));
    return value.replace(/^=+$/, '') || name;
  });
}

function urlsInPath(url: URL): string[] {
  const inPath = url.pathname.match(URL_IN_PATH) ?? [];
  // The query after a plain URL is that URL's own.
  const withQuery = inPath.map((found) => (found.includes('/') ? found + url.search : found));
  return [...withQuery, ...(url.hash.match(URL_IN_PATH) ?? [])];
}

function innerUrls(href: string): string[] {
  const url = URL.parse(href);
  if (!url) return [];
  const target = gatewayTarget(url);
  if (target) return [target];
  if (!SIGN_OF_URL.test(href)) return [];
  return [...urlsInPath(url), ...urlsInQuery(url)].flatMap((value) => decodeUrl(value) ?? []);
}

/** Every URL wrapped in `href`, each with the wrappers around it, outermost first. A gateway may give just a host. */
export function unwrap(href: string, outer: string[] = []): { href: string; via: string[] }[] {
  if (outer.length === DEEPEST) return [];
  const via = [...outer, href];
  return [...new Set(innerUrls(href))]
    .slice(0, MOST_IN_ONE_URL)
    .flatMap((inner) => [{ href: inner, via }, ...unwrap(inner, via)]);
}

/** A wrapper that says it only passes the reader on, unlike a sign-in page with its `?next=`. */
export const forwards = (href: string) =>
  isGateway(href) || /(?:[?&](?:url|u|q|target|link|dest|destination)=|\?)https?[:%]/i.test(href);
