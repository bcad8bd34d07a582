// The wrappers that are known to lead where they say. Anyone can put an honest URL in a query of their own.

import { decodeUrl, proofpointV2, proofpointV3 } from './encodings';
import type { Indicator } from './indicator';
import { raw } from './text';

/** Where a gateway keeps its target. A value is nothing if that place holds no URL. */
type Reader = (url: URL) => (string | undefined)[];

const afterHost = (url: URL) => url.pathname + url.search + url.hash;

/** In a parameter with one of these names. */
const query =
  (...names: string[]): Reader =>
  (url) =>
    [...url.searchParams].filter(([name]) => names.includes(name.toLowerCase())).map(([, value]) => decodeUrl(value));

/** In the first group of `pattern`. */
const path =
  (pattern: RegExp): Reader =>
  (url) => [decodeUrl(pattern.exec(afterHost(url))?.[1] ?? '')];

function proofpoint(url: URL) {
  if (url.pathname.startsWith('/v3/')) return [decodeUrl(proofpointV3(afterHost(url)))];
  const isV2 = url.pathname.startsWith('/v2/');
  return url.searchParams.getAll('u').map((value) => decodeUrl(isV2 ? proofpointV2(value) : value));
}

/** The link is a token, at most with the target's host beside it. */
const hostOnly: Reader = (url) => url.searchParams.getAll('domain').map((host) => /^[\w.-]+/.exec(host)?.[0]);

/** `a1`, then Base64. */
const bing: Reader = (url) => url.searchParams.getAll('u').map((value) => decodeUrl(value.replace(/^a1/, '')));

/** `/amp/s/example.com/a` is `https://example.com/a`. Without `s/`, it is `http`. */
function amp(url: URL) {
  const [, secure, rest] = /^\/\w+\/(s\/)?(.+)/.exec(afterHost(url)) ?? [];
  return [rest && decodeUrl(`${secure ? 'https' : 'http'}${/^[^/]*%2f/i.test(rest) ? '%3A%2F%2F' : '://'}${rest}`)];
}

/** `/3s/example.com%2Fa/…` is `https://example.com/a`. Without the `s`, it is `http`. */
function postmark(url: URL) {
  const [, mode = '', target] = /^\/(\d\w*)\/([^/]+)/.exec(url.pathname) ?? [];
  return [target && decodeUrl(`${mode.includes('s') ? 'https' : 'http'}%3A%2F%2F${target}`)];
}

/** `my--shop-example.translate.goog` is `my-shop.example`. */
function translated(url: URL) {
  const host = url.hostname.replace('.translate.goog', '').replace(/--?/g, (dash) => (dash === '-' ? '.' : '-'));
  const search = url.search.replace(/[?&]_x_tr_[^&]*/g, '').replace(/^&/, '?');
  return [`https://${host}${url.pathname}${search}`];
}

/** Each pattern is matched against a URL's host and path together. It has the whole host, up to the slash. */
type Gateway = [place: RegExp, read: Reader];

/** These rewrite every link in a message, so a link with no readable target says nothing of its sender. */
const MAIL_GATEWAYS: Gateway[] = [
  [/^(?:[\w.-]+\.)?safelinks\.protection\.(?:outlook\.com|office365\.us)\//, query('url')],
  [/^statics\.teams\.cdn\.office\.net\/evergreen-assets\/safelinks\//, query('url')],
  [/^(?:[\w.-]+\.)?urldefense\.(?:proofpoint\.com|com|us)\//, proofpoint],
  [/^(?:[\w.-]+\.)?protection\.sophos\.com\//, query('u')],
  [/^secure-web\.cisco\.com\//, path(/^\/[^/]+\/(.+)/)],
  [/^(?:protect\.checkpoint\.com|url\.avanan\.click)\//, path(/^\/v2\/(?:r\d+\/)?___(.+)___/)],
  [/^(?:[\w.-]+\.)?linkprotect\.cudasvc\.com\//, query('a')],
  [/^[\w.-]+[.-](?:ctp|urlprotect)\.trendmicro\.com\//, query('url')],
  [/^(?:protect-\w+\.mimecast\.com|url\.\w+\.m\.mimecastprotect\.com)\//, hostOnly],
  [/^(?:[\w.-]+\.)?inky\.com\/link$/, hostOnly],
  [/^clicktime\.symantec\.com\//, query('u')],
  [/^protect2?\.fireeye\.com\//, query('u')],
  [/^(?:atpscan\.global\.hornetsecurity\.com|seclinks\.cloud-security\.net)\//, query('u')],
  [
    /^(?:urlsand\.esvalabs\.com|link\.edgepilot\.com|scanmail\.trustwave\.com|antiphishing\.vadesecure\.com)\//,
    query('u'),
  ],
  [/^(?:linklock\.titanhq\.com|link\.zixcentral\.com|url\.emailprotection\.link)\//, query('url', 'u')],
];

// `google` is not Google's under every suffix. These are from the list that Google publishes as its supported domains.
const GOOGLE_SUFFIXES = `com cat ad ae al am as at az ba be bf bg bi bj bs bt by ca cd cf cg ch ci cl cm cn cv cz de dj dk dm dz ee es
  fi fm fr ga ge gg gl gm gr gy hn hr ht hu ie im iq is it je jo kg ki kz la li lk lt lu lv md me mg mk ml mn mu mv mw ne
  nl no nr nu pl pn ps pt ro rs ru rw sc se sh si sk sm sn so sr st td tg tl tm tn to tt vu ws`;
const GOOGLE_UNDER_CO = 'ao bw ck cr id il in jp ke kr ls ma mz nz th tz ug uk uz ve vi za zm zw';
const GOOGLE_UNDER_COM = `af ag ar au bd bh bn bo br bz co cu cy do ec eg et fj gh gi gt hk jm kh kw lb ly mm mt mx my na ng ni np
  om pa pe pg ph pk pr py qa sa sb sg sl sv tj tr tw ua uy vc vn`;

const anyOf = (words: string) => `(?:${words.split(/\s+/).join('|')})`;

/** The source of a regular expression. */
const GOOGLE = raw`(?:www\.)?google\.(?:${anyOf(GOOGLE_SUFFIXES)}|co\.${anyOf(GOOGLE_UNDER_CO)}|com\.${anyOf(GOOGLE_UNDER_COM)})`;

const REDIRECTORS: Gateway[] = [
  [new RegExp(`^${GOOGLE}/url$`), query('q', 'url')],
  [new RegExp(`^${GOOGLE}/amp/`), amp],
  [/^(?:[\w-]+\.)?cdn\.ampproject\.org\/[cvi]\//, amp],
  [/^[\w-]+\.translate\.goog\//, translated],
  [/^(?:www\.)?youtube\.com\/redirect$/, query('q')],
  [/^(?:\w+\.)?bing\.com\/ck\/a$/, bing],
  [/^r\.search\.yahoo\.com\//, path(/\/RU=([^/]+)/)],
  [/^(?:www\.)?duckduckgo\.com\/l\/$/, query('uddg')],
  [/^(?:www\.)?linkedin\.com\/(?:safety\/go|redir\/redirect)\/?$/, query('url')],
  [/^(?:lm?|www)\.(?:facebook|messenger)\.com\/l\.php$|^l\.(?:facebook|instagram|threads)\.com\/$/, query('u')],
  [/^(?:slack-redir\.net|out\.reddit\.com)\//, query('url')],
  [/^steamcommunity\.com\/linkfilter\/?$/, query('u', 'url')],
  [/^(?:click|track)\.pstmrk\.it\//, postmark],
  [/^[\w.-]+\.awstrack\.me\//, path(/^\/L0\/([^/]+)/)],
];

const GATEWAYS = [...MAIL_GATEWAYS, ...REDIRECTORS];
/** Nearly every URL is at none of them, and one test says so sooner. */
const ANY_GATEWAY = new RegExp(GATEWAYS.map(([pattern]) => pattern.source).join('|'));

/** Whether a URL in canonical form is at a gateway, which can be seen without parsing it. */
export const isAtGateway = (href: string) => ANY_GATEWAY.test(/\/\/(?:[^/?#]*@)?([^?#]*)/.exec(href)?.[1] ?? '');

/** Nothing if `url` is at none of `gateways`. */
function readTargets(url: URL | null, gateways: Gateway[]): string[] | undefined {
  if (!url) return;
  const place = url.host + url.pathname;
  if (!ANY_GATEWAY.test(place)) return;
  const read = gateways.find(([pattern]) => pattern.test(place))?.[1];
  return read && [...new Set(read(url))].filter((target): target is string => Boolean(target));
}

/** The URL, or just the host, that a gateway leads to. With two to choose from, either could be a decoy. */
export function gatewayTarget(url: URL | null): string | undefined {
  const targets = readTargets(url, GATEWAYS);
  return targets?.length === 1 ? targets[0] : undefined;
}

export const isGateway = (href: string) => gatewayTarget(URL.parse(href)) !== undefined;

/** Whether a URL or a host is a mail gateway's, and does not tell where it leads. */
export const hidesTarget = ({ type, value }: Indicator) =>
  readTargets(URL.parse(type === 'domain' ? `https://${value}` : value), MAIL_GATEWAYS)?.length === 0;
