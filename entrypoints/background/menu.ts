import { browser } from 'wxt/browser';
import { isWebAddress } from '@/utils/base/uri';
import { rightClickTarget, type Target } from '@/utils/page/right-click';
import { openPanel, withWindowOf } from '@/utils/platform/browser/platform';
import { placeOfTab } from '@/utils/reader/handoff/ticket';
import { lookupRoute, revisited, steerPanel } from '@/utils/worker/panel/route';

const ENRICH = 'enrich';
const ENRICH_SITE = 'enrich-site';

async function createMenu() {
  await browser.contextMenus.removeAll();
  const contexts = ['page', 'frame', 'selection', 'link', 'editable', 'image'] as const;
  browser.contextMenus.create({ id: ENRICH, title: 'Enrich with Spoor', contexts: [...contexts] });
  browser.contextMenus.create({ id: ENRICH_SITE, title: 'Enrich this site', contexts: [...contexts] });
}

export function listenForMenu() {
  browser.runtime.onInstalled.addListener(createMenu);
  browser.runtime.onStartup.addListener(createMenu);
  browser.contextMenus.onClicked.addListener((click, tab) =>
    withWindowOf(tab, async (windowId) => {
      const opened = openPanel(windowId);
      const siteUrl = [tab?.url, click.pageUrl, click.frameUrl].find(isWebAddress);
      const site = siteUrl ? new URL(siteUrl).hostname : '';
      const { text, isOwnSite }: Target =
        click.menuItemId === ENRICH_SITE ? { text: site } : await rightClickTarget(click, tab);
      const route = lookupRoute(text, await placeOfTab(tab));
      await Promise.allSettled([opened, steerPanel(windowId, isOwnSite ? revisited(route) : route)]);
    }),
  );
}
