// What a site or a frame may be shown: its mode, whether it is listed, and whether it is trusted.

import { isSecure, isWebAddress } from '../base/uri';
import { canonical, canonicalHost, registrableDomain } from '../indicators/canonical';
import { nameAndParents } from '../indicators/patterns';
import type { Assessment, Hit } from '../matching/assessment';
import { isListed } from '../matching/candidates';
import type { Matcher } from '../matching/matcher';
import { type Settings, SITE_MODES, type SiteMode, withoutFinalDot } from '../platform/settings/schema';
import { changeSettings, loadSettings } from '../platform/settings/store';
import { sessionItem } from '../platform/storage/session';
import { isPrivateList } from '../sources/source';

/** The settings that a site's mode and its trust depend on. */
export const MODE_SETTINGS = ['defaultSiteMode', 'siteModes', 'trustedSites'] as const;

export interface Site {
  hostname: string;
  /** The mode that the settings give this site itself, if they give it one. */
  own?: SiteMode;
  /** That, or else the default. */
  chosen: SiteMode;
  /** What applies. A page can read what we paint, so a site in a source is never painted. */
  mode: SiteMode;
  assessment?: Assessment;
  /** It is known: in a source, or Malicious. */
  isListed: boolean;
  /**
   * A source lists this page, or one of the same origin that has been open, which could read this one. A verdict and a
   * private list have no part in this, or the site would learn of them by losing its paint.
   */
  isInSource: boolean;
  /** Verdicts and private lists may be painted here. */
  isTrusted: boolean;
  /** The entry of the trusted sites that would make it so. */
  trustEntry: string;
  /** Why it cannot be trusted, whatever the settings say. */
  obstacleToTrust?: string;
}

function ownMode({ siteModes }: Settings, hostname: string): SiteMode | undefined {
  const name = nameAndParents(hostname).find((each) => Object.hasOwn(siteModes, each));
  return name ? siteModes[name] : undefined;
}

const listedPageSeenAt = (url: string) => sessionItem<true>(`listed-origin:${new URL(url).origin}`);

/** A muting of our own does not excuse a listing. The user's does, and so does a private address. */
const isListedThoughMuted = ({ hits, muting }: Assessment) => !muting?.entry && !muting?.isTotal && isListed({ hits });

/** The entry that trusts a site over plain HTTP too. */
const overPlainHttp = (hostname: string) => `http://${hostname}`;

/** The closest hit that a page may learn of. */
function findOpenHit(assessment?: Assessment) {
  const isMuted = (assessment?.statusWithoutVerdict ?? assessment?.status) === 'muted';
  return isMuted ? undefined : assessment?.hits.find(({ source }) => !isPrivateList(source));
}

const listsPage = (hit?: Hit) => hit !== undefined && hit.reason !== 'related';

function obstacleToTrusting(url: URL, isKnown: boolean, assessment?: Assessment) {
  if (isKnown || (assessment && isListedThoughMuted(assessment))) return 'A listed site never gets private highlights';
  const host = canonicalHost(url.hostname);
  if (host?.type === 'domain' && !registrableDomain(host.value))
    return 'A shared hosting name never gets private highlights';
}

export async function siteOf(matcher: Matcher, url: string | undefined): Promise<Site | undefined> {
  if (!isWebAddress(url)) return;
  const hostname = withoutFinalDot(new URL(url).hostname);
  const own = ownMode(matcher.settings, hostname);
  const chosen = own ?? matcher.settings.defaultSiteMode;
  const page = canonical(url);
  const [assessment] = await matcher.assess(page ? [page] : []);
  const hit = findOpenHit(assessment);
  const isInSource = listsPage(hit) || Boolean(hit && (await listedPageSeenAt(url).get()));
  const isKnown = isInSource || assessment?.status === 'known';
  const obstacleToTrust = obstacleToTrusting(new URL(url), isKnown, assessment);
  const trustEntry = isSecure(new URL(url)) ? hostname : overPlainHttp(hostname);
  const isNamed = [trustEntry, overPlainHttp(hostname)].some((entry) => matcher.settings.trustedSites.includes(entry));
  return {
    isListed: isKnown,
    isInSource,
    obstacleToTrust,
    isTrusted: isNamed && !obstacleToTrust,
    trustEntry,
    hostname,
    own,
    chosen,
    assessment,
    mode: chosen === 'on' && isInSource ? 'quiet' : chosen,
  };
}

/** Who can read a frame's paint. */
export interface FrameAddress {
  tabUrl: string;
  url: string;
  /** A blank pop-up and a `srcdoc` frame have the origin of the page that made them, and a sandboxed one has `null`. */
  origin: string;
  /** The origins of the frames that it is in, innermost first. The frame itself says so, so they only ever restrict. */
  ancestors: string[];
  /** The browser says that it is the tab's top frame. */
  isTop?: boolean;
}

const strictest = (modes: SiteMode[]) => SITE_MODES.findLast((mode) => modes.includes(mode)) ?? 'on';

/** For a document with no address of its own: quiet if we cannot tell who made it, or if a listed URL may have. */
async function modeByMaker(matcher: Matcher, { tabUrl, origin, ancestors }: FrameAddress): Promise<SiteMode> {
  const isInTabsPage = ancestors.length === 1 && isWebAddress(tabUrl);
  const maker = isWebAddress(origin) ? origin : isInTabsPage ? new URL(tabUrl).origin : ancestors[0];
  if (isWebAddress(tabUrl) && maker === new URL(tabUrl).origin) return 'on';
  const site = await siteOf(matcher, maker);
  const isRelated = site?.assessment?.hits.some(({ reason, source }) => reason === 'related' && !isPrivateList(source));
  return !site || isRelated ? 'quiet' : 'on';
}

/** A frame follows its tab, unless its own site, or one that it is in, is listed or has a stricter mode of its own. */
export async function frameMode(matcher: Matcher, address: FrameAddress): Promise<SiteMode> {
  const { tabUrl, url, origin, ancestors } = address;
  const tab = await siteOf(matcher, isWebAddress(tabUrl) ? tabUrl : (ancestors.at(-1) ?? origin));
  const modes = [tab?.mode ?? matcher.settings.defaultSiteMode];
  const isTabsPage = url === tabUrl && ancestors.length === 0;
  for (const other of new Set(isTabsPage ? [] : [url, origin, ...ancestors])) {
    const site = await siteOf(matcher, other);
    modes.push(site?.own ?? 'on', site?.isInSource ? 'quiet' : 'on');
  }
  if (!isWebAddress(url)) modes.push(await modeByMaker(matcher, address));
  return strictest(modes);
}

/** Notes the origin of a frame that is at a listed URL. Gives whether that is news, which changes other pages' modes. */
export async function noteIfListed(matcher: Matcher, { url }: FrameAddress): Promise<boolean> {
  const { assessment } = (await siteOf(matcher, url)) ?? {};
  if (!listsPage(findOpenHit(assessment)) || (await listedPageSeenAt(url).get())) return false;
  await listedPageSeenAt(url).set(true);
  return true;
}

/**
 * Whether a frame may be shown verdicts and private lists. The browser vouches for the frame's origin and for its tab,
 * so only a frame of a trusted site is believed about the frames in between. A blank or `srcdoc` frame goes by its
 * origin, and a sandboxed one has none.
 */
export async function isTrustedFrame(matcher: Matcher, { tabUrl, url, origin, ancestors, isTop }: FrameAddress) {
  if (!matcher.settings.trustedSites.length) return false;
  // An older Firefox does not tell a frame what it is in.
  if (!isTop && !ancestors.length) return false;
  const around = isTop ? [] : [tabUrl, ...ancestors];
  for (const address of new Set([origin, ...[url].filter(isWebAddress), ...around])) {
    if (!(await siteOf(matcher, address))?.isTrusted) return false;
  }
  return true;
}

/** What Spoor does on a site, as the user chooses it: its mode, or `trusted`, which is on with private highlights too. */
export type SiteLevel = SiteMode | 'trusted';

export const levelOf = (mode: SiteMode, isTrusted: boolean): SiteLevel =>
  mode === 'on' && isTrusted ? 'trusted' : mode;

const hostnameIn = (trustEntry: string) => trustEntry.replace(/^http:\/\//, '');

/** The sites that the settings name, each by the entry that trusts it or else by its name. */
export function siteChoices(settings: Settings) {
  const trusted = new Map(settings.trustedSites.map((entry) => [hostnameIn(entry), entry]));
  return [...new Set([...trusted.keys(), ...Object.keys(settings.siteModes)])].sort().map((hostname) => ({
    site: trusted.get(hostname) ?? hostname,
    mode: ownMode(settings, hostname) ?? settings.defaultSiteMode,
    isTrusted: trusted.has(hostname),
  }));
}

/** With no level, the site is like any other again. `site` is as in the trusted sites. Gives the function that undoes it. */
export async function setSiteLevel(site: string, level?: SiteLevel) {
  const hostname = hostnameIn(site);
  type Entries = { mode?: SiteMode; trust: string[] };
  let before: Entries = { trust: [] };
  const put = ({ mode, trust }: Entries) =>
    changeSettings(({ siteModes, trustedSites }) => {
      const isOwn = (entry: string) => hostnameIn(entry) === hostname;
      const modes = new Map(Object.entries(siteModes));
      before = { mode: modes.get(hostname), trust: trustedSites.filter(isOwn) };
      if (mode) modes.set(hostname, mode);
      else modes.delete(hostname);
      return {
        siteModes: Object.fromEntries(modes),
        trustedSites: [...trustedSites.filter((entry) => !isOwn(entry)), ...trust],
      };
    });
  if (level !== 'trusted') await put({ mode: level, trust: [] });
  else {
    // A mode covers subdomains and trust does not, so the site gets one only if it would otherwise not be on.
    const settings = await loadSettings();
    const isOn = (ownMode(settings, hostname) ?? settings.defaultSiteMode) === 'on';
    await put({ mode: isOn && !Object.hasOwn(settings.siteModes, hostname) ? undefined : 'on', trust: [site] });
  }
  const earlier = before;
  return () => put(earlier);
}
