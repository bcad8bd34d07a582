// Takes the wrapping off links that mail gateways and search engines rewrite. Nothing is fetched.

const DEEPEST = 5;
const WEB_URL = /^https?:\/\//i;
const BASE64URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

const percentDecode = (text: string) => new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get('v');

/** Version 2 writes `%` as `-` and `/` as `_`. */
const proofpointV2 = (url: URL) =>
  percentDecode((url.searchParams.get('u') ?? '').replaceAll('-', '%').replaceAll('_', '/'));

/**
 * Version 3 keeps the URL between `__` and `__;`, with special characters moved to a Base64 tail. `*` stands for one
 * of them, and `**` with a Base64 digit for a run of two or more.
 */
function proofpointV3(url: URL) {
  const [, body, tail = ''] = /\/v3\/__(.+?)__;([\w-]*)/.exec(url.href) ?? [];
  if (!body || tail.length % 4 === 1) return;
  const bytes = Uint8Array.from(atob(tail.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0));
  const moved = [...new TextDecoder().decode(bytes)];
  return body
    .replace(/^(\w+:\/)(?!\/)/, '$1/')
    .replace(/\*\*([\w-])|\*/g, (_, run) => moved.splice(0, run ? BASE64URL.indexOf(run) + 2 : 1).join(''));
}

function innerUrls(href: string): string[] {
  const url = URL.parse(href);
  if (!url) return [];
  if (/(?:^|\.)urldefense\.(?:proofpoint\.com|com|us)$/.test(url.hostname)) {
    const inner = url.pathname.startsWith('/v2/') ? proofpointV2(url) : proofpointV3(url);
    if (inner && WEB_URL.test(inner)) return [inner];
  }
  // A redirector may take the URL as its whole query, which then parses as a name with no value.
  return [...url.searchParams]
    .map(([name, value]) => (WEB_URL.test(name) ? percentDecode(url.search.slice(1)) : value) ?? '')
    .map((value) => (/^https?%3a/i.test(value) ? (percentDecode(value) ?? '') : value))
    .filter((value) => WEB_URL.test(value));
}

/** Every URL wrapped in `href`, each with the wrappers around it, outermost first. */
export function unwrap(href: string, outer: string[] = []): { href: string; via: string[] }[] {
  if (outer.length === DEEPEST || !/\?|\/v3\/__/.test(href)) return [];
  const via = [...outer, href];
  return [...new Set(innerUrls(href))]
    .slice(0, DEEPEST)
    .flatMap((inner) => [{ href: inner, via }, ...unwrap(inner, via)]);
}

const GATEWAY =
  /^https?:\/\/(?:[\w.-]+\.)?(?:safelinks\.protection\.(?:outlook\.com|office365\.us)|urldefense\.(?:proofpoint\.com|com|us)|linkprotect\.cudasvc\.com|protection\.sophos\.com|slack-redir\.net|l\.facebook\.com|out\.reddit\.com)\/|^https?:\/\/(?:www\.)?(?:google\.com\/url|youtube\.com\/redirect|duckduckgo\.com\/l\/)\?/;

/** A wrapper that is known to lead where it says. Anyone can put an honest URL in a query. */
export const isGateway = (href: string) => GATEWAY.test(href);

/** A wrapper that says it only passes the reader on, unlike a sign-in page with its `?next=`. */
export const forwards = (href: string) =>
  isGateway(href) || /(?:[?&](?:url|u|q|target|link|dest|destination)=|\?)https?[:%]/i.test(href);
