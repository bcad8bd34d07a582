// Whether a frame may be shown verdicts and private lists.

import { isWebAddress } from '../base/uri';
import type { Matcher } from '../matching/matcher';
import { changeSettings } from '../platform/settings/store';
import { type FrameAddress, overPlainHttp, type Site, siteOf } from './site';

/**
 * The browser vouches for the frame's origin and for its tab, so only a frame of a trusted site is believed about the
 * frames in between. A blank or `srcdoc` frame goes by its origin, and a sandboxed one has none.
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

/** Trusts a site, or stops trusting it. Gives the function that undoes it. */
export async function toggleTrust({ hostname, trustEntry, isTrusted }: Site) {
  const isOwn = (entry: string) => entry === hostname || entry === overPlainHttp(hostname);
  let before: string[] = [];
  const setEntries = (entries: string[]) =>
    changeSettings(({ trustedSites }) => {
      before = trustedSites.filter(isOwn);
      return { trustedSites: [...trustedSites.filter((entry) => !isOwn(entry)), ...entries] };
    });
  await setEntries(isTrusted ? [] : [trustEntry]);
  return () => setEntries(before);
}
