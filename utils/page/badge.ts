import { type Browser, browser } from 'wxt/browser';
import { logIfUnexpected } from '../base/attempt';
import { isWebAddress } from '../base/uri';
import { counted, formatCount, joinParts } from '../base/wording';
import { withoutRepeats } from '../indicators/record-key';
import { matching } from '../matching/matcher';
import { GAP_TEXTS, mergeGaps } from './scanner/gaps';
import { siteOf } from './site';
import { framesIn, makerChanges, tabState } from './tab-state';
import { askFrame } from './to-frame';

const KNOWN_COLOUR = '#c4271c';
const UNREAD_COLOUR = '#54616c';

/** "3", "3+" or "?" if something was not read, and with "!" before it on a listed site. */
function badgeText(count: number, hasGaps: boolean, isListed: boolean) {
  const number = count > 999 ? `${Math.floor(count / 1000)}k` : String(count || '');
  const gapSign = count ? '+' : '?';
  return (isListed ? '!' : '') + number + (hasGaps ? gapSign : '');
}

function showBadge(tabId: number, title: string, text: string, color: string) {
  const { action } = browser;
  return Promise.all([
    action.setBadgeText({ tabId, text }),
    action.setBadgeBackgroundColor({ tabId, color }),
    action.setBadgeTextColor({ tabId, color: '#ffffff' }),
    action.setTitle({ tabId, title }),
  ]);
}

async function recount(tabId: number, reporting: number[]) {
  const state = tabState(tabId);
  const before = await state.get();
  const asked = framesIn(before, reporting);
  // A frame that is gone gives no answer, which is how it drops out.
  const frames = await Promise.all(asked.map((frameId) => askFrame({ tabId, frameId }, 'summary')));
  const [{ url, status }, shown] = await Promise.all([browser.tabs.get(tabId), browser.action.getTitle({ tabId })]);
  const [top] = frames;
  const isPopOut = !isWebAddress(url) && isWebAddress(top?.origin) && !top.gaps.includes('pdf');
  const maker = isPopOut ? `${top.origin}/` : undefined;
  const site = await matching((matcher) => siteOf(matcher, maker ?? url));
  const isListed = Boolean(site?.isListed);
  const isOnlyJudged = !site?.isInSource && site?.assessment?.verdict?.kind === 'malicious';
  const count = withoutRepeats(frames.flatMap((frame) => frame?.known ?? [])).length;
  const suspicious = withoutRepeats(frames.flatMap((frame) => frame?.suspected ?? [])).length;
  const isLoading = !top && status === 'loading';
  // On a site that the user switched off, nothing is expected.
  const gaps = isLoading || site?.mode === 'off' || (!site && !top) ? [] : mergeGaps(frames);
  const frameIds = asked.filter((_, at) => frames[at]?.hasMarks || frames[at]?.gaps.length);
  const isReading = isLoading || Boolean(top?.isReading);
  const title = joinParts(
    'Spoor',
    isListed && (isOnlyJudged ? 'This site is marked Malicious' : 'This site is listed'),
    count && counted(count, 'listed indicator'),
    suspicious && `${formatCount(suspicious)} suspicious`,
    ...gaps.map((gap) => GAP_TEXTS[gap]),
  );
  const text = badgeText(count, gaps.length > 0, isListed);
  await Promise.all([
    state.set({ frameIds, count, suspicious, gaps, isReading, maker, changedAt: Date.now() }),
    // The title says all that the badge does. The browser is asked for it, since it clears both when a page loads.
    title !== shown && showBadge(tabId, title, text, count || isListed ? KNOWN_COLOUR : UNREAD_COLOUR),
  ]);
  if (maker !== before?.maker) await makerChanges.announce();
}

/** By tab, the frames that have reported since its count began. */
const waiting = new Map<number, Set<number>>();

/** Counts a tab's known indicators anew. Reports that come in meanwhile are served by one more count. */
async function refreshBadge(tabId: number, frameId: number) {
  if (waiting.get(tabId)?.add(frameId)) return;
  const reporting = new Set([frameId]);
  waiting.set(tabId, reporting);
  while (reporting.size) {
    const frameIds = [...reporting];
    reporting.clear();
    await recount(tabId, frameIds).catch(async (error) => {
      // The tab may close at any point.
      if (await browser.tabs.get(tabId).catch(() => undefined)) logIfUnexpected(error);
    });
  }
  waiting.delete(tabId);
}

/** A frame within a page that has nothing to count, and had nothing before, changes no count. Most frames are such. */
export async function countFrame(tabId: number, frameId: number, isEmpty: boolean) {
  const mayMatter = !isEmpty || frameId === 0 || waiting.has(tabId);
  if (mayMatter || (await tabState(tabId).get())?.frameIds.includes(frameId)) await refreshBadge(tabId, frameId);
}

/** The tabs whose top frame has been heard from since they began to load. It reports once it has read the page. */
const willReport = new Set<number>();

export const expectReport = (tabId: number) => willReport.add(tabId);

/** For the pages that have not reported yet, and those that never will, such as an error page. */
export async function countOnLoad(tabId: number, { url, status }: Browser.tabs.OnUpdatedInfo) {
  if (!url && !status) return;
  const isCovered = willReport.delete(tabId) && status === 'complete' && !url;
  if (!isCovered) await refreshBadge(tabId, 0);
}

export async function forgetTab(tabId: number) {
  willReport.delete(tabId);
  await tabState(tabId).clear();
}
