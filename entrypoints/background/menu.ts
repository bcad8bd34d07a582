import { type Browser, browser } from 'wxt/browser';
import { openPanel, withWindowOf } from '@/utils/browser/platform';
import { isWebAddress } from '@/utils/browser/site-access';
import { findCandidates } from '@/utils/indicators/find';
import { askFrame } from '@/utils/messages';
import { lookupRoute, steerPanel } from '@/utils/route';
import { SECOND, sleep } from '@/utils/time';

const ENRICH = 'enrich';
const ENRICH_SITE = 'enrich-site';

async function createMenu() {
  await browser.contextMenus.removeAll();
  const contexts = ['page', 'frame', 'selection', 'link', 'editable', 'image'] as const;
  browser.contextMenus.create({ id: ENRICH, title: 'Enrich with Spoor', contexts: [...contexts] });
  browser.contextMenus.create({ id: ENRICH_SITE, title: 'Enrich this site', contexts: [...contexts] });
}

/** The selection, else the link, else the indicator under the pointer. */
async function targetOf({ selectionText = '', linkUrl = '', frameId }: Browser.contextMenus.OnClickData, tabId = -1) {
  // A page that is busy or shows a dialog cannot answer, and a PDF has nobody to ask.
  const { selection = '', pointed = '' } =
    (await Promise.race([askFrame({ tabId, frameId }, 'rightClicked'), sleep(SECOND)])) ?? {};
  // The browser may cut a long selection short.
  const selected = selectionText && selection.length > selectionText.length ? selection : selectionText;
  const link = /^(?:https?|ftp|mailto):/i.test(linkUrl) ? linkUrl : '';
  // On macOS a right-click selects the word under the pointer, which is only a part of a name.
  const isStrayWord = (link || pointed) && !/\s/.test(selected.trim()) && !findCandidates(selected).length;
  return (!isStrayWord && selected.trim()) || link || pointed;
}

export function listenForMenu() {
  browser.runtime.onInstalled.addListener(createMenu);
  browser.runtime.onStartup.addListener(createMenu);
  browser.contextMenus.onClicked.addListener((click, tab) =>
    withWindowOf(tab, async (windowId) => {
      const opened = openPanel(windowId);
      const siteUrl = [tab?.url, click.pageUrl, click.frameUrl].find(isWebAddress);
      const site = siteUrl ? new URL(siteUrl).hostname : '';
      const text = click.menuItemId === ENRICH_SITE ? site : await targetOf(click, tab?.id);
      await Promise.allSettled([opened, steerPanel(windowId, lookupRoute(text))]);
    }),
  );
}
